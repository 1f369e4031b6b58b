#include <qixel/native/journal.hpp>

#include "base/text.hpp"
#include "source.hpp"

namespace qixel::python {
namespace {

using ShardPlace = std::pair<std::uint32_t, std::uint32_t>;
using Compilation =
    std::tuple<DataSet, CompileQuality, std::vector<CurvePoint>, std::optional<DeviceBudget>>;

CompiledSet compile_in_memory(const CompileJob& job, Runner& runner) {
  SetCompiler compiler(job);
  runner.run("Compiling", compiler);
  return compiler.result();
}

CompiledSet compile_to_file(const CompileJob& job, OutputFile& file, Runner& runner) {
  JournalledCompiler compiler(job, file.path());
  note(compiler.notes());
  try {
    runner.run("Compiling", compiler);
  } catch (const nb::python_error&) {
    compiler.save();
    throw;
  }
  CompiledSet result = compiler.result();
  Members members = to_members(result.data);
  if (job.shard) {
    put_shard(members, *job.shard);
  }
  write_npz(file, members);
  compiler.remove_journal();
  return result;
}

Compilation compile_source(const Source& source, bool is_one, const std::optional<Path>& output,
                           const std::optional<ShardPlace>& place, const Keywords& keywords) {
  ReadOptions reading;
  CompileSetOptions options;
  Runner runner;
  parse(keywords, reading, options, runner.options);
  const ReleasedGil release;
  check(options);
  if (place && !output) {
    fail("a shard needs an output, for merge to read");
  }
  std::optional<OutputFile> file = optional_output(output, source.files());
  DataSet data = noted(source.read(reading, runner));
  if (const std::size_t count = item_count(data) * patch_count(data); is_one && count != 1) {
    fail("this has {}, and compile takes one; compile_set takes any number",
         count_of(count, "state"));
  }
  CompilePlanner planner(std::move(data), options,
                         place ? std::optional(Shard{place->first, place->second}) : std::nullopt);
  runner.run("Planning", planner);
  const CompileJob job = planner.result();
  note(job.notes);
  CompiledSet result = file ? compile_to_file(job, *file, runner) : compile_in_memory(job, runner);
  CompileQuality quality = judge_quality(result, job.options);
  note(quality.notes);
  return {std::move(result.data), std::move(quality), std::move(result.curve), job.device};
}

DataSet merge_files(const std::vector<Path>& paths) {
  std::vector<Part> parts;
  parts.reserve(paths.size());
  for (const Path& path : paths) {
    parts.push_back(read_part(path.text));
  }
  return merge_parts(std::move(parts));
}

}  // namespace

void bind_compiling(nb::module_& module) {
  module.def("compile", compile_source);
  module.def("merge", merge_files, nb::call_guard<ReleasedGil>());
}

}  // namespace qixel::python
