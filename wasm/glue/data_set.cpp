// Data sets as values.
#include <qixel/workflows/reading.hpp>

#include "convert.hpp"

namespace qixel::glue {
namespace {

CircuitSet read_circuit_set(const Arg& data) {
  CircuitSet set;
  set.layouts = data["layouts"].as<std::vector<Layout>>();
  set.layout_of = data["layoutOf"].array<std::uint32_t>();
  set.first_angle = data["firstAngle"].as<std::vector<std::size_t>>();
  set.angles = data["angles"].array<double>();
  set.fidelities = data["fidelities"].array<double>();
  set.psnrs = data["psnrs"].array<double>();
  return set;
}

void add_circuits(const val& data, const CircuitSet& circuits) {
  set(data, "kind", to_js("circuits"));
  set(data, "layouts", to_js(circuits.layouts));
  set(data, "layoutOf", copy_out(circuits.layout_of));
  set(data, "firstAngle", copy_out(circuits.first_angle));
  set(data, "angles", copy_out(circuits.angles));
  set(data, "fidelities", copy_out(circuits.fidelities));
  set(data, "psnrs", copy_out(circuits.psnrs));
}

}  // namespace

DataSet read_data_set(const Arg& data) {
  const std::string kind = data.expect("a data set")["kind"].text();
  DataSet result;
  if (kind == "pictures") {
    result.items = Pictures{data["pixels"].array<std::uint8_t>()};
  } else if (kind == "vectors") {
    result.items =
        Vectors{data["qubits"].integer(1, kMaxQubits), data["amplitudes"].array<double>()};
  } else if (kind == "circuits") {
    result.items = read_circuit_set(data);
  } else {
    data["kind"].refuse("pictures, vectors or circuits");
  }
  result.encoding = data["encoding"].as<std::optional<Encoding>>();
  result.labels = {data["classes"].texts(), data["classOf"].array<std::uint32_t>()};
  result.names = data["names"].texts();
  data["norms"].into(result.norms);
  data["length"].into(result.length);
  data["features"].into(result.features);
  data["preparation"].into(result.preparation);
  data.blame([&] { check(result); });
  return result;
}

val Converter<DataSet>::to_js(const DataSet& data) {
  using glue::to_js;
  val result = object({{"count", to_js(item_count(data))},
                       {"qubits", to_js(qubit_count(data))},
                       {"encoding", to_js(data.encoding)},
                       {"classes", to_js(data.labels.classes)},
                       {"classOf", copy_out(data.labels.class_of)},
                       {"names", to_js(data.names)},
                       {"norms", to_js(data.norms)},
                       {"length", to_js(data.length)},
                       {"features", to_js(data.features)},
                       {"preparation", to_js(data.preparation)}});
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

const CircuitSet& circuits_of(const DataSet& data, const Arg& source) {
  if (!std::holds_alternative<CircuitSet>(data.items)) {
    fail("{} must be a circuit set, not a set of {}", source.name(), source["kind"].text());
  }
  return std::get<CircuitSet>(data.items);
}

DataSet set_of_image(const Arg& image, const ReadOptions& options) {
  return picture_set(read_image(image).view(), options);
}

}  // namespace qixel::glue
