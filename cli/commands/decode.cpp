#include <numeric>

#include <qixel/figures.hpp>

#include "circuit_input.hpp"
#include "commands/commands.hpp"
#include "outputs.hpp"
#include "report.hpp"
#include "state_file.hpp"
#include "text.hpp"

namespace qixel::cli {

namespace {

struct Options {
  CircuitInput input;
  std::string output;
  std::optional<int> bond;
  RunOptions common;
};

struct Decoded {
  Encoding encoding;
  Bytes pixels;
  std::optional<std::size_t> unseen;    ///< Pixels, if decoded from counts.
  std::optional<double> mean_fidelity;  ///< With --bond.
};

Decoded decode_measured(const CircuitInput& input, const Array& counts) {
  const ReadOptions& asked = input.data.read;
  const std::size_t total = about_file(input.path(), [&] { return picture_count(counts); });
  check_index(input.path(), input.index, total);
  const std::size_t count = input.index ? 1 : std::min(total, asked.limit.value_or(total));
  DecodedCounts decoded = about_file(
      input.path(), [&] { return decode_counts(counts, input.index.value_or(0), count, asked); });
  return {decoded.encoding, std::move(decoded.pixels), decoded.unseen, {}};
}

Decoded decode_counts_file(const CircuitInput& input, FileKind kind) {
  if (kind == FileKind::npy) {
    const Bytes bytes = read_file(input.path());
    return decode_measured(input, about_file(input.path(), [&] { return read_npy(bytes); }));
  }
  // Hexadecimal keys need the number of qubits.
  const ReadOptions& asked = input.data.read;
  const bool told = asked.side && asked.channels;
  const int qubits = told ? qubit_count(Encoding{*asked.side, *asked.channels}) : 0;
  return decode_measured(input, borrow_array(read_counts(input.path(), qubits).weights));
}

DataSet load_states(const CircuitInput& input, FileKind kind) {
  if (kind != FileKind::qasm) {
    return load_items(input);
  }
  const Program program = load_program(input);
  const ReadOptions asked = with_noted_encoding(input.data.read, text_of(read_file(input.path())));
  return about_file(input.path(), [&] {
    const std::vector<double> state = real_amplitudes(simulate(program));
    const Encoding encoding = picture_encoding(program.qubits, 1, state, asked);
    return DataSet{Vectors{program.qubits, state}, encoding, {}, {}};
  });
}

Decoded decode_states(const Options& options, const DataSet& data) {
  const Encoding encoding = about_file(
      options.input.path(), [&] { return picture_encoding(data, options.input.data.read); });
  const std::size_t size = state_size(encoding);
  const std::size_t values = picture_size(encoding);
  Decoded decoded{encoding, Bytes(item_count(data) * values), {}, {}};
  std::vector<double> fidelities(item_count(data));
  ThreadPool pool(options.common.threads);
  for_each_batch<float>(data, pool, [&](std::size_t first, std::span<const float> batch) {
    pool.run(batch.size() / size, [&](std::size_t i) {
      std::span<const float> states = batch.subspan(i * size, size);
      std::vector<float> cut;
      if (options.bond) {
        cut.assign(states.begin(), states.end());
        fidelities[first + i] = truncate_picture(encoding, *options.bond, cut);
        states = cut;
      }
      decode(encoding, states, std::span(decoded.pixels).subspan((first + i) * values, values));
    });
  });
  if (options.bond) {
    decoded.mean_fidelity = std::reduce(fidelities.begin(), fidelities.end()) / fidelities.size();
  }
  return decoded;
}

Decoded decode_input(const Options& options) {
  const CircuitInput& input = options.input;
  const FileKind kind = file_kind(input.path());
  if (!holds_counts(input.path())) {
    return decode_states(options, load_states(input, kind));
  }
  if (options.bond || !input.data.read.classes.empty()) {
    throw UsageError("--bond and --classes do not apply to counts");
  }
  return decode_counts_file(input, kind);
}

void report_on(const Options& options, const Decoded& decoded, std::size_t count) {
  const auto [side, channels, order, patches, kind] = decoded.encoding;
  Report report(options.common.json);
  report.set("count", count);
  report.set("side", side);
  report.set("channels", channels);
  report.set("order", name_of(order));
  report.line(formatted("Wrote {}, {}x{} {} from {} order, to {}", count_of(count, "picture"), side,
                        side, channels == 1 ? "grey" : "colour", name_of(order), options.output));
  if (decoded.unseen) {
    report.set("unseen_pixels", *decoded.unseen);
    report.line(formatted("{} ({:.1f}%) never measured; those show the mean of the others",
                          count_of(*decoded.unseen, "pixel"),
                          100.0 * *decoded.unseen / (count * side * side)));
  }
  if (decoded.mean_fidelity) {
    report.set("mean_fidelity", *decoded.mean_fidelity);
    report.line(formatted("Mean fidelity after truncation: {:.4f}", *decoded.mean_fidelity));
  }
  report.finish();
}

void run(Parser& parser) {
  Options options;
  add_circuit_input(parser, "States, a circuit set, OpenQASM, counts (.json, .npy) or pictures",
                    options.input);
  parser.section("Data");
  add_preparation(parser, options.input.data.read);
  parser.section("Options");
  add_output(parser, "PICTURE.png|PIXELS.npy", "One sheet of all the pictures, or uint8 pixels",
             options.output);
  parser.integer({"--bond", "D", "First truncate each state to this MPS bond dimension"},
                 options.bond, 1);
  add_run_options(parser, options.common);
  parser.parse();
  const std::string extension = extension_of(options.output);
  if (extension != ".png" && extension != ".npy") {
    throw UsageError("the output must end in .png or .npy");
  }

  OutputFile file(options.output, input_paths(options.input.data));
  const Decoded decoded = decode_input(options);
  const auto [side, channels, order, patches, kind] = decoded.encoding;
  const std::size_t count = decoded.pixels.size() / picture_size(decoded.encoding);
  if (extension == ".png") {
    write_png(file, contact_sheet(decoded.pixels, side, channels).view());
  } else {
    const auto length = static_cast<std::size_t>(side);
    const Shape shape =
        channels == 1 ? Shape{count, length, length} : Shape{count, length, length, 3};
    file.write(npy_header(kDtypeOf<std::uint8_t>, shape));
    file.write(decoded.pixels);
    file.commit();
  }
  report_on(options, decoded, count);
}

}  // namespace

const Command kDecode{"decode", "Turn states, circuits or measurement counts back into pictures",
                      "  qixel decode set.npz --limit 100 -o sheet.png\n"
                      "  qixel decode counts.json --size 32 -o measured.png\n"
                      "  qixel decode photo.jpg --size 128 --bond 8 -o truncated.png\n",
                      run};

}  // namespace qixel::cli
