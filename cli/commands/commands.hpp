// The subcommands. Each is defined in the file of its name, and listed in main.cpp.
#pragma once

#include "parser.hpp"

namespace qixel::cli {

struct Command {
  const char* name;
  const char* summary;   ///< One line, without a full stop.
  const char* examples;  ///< Whole lines, each indented by two spaces.
  /// Declares its arguments, calls `parser.parse()` and does the work. It reports bad input by
  /// throwing Error and bad usage by throwing UsageError.
  void (*run)(Parser& parser);
};

extern const Command kDemo;
extern const Command kEncode;
extern const Command kCompile;
extern const Command kSimulate;
extern const Command kDecode;
extern const Command kExport;
extern const Command kTrain;
extern const Command kPredict;
extern const Command kRefit;
extern const Command kMerge;
extern const Command kInfo;

}  // namespace qixel::cli
