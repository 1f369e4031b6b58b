#include "circuit_input.hpp"
#include "commands/commands.hpp"
#include "outputs.hpp"
#include "report.hpp"
#include "text.hpp"

namespace qixel::cli {

namespace {

Decoding decode_measured(const CircuitInput& input, const DecodeOptions& options,
                         const SimulateOptions& measuring, ThreadPool& pool) {
  Simulation job = start_simulation(input, measuring, {});
  run_to_end("measure", job, pool.parallel_for());
  return about_file(input.path(), [&] { return Decoding(job.counts(), options); });
}

Decoding start_decoding(const CircuitInput& input, const DecodeOptions& options,
                        const CountsOptions& keys) {
  const std::string& path = input.path();
  const auto start = [&](auto source, const auto&... more) {
    return about_file(path, [&] { return Decoding(std::move(source), options, more...); });
  };
  if (file_kind(path) == FileKind::qasm) {
    return start(load_program(input), keys.layout);
  }
  if (options.read.as != ItemKind::pictures ? holds_counts(path, keys)
                                            : file_kind(path) == FileKind::json) {
    return start(read_counts(path, keys), input.index);
  }
  if (keys.key_order || !keys.layout.empty()) {
    throw UsageError("--key-order and --layout apply to counts and OpenQASM");
  }
  return start(load_items(input));
}

void report_decoded(Report& report, const Decoded& decoded, const std::string& output) {
  std::for_each(decoded.notes.begin(), decoded.notes.end(), note);
  report.set("count", decoded.count);
  if (!decoded.encoding) {
    report.line(formatted("Wrote {} to {}", count_of(decoded.count, "vector"), output));
    return;
  }
  const auto [side, channels, order, patches, kind, white] = *decoded.encoding;
  report.set("side", side);
  report.set("channels", channels);
  report.set("order", order);
  report.set("encoding", kind);
  report.line(formatted("Wrote {}, {}x{} {} from {} in {} order, to {}",
                        count_of(decoded.count, "picture"), side, side,
                        channels == 1 ? "grey" : "colour", encoding_name(*decoded.encoding),
                        name_of(order), output));
  if (const auto unseen = decoded.unseen_pixels) {
    report.set("unseen_pixels", unseen);
    if (kind == EncodingKind::frqi) {
      report.line(formatted("{} ({:.1f}%) never measured", count_of(*unseen, "pixel"),
                            100.0 * *unseen / (decoded.count * side * side)));
    }
  }
  if (decoded.mean_fidelity) {
    report.set("mean_fidelity", decoded.mean_fidelity);
    report.line(formatted("Mean fidelity after truncation: {:.4f}", *decoded.mean_fidelity));
  }
}

void run_decode(Parser& parser) {
  CircuitInput input;
  std::string output;
  std::string originals;
  DecodeOptions options;
  CountsOptions keys;
  SheetOptions sheet;
  SimulateOptions simulating;
  RunOptions common;
  add_circuit_input(parser, "States, a circuit set, OpenQASM, counts or pictures", input, true);
  add_output(parser, "PICTURE.png|VALUES.npy", "One sheet of all the pictures, or an array",
             output);
  parser.text({"--originals", "DATA", "Set each original to the left of its reconstruction"},
              originals);
  parser.fields(sheet);
  parser.fields(options);
  parser.fields(keys);
  parser.fields(simulating.measure);
  parser.fields(simulating, {"float32"});
  add_run_options(parser, common);
  parser.parse();
  options.read = input.data.read;
  const bool png = extension_of(output) == ".png";
  if (!png && (extension_of(output) != ".npy" || !originals.empty())) {
    throw UsageError(originals.empty() ? "the output must end in .png or .npy"
                                       : "--originals needs a .png output");
  }

  OutputFile file(output, input_paths(input.data, {originals}));
  ThreadPool pool(common.threads);
  std::optional<SimulateOptions> measuring = measuring_first(simulating);
  if (measuring && holds_counts(input.path(), keys)) {
    measuring.reset();  // Counts show their own noise.
  }
  Decoding job = measuring ? decode_measured(input, options, *measuring, pool)
                           : start_decoding(input, options, keys);
  const Decoded& decoded = job.result();
  if (png) {
    about_file(input.path(), [&] { picture_encoding(decoded); });
  }
  run_to_end("decode", job, pool.parallel_for());
  std::optional<Comparison> comparison;
  if (!originals.empty()) {
    const DataSet data = load_originals(input, originals, decoded.encoding, decoded.count);
    comparison =
        about_file(originals, [&] { return compare_with_originals(decoded, data, sheet); });
    write_png(file, comparison->sheet.view());
  } else if (png) {
    write_png(file, picture_sheet(decoded, sheet).view());
  } else {
    const Array array = decoded_array(decoded);
    file.write(npy_header(array.dtype, array.shape));
    file.write(array.bytes);
    file.commit();
  }
  Report report(common.json);
  report_decoded(report, decoded, output);
  if (comparison) {
    report.set("mean_psnr", comparison->mean_psnr);
    report.line(formatted("Mean PSNR: {:.1f} dB", comparison->mean_psnr));
  }
  report.finish();
}

}  // namespace

const Command kDecode{"decode", "Turn states, circuits or measurement counts back into pictures",
                      "  qixel decode set.npz --limit 8 --originals pictures/ -o sheet.png\n"
                      "  qixel decode counts.json -o measured.png\n"
                      "  qixel decode photo.jpg --size 128 --bond 8 -o truncated.png\n",
                      run_decode};

}  // namespace qixel::cli
