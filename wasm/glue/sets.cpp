// A set's items.
#include <qixel/workflows/states.hpp>

#include "bind.hpp"
#include "models.hpp"

namespace qixel::glue {
namespace {

template <class Workflow>
Workflow finished(Workflow job) {
  while (job.step()) {
  }
  return job;
}

/// Only a batch of states at a time is in our memory.
val set_states(DataSet data) {
  const std::uint64_t bytes = std::uint64_t{item_count(data)} * state_size(data) * sizeof(double);
  const val all = val::global("Uint8Array").new_(checked_size(bytes));
  std::size_t filled = 0;
  finished(Simulation(std::move(data), {.file = ResultFile::raw}, [&](ByteView batch) {
    all.call<void>("set", view_of(batch), std::exchange(filled, filled + batch.size()));
  }));
  return val::global("Float64Array").new_(all["buffer"]);
}

val pictures_of(const Decoded& decoded) {
  const Encoding& encoding = picture_encoding(decoded);
  val list = val::array();
  for (std::size_t at = 0; at < decoded.pixels.size(); at += picture_size(encoding)) {
    push(list, picture_of(encoding, std::span(decoded.pixels).subspan(at, picture_size(encoding))));
  }
  return list;
}

Image set_sheet(DataSet data, const Arg& settings) {
  const auto options = settings.options<SheetOptions>("originals");
  const Decoding job = finished(Decoding(std::move(data), {}));
  const auto originals = settings["originals"].as<std::optional<DataSet>>();
  return originals ? compare_with_originals(job.result(), *originals, options).sheet
                   : picture_sheet(job.result(), options);
}

val circuit_at(const Arg& given, const Arg& at) {
  const DataSet data = read_data_set(given);
  const CircuitSet& circuits = circuits_of(data, given);
  const int patch = at.integer(0, patch_count(data) - 1);
  return to_js(Compiled{circuits.circuit(patch), circuits.fidelities[patch], circuits.psnrs[patch]},
               state_of(data_set_of(program_of(data, patch)), false));
}

DataSet circuit_or_set(const Arg& source) {
  return source.kind() == "a circuit" ? set_of_circuit(source) : read_data_set(source);
}

/// Of a circuit, a set or OpenQASM.
Simulation measuring(const Arg& source, const Arg& settings, ResultFile file,
                     const ByteSink& sink) {
  SimulateOptions options{file, settings.options<ShotOptions>("device")};
  options.measure.shots = options.measure.shots.value_or(kDefaultShots);
  settings["device"].into(options.device);
  if (source.raw().isString()) {
    return finished(Simulation(read_qasm(source.text()), options, sink));
  }
  return finished(Simulation(circuit_or_set(source), options, sink));
}

val measured_counts(const Arg& source, const Arg& options) {
  Bytes bytes;
  measuring(source, options, ResultFile::raw,
            [&](ByteView more) { bytes.insert(bytes.end(), more.begin(), more.end()); });
  return val::global("Uint32Array").new_(copy_out(bytes)["buffer"]);
}

std::string measured_json(const Arg& source, const Arg& options) {
  std::string text;
  measuring(source, options, ResultFile::json, [&](ByteView more) { text += text_of(more); });
  return text;
}

val counts_file_pictures(const Arg& file, const Arg& settings) {
  const auto keys = settings.options<CountsOptions>("size colour order patches encoding");
  const Bytes bytes = file.array<std::uint8_t>();
  const Decoding job =
      finished(Decoding(parse_counts(bytes, keys), {.read = read_data_options(settings)}));
  const Decoded& decoded = job.result();
  return object({{"pictures", pictures_of(decoded)},
                 {"encoding", to_js(decoded.encoding)},
                 {"unseenPixels", to_js(decoded.unseen_pixels)},
                 {"notes", to_js(decoded.notes)}});
}

val exported_files(const Arg& data, const Arg& settings) {
  ExportSource source{.circuits = circuit_or_set(data)};
  if (settings["model"].given()) {
    source.model = read_model(settings["model"]);
  }
  const val files = val::object();
  const Export job = finished(
      Export(std::move(source), plan_export("", true, settings.options<ExportOptions>("model")),
             [&](const std::string& name, std::string_view text) {
               set(files, name.c_str(), to_js(text));
             }));
  return object({{"files", files}, {"notes", to_js(job.result().notes)}});
}

const Bindings kBindings{
    {"states", "data", set_states},
    {"stateAt", "data", [](const DataSet& data) { return state_of(data); }},
    {"pictures", "data",
     [](DataSet data) { return pictures_of(finished(Decoding(std::move(data), {})).result()); }},
    {"vectors", "data",
     [](DataSet data) {
       if (data.encoding) {
         fail("data must hold vectors, not pictures");
       }
       return finished(Decoding(std::move(data), {.read = {.as = ItemKind::vectors}}))
           .result()
           .values;
     }},
    {"contactSheet", "data options", set_sheet},
    {"circuitAt", "data patch", circuit_at},
    {"measureCircuits", "source options", measured_counts},
    {"countsJson", "source options", measured_json},
    {"decodeCountsFile", "file options", counts_file_pictures},
    {"exportSet", "data options", exported_files},
};

}  // namespace
}  // namespace qixel::glue
