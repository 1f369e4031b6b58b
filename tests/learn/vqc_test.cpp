#include <fstream>
#include <iterator>

#include <qixel/vqc.hpp>

#include "learning.hpp"

using namespace qixel;
using namespace qixel::testing;

namespace {

constexpr std::array kVqcs{ModelKind::vqc, ModelKind::vqc_su4, ModelKind::vqc_nonlinear};

TrainOptions options_for(ModelKind kind, Recipe recipe, int depth) {
  TrainOptions options;
  options.model = kind;
  options.recipe = recipe;
  options.depth = depth;
  return options;
}

// The inputs of tests/fixtures/learn/make_pennylane.py, which has the same two formulas.

DataSet formula_pictures(int side, std::vector<std::string> classes) {
  DataSet data = spots(6, std::move(classes), {side});
  std::size_t i = 0;
  for (std::uint8_t& pixel : std::get<Pictures>(data.items).pixels) {
    pixel = (i * i + 7 * i) % 251;
    ++i;
  }
  return data;
}

Model formula_model(const DataSet& data, TrainOptions options) {
  options.validation = 0.5;
  Model model = untrained(data, options);
  double i = 0;
  for (Parameter& parameter : model.parameters) {
    const double scale = parameter.name == "weights" || parameter.name == "bias" ? 0.02 : 1.5;
    for (double& value : parameter.values) {
      value = scale * std::sin(i * i + 1);
      ++i;
    }
  }
  return model;
}

void check_against_pennylane(const std::string& name, const DataSet& data,
                             const TrainOptions& options) {
  const Differentiated found = differentiate(formula_model(data, options), data);
  std::vector<double> flat{found.loss};
  flat.insert(flat.end(), found.scores.begin(), found.scores.end());
  flat.insert(flat.end(), found.gradient.begin(), found.gradient.end());
  std::ifstream file(QIXEL_FIXTURES "/learn/" + name + ".txt");
  const std::vector<double> expected(std::istream_iterator<double>(file), {});
  CHECK(max_difference(flat, expected) < 1e-9);
}

/// Checks `classify` on the model's constants against the host's predictions.
template <class Scalar>
void check_constants(ModelKind kind) {
  const DataSet data = spots(30, {"a", "b", "c"});
  const Model model = trained(data, options_for(kind, Recipe::standard, 2));
  const Predictions expected = predict(model, data);
  const LinearVqc<Scalar> vqc = linear_vqc<Scalar>(model);
  StateReader<float> reader(data);
  for (std::size_t item = 0; item < 3; ++item) {
    std::vector<float> state(state_size(data) * sizeof(Scalar) / sizeof(float));
    std::vector<float> probabilities(vqc.measured.outcomes());
    std::vector<float> scores(3);
    reader.read(item, std::span(state).first(state_size(data)));
    CHECK(classify(vqc.view(), state, probabilities, scores) == expected.class_of[item]);
    CHECK(max_difference(scores, std::span(expected.scores).subspan(3 * item, 3)) == 0);
  }
}

}  // namespace

TEST_CASE("the demo's probabilities, loss and gradient are PennyLane's") {
  on_every_simd_target([] {
    check_against_pennylane("demo", formula_pictures(32, {"0", "1"}),
                            options_for(ModelKind::vqc, Recipe::demo, 4));
  });
}

TEST_CASE("the paper's VQCs have PennyLane's scores, loss and gradient") {
  const DataSet data = formula_pictures(4, {"0", "1", "2"});
  check_against_pennylane("linear", data, options_for(ModelKind::vqc_su4, Recipe::paper, 2));
  check_against_pennylane("nonlinear", data,
                          options_for(ModelKind::vqc_nonlinear, Recipe::paper, 2));
}

TEST_CASE("VQC gradients match finite differences, and single precision matches double") {
  for (const int side : {2, 16}) {
    const DataSet data = formula_pictures(side, {"0", "1", "2"});
    for (const ModelKind kind : kVqcs) {
      for (const Recipe recipe : {Recipe::standard, Recipe::paper}) {
        INFO(name_of(kind) << ", " << name_of(recipe) << " recipe, side " << side);
        const Model model = formula_model(data, options_for(kind, recipe, 2));
        check_gradient(model, data, 20);
        const std::vector<double> full = differentiate(model, data).gradient;
        const double scale = max_difference(full, std::vector<double>(full.size()));
        CHECK(max_difference(differentiate(model, data, Precision::single).gradient, full) <
              2e-3 * scale);
      }
    }
  }
}

