// Circuit sets as `pennylane.data.Dataset` would write them.
#include <algorithm>

#include <qixel/formats/hdf5.hpp>

#include "formats/import/labels.hpp"

namespace qixel {
namespace {

/// Writes Python values. PennyLane finds the type of each in its HDF5 attributes.
struct Writer {
  const Hdf5Sink& sink;

  void put(const std::string& path, decltype(Hdf5Object::value) value,
           std::initializer_list<std::pair<const char*, const char*>> facts) const {
    Hdf5Object object{path, std::move(value), {}};
    for (const auto& [key, text] : facts) {
      object.attributes.emplace_back(std::string("qml.data.") + key, std::string(text));
    }
    object.attributes.emplace_back("qml.__data_len__", static_cast<std::int64_t>(facts.size()));
    sink(object);
  }

  void sequence(const std::string& path, const char* type) const {
    put(path, {}, {{"type_id", type}, {"py_type", type}});
  }

  void value(const std::string& path, std::int64_t number) const {
    put(path, number, {{"type_id", "scalar"}, {"py_type", "int"}});
  }

  void value(const std::string& path, double number) const {
    put(path, number, {{"type_id", "scalar"}, {"py_type", "float"}});
  }

  void value(const std::string& path, const std::string& text) const {
    put(path, text, {{"type_id", "string"}, {"py_type", "str"}});
  }

  void value(const std::string& path, std::span<const double> numbers) const {
    put(path, numbers,
        {{"type_id", "array"}, {"py_type", "numpy.ndarray"}, {"array_interface", "numpy"}});
  }

  /// A list of `value_at(0)`, `value_at(1)`, ...
  template <class ValueAt>
  void list(const std::string& path, std::size_t count, const ValueAt& value_at) const {
    sequence(path, "list");
    for (std::size_t i = 0; i < count; ++i) {
      value(formatted("{}/{}", path, i), value_at(i));
    }
  }
};

void write_layout(const Writer& writer, const std::string& name, const Layout& layout) {
  writer.sequence(name, "list");
  for (std::size_t index = 0; const Gate& gate : layout.gates) {
    const std::string entry = formatted("{}/{}", name, index++);
    const bool is_ry = gate.kind == GateKind::ry;
    writer.sequence(entry, "tuple");
    writer.value(entry + "/0", std::string(is_ry ? "RY" : "CNOT"));
    writer.list(entry + "/1", is_ry ? 1 : 2,
                [&](std::size_t i) { return std::int64_t{i == 0 ? gate.wire : gate.target}; });
  }
  writer.list("qubit_mapping", layout.chain.size(),
              [&](std::size_t i) { return std::int64_t{layout.chain[i]}; });
}

void write_labels(const Writer& writer, const Labels& labels) {
  const auto label = [&](std::size_t i) { return labels.classes[labels.class_of[i]]; };
  if (formats::has_numeric_classes(labels)) {
    writer.list("labels", labels.class_of.size(),
                [&](std::size_t i) { return *parse_integer(label(i)); });
  } else {
    writer.list("labels", labels.class_of.size(), label);
  }
}

/// What it takes to turn the states back into pictures or vectors.
void write_description(const Writer& writer, const DataSet& data) {
  if (data.encoding) {
    writer.value("pixel_order", std::string(name_of(data.encoding->order)));
    writer.value("channels", std::int64_t{data.encoding->channels});
    if (data.encoding->kind != EncodingKind::frqi) {
      writer.value("encoding", std::string(name_of(data.encoding->kind)));
    }
  }
  const auto add = [&]<class Value>(const char* name, const Value& value) {
    if (value != Value{}) {
      writer.value(name, value);
    }
  };
  const Preparation& preparation = data.preparation;
  add("norms", data.norms);
  add("length", static_cast<std::int64_t>(data.length));
  add("deskew", std::int64_t{preparation.deskew});
  add("feature_means", preparation.feature_means);
  add("feature_scales", preparation.feature_scales);
  add("constant", preparation.constant);
  add("centre", preparation.centre);
  add("component_axes", preparation.axes);
  add("component_offsets", preparation.offsets);
}

const Layout& shared_layout(const DataSet& data) {
  check(data);
  const auto* set = std::get_if<CircuitSet>(&data.items);
  if (set == nullptr || set->size() == 0 || patch_count(data) != 1) {
    fail("PennyLane's form holds one circuit per picture, without patches");
  }
  if (std::count(set->layout_of.begin(), set->layout_of.end(), set->layout_of[0]) !=
      std::ssize(set->layout_of)) {
    fail("PennyLane's form needs one layout for all circuits; compile to a depth");
  }
  return set->layout(0);
}

}  // namespace

void write_pennylane(const Hdf5Sink& sink, const DataSet& data, std::optional<int> depth,
                     const DataSet* originals) {
  const Layout& layout = shared_layout(data);
  if (originals != nullptr &&
      (item_count(*originals) != item_count(data) || state_size(*originals) != state_size(data))) {
    fail("the originals differ from the circuits in number or size");
  }
  const int per_layer = 2 * std::max(layout.qubits - 1, 1);
  const int layers = std::max((cnot_count(layout) + per_layer - 1) / per_layer, 1);
  const std::string suffix = formatted("_d{}", depth.value_or(layers));
  const auto& set = std::get<CircuitSet>(data.items);
  const Writer writer{sink};
  writer.put("/", {}, {{"type_id", "dataset"}, {"data_name", "qixel"}});
  write_layout(writer, "circuit_layout" + suffix, layout);
  writer.list("params" + suffix, set.size(), [&](std::size_t i) { return set.angles_of(i); });
  writer.list("fidelities" + suffix, set.size(), [&](std::size_t i) { return set.fidelities[i]; });
  if (!data.labels.class_of.empty()) {
    write_labels(writer, data.labels);
  }
  write_description(writer, data);
  if (originals != nullptr) {
    StateReader<double> reader(*originals);
    std::vector<double> state(state_size(*originals));
    writer.list("exact_state", set.size(), [&](std::size_t i) {
      reader.read(i, state);
      return std::span<const double>(state);
    });
  }
}

}  // namespace qixel
