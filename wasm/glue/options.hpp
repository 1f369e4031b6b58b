// The options of src/options.ts that several calls take.
#pragma once

#include <qixel/compile.hpp>
#include <qixel/formats.hpp>

#include "value.hpp"

namespace qixel::glue {

struct Shots {
  std::uint32_t count = 0;
  std::uint64_t seed = 0;
};
/// `others` names the caller's own options.
Shots read_shots(const Arg& options, std::uint32_t default_count = 1024,
                 std::string_view others = "");

inline constexpr std::string_view kDataOptions =
    "size colour clean order patches classes limit encoding as axes white labelColumn features "
    "channels";
ReadOptions read_data_options(const Arg& options);

/// `others` names the caller's own options.
CompileOptions read_compile_options(const Arg& options, std::string_view others = "");

}  // namespace qixel::glue
