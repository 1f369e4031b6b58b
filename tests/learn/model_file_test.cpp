#include <qixel/model_file.hpp>

#include "learning.hpp"

using namespace qixel;
using namespace qixel::testing;

namespace {

Model small_model(const DataSet& data, ModelKind kind) {
  TrainOptions options;
  options.model = kind;
  if (kind != ModelKind::svm) {
    options.epochs = 1;
  }
  if (kind == ModelKind::mps || kind == ModelKind::mpo) {
    options.bond = 2;
  }
  return trained(data, options);
}

DataSet as_vectors(const DataSet& data) {
  Vectors vectors{qubit_count(data), std::vector<double>(item_count(data) * state_size(data))};
  StateReader<double> reader(data);
  for (std::size_t item = 0; item < item_count(data); ++item) {
    reader.read(item, std::span(vectors.amplitudes).subspan(item << vectors.qubits, 32));
  }
  return {vectors, {}, data.labels, {}};
}

DataSet random_circuits(const Labels& labels) {
  const std::vector<Wire> chain = plain_chain(3);
  const Layout layout = so4_layout(chain, staircase_layer(chain));
  Random random(0);
  CircuitSet set;
  while (set.size() < labels.class_of.size()) {
    std::vector<double> angles(angle_count(layout));
    std::generate(angles.begin(), angles.end(), [&] { return random.normal(); });
    set.add({layout, angles}, NAN, NAN);
  }
  return {set, {}, labels, {}};
}

}  // namespace

TEST_CASE("every kind of model predicts the same after saving, whatever it was trained on") {
  const auto kind = static_cast<ModelKind>(GENERATE(range(0, 6)));
  const DataSet pictures = spots(30, {"cat", "é"});
  for (const DataSet& data : {pictures, as_vectors(pictures), random_circuits(pictures.labels)}) {
    INFO(name_of(kind) << " on items of kind " << data.items.index());
    const Model model = small_model(data, kind);
    const Model loaded = model_from_members(to_members(model));
    CHECK(loaded.settings == model.settings);
    CHECK(loaded.encoding == model.encoding);
    CHECK(loaded.classes == model.classes);
    CHECK(predict(loaded, data).scores == predict(model, data).scores);
  }
}

TEST_CASE("a model file whose parts disagree is refused") {
  const Model model = small_model(spots(30, {"a", "b"}), ModelKind::vqc);
  const auto load_with = [&](const std::string& name, const Array& array) {
    Members members = to_members(model);
    members[name] = array;
    return model_from_members(members);
  };
  CHECK_FAILS(load_with("format_version", scalar_array(3)), "newer");
  CHECK_FAILS(load_with("model", text_array("cnn")), "cnn");
  CHECK_FAILS(load_with("depth", scalar_array(7)), "'angles' does not match");
  CHECK_FAILS(load_with("depth", scalar_array(2'000'000'000)), "depth must be");
  CHECK_FAILS(load_with("qubits", scalar_array(4)), "qubits");
  CHECK_FAILS(load_with("classes", texts_array(std::vector<std::string>{"a", "a"})), "classes");
  CHECK_FAILS(load_with("parameter_bias", copy_array(std::vector<double>{0, NAN})), "bias");
  CHECK_FAILS(load_with("adam_mean", copy_array(std::vector<double>(3))), "optimiser");
  CHECK_FAILS(load_with("curve", copy_array(std::vector<double>(3))), "four columns");
}

TEST_CASE("a model file that lacks a member is refused, unless it predicts the same") {
  const DataSet data = spots(30, {"a", "b"});
  const Model model = small_model(data, static_cast<ModelKind>(GENERATE(range(0, 6))));
  const Members whole = to_members(model);
  for (const auto& entry : whole) {
    Members members = whole;
    members.erase(entry.first);
    std::vector<double> scores;
    if (error_of([&] { scores = predict(model_from_members(members), data).scores; }).empty()) {
      INFO("without " << entry.first);
      CHECK(scores == predict(model, data).scores);
    }
  }
}
