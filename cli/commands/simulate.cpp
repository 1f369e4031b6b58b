#include "circuit_input.hpp"
#include "commands/commands.hpp"
#include "outputs.hpp"

namespace qixel::cli {

namespace {

void run_simulate(Parser& parser) {
  CircuitInput input;
  std::string output;
  SimulateOptions options;
  RunOptions common;
  add_circuit_input(parser, "A circuit set, OpenQASM or a PennyLane .h5; with --shots any data",
                    input, true);
  add_output(parser, "OUT.npy|.npz|.json", "States or counts; .npz and .json keep the encoding",
             output, {".npy", ".npz", ".json"});
  parser.fields(options.measure);
  parser.fields(options);
  add_run_options(parser, common);
  parser.parse();
  check_usage([&] { choose_result_file(options, extension_of(output)); });

  const Stopwatch watch;
  OutputFile file(output, input_paths(input.data));
  Simulation job = start_simulation(input, options, [&](ByteView bytes) { file.write(bytes); });
  finish_simulation(job, options, file, common, watch);
}

}  // namespace

const Command kSimulate{"simulate", "Write the states that circuits prepare, or measure them",
                        "  qixel simulate set.npz -o states.npy\n"
                        "  qixel simulate circuit.qasm -o state.npy\n"
                        "  qixel simulate set.npz --index 0 --shots 100000 -o counts.json\n",
                        run_simulate};

}  // namespace qixel::cli
