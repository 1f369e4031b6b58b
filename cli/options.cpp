#include "options.hpp"

#include <algorithm>

#include "report.hpp"
#include "text.hpp"

namespace qixel::cli {

namespace {

constexpr const char* kDepthHelp = "Of an .h5 file (default: the shallowest; 0: exact states)";

void set_channels(ReadOptions& options, int channels) {
  if (options.channels.value_or(channels) != channels) {
    throw UsageError("--grey and --colour exclude each other");
  }
  options.channels = channels;
}

}  // namespace

void add_data(Parser& parser, DataOptions& options) {
  parser.texts({"DATA", "", "Pictures, folders, zip, IDX, npy, npz, CSV, HDF5, circuit sets", true},
               options.paths);
  parser.section("Data");
  add_selection(parser, options);
  add_preparation(parser, options.read);
  parser.section("Options");
}

void add_selection(Parser& parser, DataOptions& options) {
  parser.text({"--labels", "FILE", "Labels as IDX, npy or text, if DATA has none"}, options.labels);
  parser.fields(options.read,
                {"depth", "encoding", "size", "channels", "clean", "order", "patches"});
  parser.after_parse([&options] { check(options.read); });
}

void add_item_choice(Parser& parser, ReadOptions& options, std::optional<std::size_t>& index) {
  parser.integer({"--index", "I", "Take only this item, counting from 0"}, index, 0);
  parser.only_fields(options, {"depth"});
}

void add_circuit_depth(Parser& parser, ReadOptions& options) {
  parser.integer({"--circuit-depth", "D", kDepthHelp}, options.depth, 0);
}

void add_preparation(Parser& parser, ReadOptions& options) {
  parser.only_fields(options, {"encoding", "size", "clean", "order", "patches"});
  parser.flag("--grey,--gray", "Convert to grey", [&options] { set_channels(options, 1); });
  parser.flag("--colour,--color", "Convert to RGB (default if any picture has colour)",
              [&options] { set_channels(options, 3); });
}

DataSet load_data(const DataOptions& options) {
  ReadResult result = read_data(options.paths, options.read, options.labels);
  report_reading(result.summary);
  std::for_each(result.notes.begin(), result.notes.end(), note);
  return std::move(result.data);
}

void check_index(const std::string& path, std::optional<std::size_t> index, std::size_t count) {
  if (index && *index >= count) {
    fail(
        formatted("{}: has {}, so --index must be below {}", path, count_of(count, "item"), count));
  }
}

DataSet load_data(const DataOptions& options, std::optional<std::size_t> index) {
  DataSet data = load_data(options);
  check_index(options.paths.front(), index, item_count(data));
  return index ? subset(data, std::array{*index}) : std::move(data);
}

std::vector<std::string> input_paths(const DataOptions& options, std::vector<std::string> others) {
  others.insert(others.begin(), options.paths.begin(), options.paths.end());
  if (!options.labels.empty()) {
    others.push_back(options.labels);
  }
  return others;
}

void add_seed(Parser& parser, std::uint64_t& seed) {
  parser.integer({"--seed", "N", "The same seed gives the same result (default 0)"}, seed, 0,
                 std::numeric_limits<std::int64_t>::max());
}

void add_run_options(Parser& parser, RunOptions& options) {
  parser.integer({"--threads", "T", "Results do not depend on it (default: all cores)"},
                 options.threads, 1, kMaxThreads);
  add_json(parser, options.json);
}

void add_json(Parser& parser, bool& json) {
  parser.flag("--json", "Print one JSON object", json);
}

}  // namespace qixel::cli
