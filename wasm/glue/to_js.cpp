#include <qixel/device_header.hpp>
#include <qixel/exports.hpp>

#include "convert.hpp"

namespace qixel::glue {
namespace {

void add_circuits(const val& data, const CircuitSet& circuits) {
  set(data, "kind", to_js("circuits"));
  set(data, "layouts", list_of(circuits.layouts, [](const Layout& one) { return to_js(one); }));
  set(data, "layoutOf", copy_out(circuits.layout_of));
  set(data, "firstAngle", copy_out(circuits.first_angle));
  set(data, "angles", copy_out(circuits.angles));
  set(data, "fidelities", copy_out(circuits.fidelities));
  set(data, "psnrs", copy_out(circuits.psnrs));
}

}  // namespace

val to_js(const ImageView& image) {
  return object({{"width", to_js(image.width)},
                 {"height", to_js(image.height)},
                 {"channels", to_js(image.channels)},
                 {"pixels", copy_out(image.pixels)}});
}

val to_js(const std::optional<Encoding>& encoding) {
  if (!encoding) {
    return val::undefined();
  }
  return object({{"side", to_js(encoding->side)},
                 {"channels", to_js(encoding->channels)},
                 {"order", to_js(name_of(encoding->order))},
                 {"patches", to_js(encoding->patches)}});
}

val to_js(const State& state) {
  return object({{"amplitudes", copy_out(state.amplitudes)}, {"encoding", to_js(state.encoding)}});
}

val to_js(const Layout& layout) {
  static_assert(sizeof(Gate) == 3);
  const ByteView gates(reinterpret_cast<const std::uint8_t*>(layout.gates.data()),
                       layout.gates.size() * sizeof(Gate));
  return object({{"qubits", to_js(layout.qubits)},
                 {"chain", copy_out(layout.chain)},
                 {"gates", copy_out(gates)}});
}

val to_js(const Compiled& compiled, const std::optional<Encoding>& encoding) {
  const Layout& layout = compiled.circuit.layout;
  const val circuit = to_js(layout);
  set(circuit, "angles", copy_out(compiled.circuit.angles));
  set(circuit, "encoding", to_js(encoding));
  return object({{"circuit", circuit},
                 {"fidelity", to_js(compiled.fidelity)},
                 {"psnr", to_js(compiled.psnr)},
                 {"cnots", to_js(cnot_count(layout))},
                 {"twoQubitDepth", to_js(two_qubit_depth(layout))}});
}

val to_js(const CurvePoint& point) {
  return object({{"cnots", to_js(point.cnots)}, {"fidelity", to_js(point.fidelity)}});
}

val to_js(const DataSet& data) {
  val result = object({{"count", to_js(item_count(data))},
                       {"qubits", to_js(qubit_count(data))},
                       {"encoding", to_js(data.encoding)},
                       {"classes", to_js(data.labels.classes)},
                       {"classOf", copy_out(data.labels.class_of)},
                       {"names", to_js(data.names)}});
  if (const auto* pictures = std::get_if<Pictures>(&data.items)) {
    set(result, "kind", to_js("pictures"));
    set(result, "pixels", copy_out(pictures->pixels));
  } else if (const auto* vectors = std::get_if<Vectors>(&data.items)) {
    set(result, "kind", to_js("vectors"));
    set(result, "amplitudes", copy_out(vectors->amplitudes));
  } else {
    add_circuits(result, std::get<CircuitSet>(data.items));
  }
  return result;
}

val exported(const Program& program, const Arg& format) {
  return to_js(format.text() == "header" ? circuit_header(program)
                                         : export_program(program, format.choice<ExportFormat>()));
}

val picture_of(const Encoding& encoding, std::span<const std::uint8_t> pixels) {
  return to_js(ImageView{encoding.side, encoding.side, encoding.channels, pixels});
}

val decoded_picture(const Encoding& encoding, std::span<const double> amplitudes) {
  const std::vector<float> state(amplitudes.begin(), amplitudes.end());
  Bytes pixels(picture_size(encoding));
  decode(encoding, state, pixels);
  return picture_of(encoding, pixels);
}

}  // namespace qixel::glue
