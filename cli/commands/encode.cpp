#include "commands/commands.hpp"
#include "outputs.hpp"
#include "progress.hpp"
#include "report.hpp"
#include "state_file.hpp"
#include "text.hpp"

namespace qixel::cli {

namespace {

void run(Parser& parser) {
  DataOptions input;
  std::string output;
  bool float32 = false;
  RunOptions common;
  add_data(parser, input);
  add_output(parser, "STATES.npy", "The states, of shape (count, 2^qubits)", output, {".npy"});
  add_precision(parser, float32);
  add_run_options(parser, common);
  parser.parse();

  const Stopwatch watch;
  OutputFile file(output, input_paths(input));
  const DataSet data = load_data(input);
  if (std::holds_alternative<CircuitSet>(data.items)) {
    fail(input.paths.front() +
         ": holds circuits, not pictures; 'qixel simulate' gives their states");
  }
  ThreadPool pool(common.threads);
  write_states(file, data, float32, pool);

  Report report(common.json);
  report.set("count", item_count(data));
  report.set("qubits", qubit_count(data));
  report.set("shape", state_shape(data));
  report.set("seconds", watch.seconds());
  report.line(formatted("Wrote {} of {} to {}, shape {}, in {}",
                        count_of(item_count(data) * patch_count(data), "state"),
                        count_of(qubit_count(data), "qubit"), output, shape_text(state_shape(data)),
                        duration_text(watch.seconds())));
  report.finish();
}

}  // namespace

const Command kEncode{"encode", "Write the exact FRQI or MCRQI state of each picture",
                      "  qixel encode photo.jpg --size 128 -o state.npy\n"
                      "  qixel encode train-images-idx3-ubyte.gz --classes 0,1 -o states.npy\n",
                      run};

}  // namespace qixel::cli
