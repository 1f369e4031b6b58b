// Options that several subcommands share, spelled and explained once.
#pragma once

#include <qixel/files.hpp>

#include <qixel/native/thread_pool.hpp>
#include "parser.hpp"

namespace qixel::cli {

struct DataOptions {
  std::vector<std::string> paths;
  std::string labels;
  ReadOptions read;
};

/// DATA, with the two groups below. Declare it after any other positional argument.
void add_data(Parser& parser, DataOptions& options);
/// --labels, --classes and --limit.
void add_selection(Parser& parser, DataOptions& options);
/// --index, and --depth for an .h5 file.
void add_item_choice(Parser& parser, ReadOptions& options, std::optional<std::size_t>& index);
/// --circuit-depth, for commands in which --depth would be the model's.
void add_circuit_depth(Parser& parser, ReadOptions& options);
/// --size, --grey, --colour, --order and --patches.
void add_preparation(Parser& parser, ReadOptions& options);

/// Reads the data, and says on standard error what it was taken for.
DataSet load_data(const DataOptions& options);
/// Throws unless --index is absent or below `count`.
void check_index(const std::string& path, std::optional<std::size_t> index, std::size_t count);
/// The set, or just the item that --index picks.
DataSet load_data(const DataOptions& options, std::optional<std::size_t> index);
/// The paths that `load_data` is given, and any `others`, for OutputFile to protect.
std::vector<std::string> input_paths(const DataOptions& options,
                                     std::vector<std::string> others = {});

void add_seed(Parser& parser, std::uint64_t& seed);

struct RunOptions {
  int threads = available_cores();
  bool json = false;
};

/// --threads and --json.
void add_run_options(Parser& parser, RunOptions& options);
/// --json alone.
void add_json(Parser& parser, bool& json);

}  // namespace qixel::cli
