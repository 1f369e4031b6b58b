#include <qixel/native/export_output.hpp>
#include <qixel/workflows/classifying.hpp>

#include "circuit_input.hpp"
#include "commands/commands.hpp"
#include "outputs.hpp"
#include "report.hpp"
#include "text.hpp"

namespace qixel::cli {

namespace {

struct ExportArguments {
  CircuitInput input;
  std::string output;
  std::string originals;
  std::string after;
  RunOptions common;
};

std::size_t export_whole_set(const ExportArguments& given, ExportOutput& output) {
  const DataSet data = load_items(given.input);
  about_file(given.input.path(), [&] { check_has_circuits(data); });
  if (given.originals.empty()) {
    output.write_set(data);
  } else {
    DataSet originals =
        load_originals(given.input, given.originals, data.encoding, item_count(data));
    about_file(given.originals, [&] { output.write_set(data, std::move(originals)); });
  }
  return item_count(data) * patch_count(data);
}

std::size_t export_programs(ExportArguments given, FileKind kind, const ExportPlan& plan,
                            ExportOutput& output) {
  CircuitInput& input = given.input;
  ExportSource source{.first_item = input.index.value_or(0)};
  if (kind == FileKind::model) {
    source.model = read_model(input.path());
    about_file(input.path(), [&] { check(*source.model, {.device = plan.device}); });
  }
  if (source.model && !given.after.empty()) {
    input.data.paths = {given.after};
    input.data.read = read_options_for(*source.model, input.data.read);
  }
  if (kind == FileKind::qasm) {
    source.program = load_program(input);
  } else if (kind != FileKind::model || !given.after.empty()) {
    source.circuits = load_items(input);
  }
  Export job =
      about_file(input.path(), [&] { return Export(std::move(source), plan, output.sink()); });
  std::for_each(job.result().notes.begin(), job.result().notes.end(), note);
  ThreadPool pool(plan.target == ExportTarget::folder ? given.common.threads : 1);
  run_to_end("export", job, pool.parallel_for());
  output.commit();
  return job.result().count;
}

void run_export(Parser& parser) {
  ExportArguments given;
  ExportOptions options;
  add_circuit_input(parser, "A circuit set, a PennyLane .h5 file, OpenQASM, or a linear VQC",
                    given.input, false);
  add_output(parser, "OUT", "One: .qasm .py .svg .txt .h; all: FOLDER/ .h5 .csv", given.output);
  parser.fields(options);
  parser.text({"--originals", "DATA", "For .h5: what was compiled, to be stored as exact_state"},
              given.originals);
  parser.text({"--after", "DATA", "For a model: first load an item of this data"}, given.after);
  add_run_options(parser, given.common);
  parser.parse();
  ExportPlan plan;
  check_usage([&] { plan = plan_export(given.output, options); });
  const FileKind kind = file_kind(given.input.path());
  check_usage([&] { check_export(plan, kind, !given.after.empty(), !given.originals.empty()); });

  ExportOutput output(given.output, plan,
                      input_paths(given.input.data, {given.originals, given.after}));
  const std::size_t count = output.takes_whole_set() ? export_whole_set(given, output)
                                                     : export_programs(given, kind, plan, output);
  Report report(given.common.json);
  report.set("count", count);
  report.line(formatted("Wrote {} to {}", count_of(count, "circuit"), given.output));
  report.finish();
}

}  // namespace

const Command kExport{"export", "Write circuits as OpenQASM, Python, diagrams, HDF5 or C++ data",
                      "  qixel export set.npz --index 3 -o three.qasm\n"
                      "  qixel export set.npz --format qiskit -o scripts/\n"
                      "  qixel export set.npz --template --format qiskit -o load.py\n"
                      "  qixel export set.npz --originals pictures/ -o low-depth.h5\n"
                      "  qixel export model.npz --after digits/ -o run/\n"
                      "  qixel export model.npz -o model.h\n",
                      run_export};

}  // namespace qixel::cli
