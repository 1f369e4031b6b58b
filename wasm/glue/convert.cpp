#include "convert.hpp"

namespace qixel::glue {

Image read_image(const Arg& image) {
  const bool from_canvas = !image.expect("a picture")["pixels"].given();
  const Arg pixels = image[from_canvas ? "data" : "pixels"];
  Image result{image["width"].integer(1), image["height"].integer(1),
               from_canvas ? 4 : image["channels"].integer(1, 4), pixels.array<std::uint8_t>()};
  const auto size = std::uint64_t{1} * result.width * result.height * result.channels;
  if (result.pixels.size() != size) {
    fail("{} must hold width * height * channels = {} values, not {}", pixels.name(), size,
         result.pixels.size());
  }
  return result;
}

val to_js(const ImageView& image) {
  return object({{"width", to_js(image.width)},
                 {"height", to_js(image.height)},
                 {"channels", to_js(image.channels)},
                 {"pixels", copy_out(image.pixels)}});
}

Encoding read_encoding(const Arg& encoding) {
  Encoding result{encoding.expect("an encoding")["side"].integer(), encoding["channels"].integer()};
  encoding["kind"].into(result.kind);
  result.order = encoding["order"].value_or(default_order(result.kind));
  encoding["patches"].into(result.patches);
  encoding["white"].into(result.white);
  encoding.blame([&] { check(result); });
  return result;
}

val Converter<Encoding>::to_js(const Encoding& encoding) {
  using glue::to_js;
  val result = object({{"kind", to_js(encoding.kind)},
                       {"side", to_js(encoding.side)},
                       {"channels", to_js(encoding.channels)},
                       {"order", to_js(encoding.order)},
                       {"patches", to_js(encoding.patches)}});
  if (encoding.white != Encoding{}.white) {
    set(result, "white", to_js(encoding.white));
  }
  return result;
}

Layout read_layout(const Arg& layout) {
  const int qubits = layout.expect("a circuit")["qubits"].integer(1, kMaxQubits);
  Layout result{qubits, layout["chain"].array<Wire>(), {}};
  const auto bytes = layout["gates"].array<std::uint8_t>();
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(Gate)) {
    if (at + sizeof(Gate) > bytes.size() || bytes[at] > static_cast<int>(GateKind::cnot)) {
      fail("{}.gates must hold triples of (0, wire, 0) or (1, control, target)", layout.name());
    }
    result.gates.push_back({static_cast<GateKind>(bytes[at]), bytes[at + 1], bytes[at + 2]});
  }
  return result;
}

val Converter<Layout>::to_js(const Layout& layout) {
  static_assert(sizeof(Gate) == 3);
  const ByteView gates(reinterpret_cast<const std::uint8_t*>(layout.gates.data()),
                       layout.gates.size() * sizeof(Gate));
  return object({{"qubits", val(layout.qubits)},
                 {"chain", copy_out(layout.chain)},
                 {"gates", copy_out(gates)}});
}

Circuit read_circuit(const Arg& circuit) {
  Circuit result{read_layout(circuit), circuit["angles"].array<double>()};
  circuit.blame([&] { check(result); });
  return result;
}

val Converter<Circuit>::to_js(const Circuit& circuit) {
  val result = glue::to_js(circuit.layout);
  set(result, "angles", copy_out(circuit.angles));
  return result;
}

ReadOptions read_data_options(const Arg& options) {
  ReadOptions result;
  // `encoding` is the name of a kind, or a whole Encoding such as a model's.
  if (!options["encoding"].raw().isString()) {
    options["encoding"].into(result.encoding);
  }
  for_each_field(result, [&](const FieldInfo& field, auto& member) {
    if (!result.encoding || std::string_view(field.name) != "encoding") {
      options[camel_case(field.name).c_str()].into(member, field.range);
    }
  });
  if (options["colour"].given()) {
    result.channels = options["colour"].boolean() ? 3 : 1;
  }
  options.blame([&] { check(result); });
  return result;
}

}  // namespace qixel::glue
