#include "circuit_input.hpp"
#include "commands/commands.hpp"
#include "outputs.hpp"

namespace qixel::cli {

namespace {

void run_encode(Parser& parser) {
  DataOptions input;
  std::string output;
  SimulateOptions options;
  RunOptions common;
  add_data(parser, input);
  add_output(parser, "STATES.npy|.npz", "The states; an .npz keeps their encoding", output,
             {".npy", ".npz"});
  parser.fields(options, {"device"});
  add_run_options(parser, common);
  parser.parse();
  choose_result_file(options, extension_of(output));

  const Stopwatch watch;
  OutputFile file(output, input_paths(input));
  DataSet data = load_data(input);
  about_file(input.paths.front(), [&] { check_encodable(data); });
  Simulation job(std::move(data), options, [&](ByteView bytes) { file.write(bytes); });
  finish_simulation(job, options, file, common, watch);
}

}  // namespace

const Command kEncode{"encode", "Write the exact state of each picture or vector",
                      "  qixel encode photo.jpg --size 128 -o state.npy\n"
                      "  qixel encode digits/ --encoding amplitude --size 16 -o states.npz\n",
                      run_encode};

}  // namespace qixel::cli