TEST_CASE("items that cross the circuit together have the gradients that they have alone") {
  const DataSet data = spots(11, {"0", "1", "2"}, {GENERATE(2, 8)});
  const ModelKind kind = GENERATE(ModelKind::vqc, ModelKind::vqc_su4);
  const Model model = formula_model(data, options_for(kind, Recipe::paper, 2));
  const auto classifier = family_of(kind).classifier(model, Precision::full);
  classifier->refresh();
  const auto sums_of = [&](const std::vector<std::size_t>& items) {
    const Loss loss = [&](std::size_t position, std::span<double> scores) {
      // Items without a slope leave gaps in a group.
      const std::size_t item = items[position];
      cross_entropy(scores, data.labels.class_of[item], item % 4 == 2 ? 0 : 1);
    };
    std::vector<double> sums(classifier->sum_count());
    classifier->differentiate({data, items}, loss, sums, serial_for);
    return sums;
  };
  std::vector<std::size_t> items;
  std::vector<double> expected(classifier->sum_count());
  for (std::size_t item = 0; item < item_count(data); ++item) {
    items.push_back(item);
    const std::vector<double> own = sums_of({item});
    std::transform(own.begin(), own.end(), expected.begin(), expected.begin(), std::plus<>());
  }
  CHECK(max_difference(sums_of(items), expected) < 1e-11);
}

TEST_CASE("measuring any run of wires sums the right squares") {
  Random random(1);
  for (const int qubits : {2, 7}) {
    std::vector<double> state(std::size_t{2} << qubits);
    std::generate(state.begin(), state.end(), [&] { return random.normal(); });
    for (int first = 0; first < qubits; ++first) {
      for (int count = 1; first + count <= qubits; ++count) {
        std::vector<double> expected(std::size_t{1} << count);
        for (std::size_t i = 0; i < state.size(); ++i) {
          expected[(i >> (qubits - first - count)) % expected.size()] += state[i] * state[i];
        }
        std::vector<double> found(expected.size(), NAN);
        measure<double>({qubits, first, count}, state, found);
        CHECK(max_difference(found, expected) < 1e-12);
      }
    }
  }
}

TEST_CASE("a linear VQC's constants give the host's scores") {
  check_constants<float>(ModelKind::vqc);
  check_constants<std::complex<float>>(ModelKind::vqc_su4);
  const Model model = untrained(spots(30, {"a", "b"}), {});
  CHECK_FAILS(linear_vqc<std::complex<float>>(model), "real blocks");
}

TEST_CASE("scores from shots are seeded, and approach the exact ones") {
  const DataSet data = spots(30, {"a", "b"});
  const Model model = trained(data, options_for(ModelKind::vqc, Recipe::demo, 1));
  const std::vector<double> exact = predict(model, data).scores;
  const std::vector<double> few = predict(model, data, {10, 1}).scores;
  CHECK(few == predict(model, data, {10, 1}, backward_for).scores);
  CHECK(few != predict(model, data, {10, 2}).scores);
  CHECK(max_difference(few, exact) > 0.05);
  CHECK(max_difference(predict(model, data, {40'000, 1}).scores, exact) < 0.01);
  const Model other = untrained(data, options_for(ModelKind::vqc_nonlinear, Recipe::standard, 1));
  CHECK_FAILS(predict(other, data, {10, 1}), "needs a vqc or vqc-su4");
}

TEST_CASE("the demo's recipe takes two classes and the SO(4) model") {
  CHECK_FAILS(Trainer(spots(30, {"a", "b", "c"}), options_for(ModelKind::vqc, Recipe::demo, 4)),
              "two classes");
  CHECK_FAILS(check(options_for(ModelKind::vqc_su4, Recipe::demo, 4)), "vqc model only");
}
