// A set's items, and figures about them.
#include <qixel/figures.hpp>

#include "bind.hpp"
#include "convert.hpp"

namespace qixel::glue {
namespace {

/// Of `size` values for each item. A small set of circuits can stand for more than 32 bits count.
template <class T>
std::size_t total_for(const DataSet& data, std::size_t size) {
  return checked_size(std::uint64_t{item_count(data)} * size * sizeof(T)) / sizeof(T);
}

/// Only one state at a time is in our memory.
val states(const Arg& args) {
  const DataSet data = read_data_set(args["data"]);
  AlignedVector<double> state(state_size(data));
  val all = val::global("Float64Array").new_(total_for<double>(data, state.size()));
  StateReader<double> reader(data);
  for (std::size_t item = 0; item < item_count(data); ++item) {
    reader.read(item, state);
    all.call<void>("set", view_of(std::span(state)), item * state.size());
  }
  return all;
}

val state_at(const Arg& args) {
  return object({{"amplitudes", states(args)},
                 {"encoding", to_js(read_optional_encoding(args["data"]["encoding"]))}});
}

// The set's pictures, one after the other, and their encoding.
std::pair<Bytes, Encoding> pixels_of(const Arg& source) {
  DataSet data = read_data_set(source);
  if (!data.encoding) {
    fail("data.encoding must be given: these states are not known to be pictures");
  }
  const Encoding encoding = *data.encoding;
  if (auto* pictures = std::get_if<Pictures>(&data.items)) {
    return {std::move(pictures->pixels), encoding};
  }
  const std::size_t size = picture_size(encoding);
  Bytes pixels(total_for<std::uint8_t>(data, size));
  AlignedVector<float> state(state_size(data));
  StateReader<float> reader(data);
  for (std::size_t item = 0; item < item_count(data); ++item) {
    reader.read(item, state);
    decode(encoding, state, std::span(pixels).subspan(item * size, size));
  }
  return {std::move(pixels), encoding};
}

val pictures(const Arg& args) {
  const auto [pixels, encoding] = pixels_of(args["data"]);
  val list = val::array();
  for (std::size_t at = 0; at < pixels.size(); at += picture_size(encoding)) {
    push(list, picture_of(encoding, std::span(pixels).subspan(at, picture_size(encoding))));
  }
  return list;
}

val contact_sheet_call(const Arg& args) {
  args["options"].allow_only({"columns"});
  const int columns = args["options"]["columns"].value_or(0);
  const auto [pixels, encoding] = pixels_of(args["data"]);
  return to_js(contact_sheet(pixels, encoding.side, encoding.channels, columns).view());
}

val circuit_at(const Arg& args) {
  const DataSet data = read_data_set(args["data"]);
  const CircuitSet& set = circuits_of(data, args["data"]);
  const int patch = args["patch"].integer(0, patch_count(data) - 1);
  return to_js(Compiled{set.circuit(patch), set.fidelities[patch], set.psnrs[patch]},
               data.encoding ? std::optional(patch_encoding(*data.encoding)) : std::nullopt);
}

val summarize_call(const Arg& args) {
  const DataSet data = read_data_set(args["data"]);
  circuits_of(data, args["data"]);
  const SetSummary summary = summarize(data);
  return object({{"meanFidelity", to_js(summary.mean_fidelity)},
                 {"meanPsnr", to_js(summary.mean_psnr)},
                 {"meanCnots", to_js(summary.mean_cnots)},
                 {"cnots", to_js(summary.cnots)},
                 {"twoQubitDepth", to_js(summary.two_qubit_depth)},
                 {"chain", summary.chain.empty() ? val::undefined() : copy_out(summary.chain)},
                 {"classFidelity", copy_out(summary.class_fidelity)},
                 {"worst", copy_out(summary.worst)}});
}

val fidelities(const Arg& args) {
  return copy_out(fidelities_between(read_data_set(args["a"]), read_data_set(args["b"])));
}

val mean_bond_entropies_call(const Arg& args) {
  const DataSet data = read_data_set(args["data"]);
  return copy_out(
      mean_bond_entropies(data, read_chain(args["chain"], qubit_count(data), data.encoding)));
}

const Bindings kBindings{
    {"states", states},
    {"stateAt", state_at},
    {"pictures", pictures},
    {"contactSheet", contact_sheet_call},
    {"circuitAt", circuit_at},
    {"summarize", summarize_call},
    {"fidelities", fidelities},
    {"meanBondEntropies", mean_bond_entropies_call},
    {"figuresCsv", [](const Arg& args) { return to_js(figures_csv(read_data_set(args["data"]))); }},
};

}  // namespace
}  // namespace qixel::glue
