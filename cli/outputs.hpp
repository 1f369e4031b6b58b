// The files that a subcommand writes: their option and their names.
#pragma once

#include <qixel/files.hpp>

#include "parser.hpp"

namespace qixel::cli {

/// The required -o. `value` stands for it in the help, such as "SET.npz".
void add_output(Parser& parser, const std::string& value, const std::string& help,
                std::string& path, std::vector<std::string_view> endings = {});
/// Throws a UsageError if `path` has the ending of a kind of file that is not among `endings`.
void check_ending(const std::string& path, std::span<const std::string_view> endings);
/// Nothing if `path` is empty.
std::optional<OutputFile> optional_output(const std::string& path,
                                          std::span<const std::string> inputs);

}  // namespace qixel::cli
