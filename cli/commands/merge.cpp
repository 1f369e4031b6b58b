#include <qixel/shards.hpp>

#include "commands/commands.hpp"
#include "interrupt.hpp"
#include "options.hpp"
#include "outputs.hpp"
#include "set_report.hpp"
#include "text.hpp"

namespace qixel::cli {

namespace {

void run_merge(Parser& parser) {
  std::vector<std::string> paths;
  std::string output;
  bool json = false;
  parser.texts({"PART.npz", "", "Every part from 'qixel compile --shard', in any order", true},
               paths);
  add_output(parser, "SET.npz", "The set that one run would have made", output, {".npz"});
  add_json(parser, json);
  parser.parse();

  OutputFile file(output, paths);
  std::vector<Part> parts;
  parts.reserve(paths.size());
  for (const std::string& path : paths) {
    parts.push_back(read_part(path));
  }
  const DataSet data = merge_parts(std::move(parts));
  const InterruptGuard finish_writing;
  write_npz(file, to_members(data));

  Report report(json);
  report_set(report, data);
  report.set("parts", paths.size());
  report.line(formatted("Wrote {} from {}", output, count_of(paths.size(), "part")));
  report.finish();
}

}  // namespace

const Command kMerge{
    "merge", "Join the parts of a sharded compile job",
    "  parallel qixel compile data.npz --shard {}/4 --threads 1 -o part-{}.npz ::: 1 2 3 4\n"
    "  qixel merge part-*.npz -o set.npz\n",
    run_merge};

}  // namespace qixel::cli
