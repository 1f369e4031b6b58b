#include "learn/svm/svm.hpp"

#include <set>

#include "learn/svm/fidelity_kernel.hpp"
#include "learn/svm/sparsity_order.hpp"
#include "states.hpp"

using namespace qixel;
using namespace qixel::testing;

namespace {

TrainOptions svm() {
  TrainOptions options;
  options.model = ModelKind::svm;
  return options;
}

/// Spots of which some have the wrong label, so that some weights reach their bound.
DataSet mislabelled(std::size_t count, const std::vector<std::string>& classes) {
  DataSet data = spots(count, classes);
  for (std::size_t item = 0; item < count; item += 11) {
    data.labels.class_of[item] = (data.labels.class_of[item] + 1) % classes.size();
  }
  return data;
}

/// The gap between the primal and dual objectives of one class, for each support vector. It is
/// zero at the optimum and nowhere else, whatever the solver believes.
double duality_gap(const Model& model, const DataSet& training, std::size_t k) {
  const std::size_t classes = model.classes.size();
  const std::vector<double> at_support = predict(model, model.support_vectors).scores;
  double total = 0;
  double multipliers = 0;
  double norm = 0;
  int support = 0;
  for (std::size_t i = k; i < at_support.size(); i += classes) {
    const double weight = model.parameters[kSvmWeights].values[i];
    REQUIRE(std::abs(weight) <= model.settings.penalty);
    support += weight != 0 ? 1 : 0;
    total += weight;
    multipliers += std::abs(weight);
    norm += weight * (at_support[i] - model.parameters[kSvmBias].values[k]);
  }
  CHECK(std::abs(total) < 1e-5 * multipliers);
  const std::vector<double> scores = predict(model, training).scores;
  double primal = norm / 2;
  for (std::size_t item = 0; item < item_count(training); ++item) {
    const double label = training.labels.class_of[item] == k ? 1 : -1;
    primal += model.settings.penalty * std::max(0.0, 1 - label * scores[item * classes + k]);
  }
  return (primal - (multipliers - norm / 2)) / support;
}

void check_run(const DataSet& data, const TrainOptions& options) {
  Trainer trainer(data, options);
  finish(trainer);
  const DataSet training = subset(data, trainer.training_items());
  for (std::size_t k = 0; k < data.labels.classes.size(); ++k) {
    // The solver's tolerance of 0.001 enters the primal multiplied by the penalty.
    CHECK(std::abs(duality_gap(trainer.model(), training, k)) <
          1e-3 * trainer.model().settings.penalty);
  }
}

/// At once, and in rounds for want of room for the kernel matrix.
void check_optimal(const DataSet& data, TrainOptions options) {
  check_run(data, options);
  options.memory = 3e-6 * item_count(data) * item_count(data);
  check_run(data, options);
}

}  // namespace

TEST_CASE("SVM scores are sums of fidelities, over patches and copies") {
  const DataSet data = spots(30, {"a", "b", "c"}, {8, GENERATE(1, 3), {}, GENERATE(1, 4, 16)});
  TrainOptions options = svm();
  options.copies = GENERATE(1, 3);
  const Model model = trained(data, options);
  const std::size_t size = std::size_t{1} << model.qubits;
  const std::vector<double> state = state_of(data, 7);
  std::vector<double> expected = model.parameters[kSvmBias].values;
  for (std::size_t i = 0; i < item_count(model.support_vectors); ++i) {
    const std::vector<double> other = state_of(model.support_vectors, i);
    double kernel = 1;
    for (std::size_t first = 0; first < state.size(); first += size) {
      const double* patch = &state[first];
      kernel *= std::pow(std::inner_product(patch, patch + size, &other[first], 0.0),
                         2 * model.settings.copies);
    }
    for (std::size_t k = 0; k < 3; ++k) {
      expected[k] += model.parameters[kSvmWeights].values[3 * i + k] * kernel;
    }
  }
  const std::vector<double> scores = predict(model, data).scores;
  CHECK(max_difference(std::span(scores).subspan(3 * 7, 3), expected) < 1e-3);
}

TEST_CASE("the kernel keeps its digits on large pictures") {
  const Encoding encoding{256};
  Pictures pictures{std::vector<std::uint8_t>(picture_size(encoding), 100)};
  pictures.pixels.resize(2 * picture_size(encoding), 200);
  const DataSet data{pictures, encoding, {}, {}};
  const std::array<std::size_t, 2> items{0, 1};
  Model model;
  model.settings.copies = 1;
  model.encoding = encoding;
  model.qubits = qubit_count(encoding);
  const double between = std::pow(std::cos(pixel_angle(100.0 / 255)), 2);
  on_every_simd_target([&] {
    FidelityKernel kernel(model);
    kernel.set_rows(data, {items.begin(), items.end()});
    REQUIRE_FALSE(kernel.read_rows(serial_for));
    std::vector<float> gram(4);
    kernel.fill_gram({gram.data(), 2, 2}, 0, serial_for);
    CHECK(max_difference(gram, std::vector{1.0, between, between, 1.0}) < 5e-5);
  });
}

TEST_CASE("the kernel skips only what is black, on every SIMD target") {
  const Encoding encoding{GENERATE(2, 16, 64)};  // From part of a mask word to several passes.
  Random random(4);
  Pictures pictures{std::vector<std::uint8_t>(150 * picture_size(encoding))};
  for (int spot = 0; spot < 1500; ++spot) {
    pictures.pixels[random.below(pictures.pixels.size())] = random.below(256);
  }
  const DataSet data{pictures, encoding, {}, {}};
  std::vector<std::size_t> items(150);
  std::iota(items.begin(), items.end(), 0);
  sort_by_sparsity(data, items);
  REQUIRE(std::set(items.begin(), items.end()).size() == 150);
  std::vector<std::vector<double>> states;
  std::transform(items.begin(), items.end(), std::back_inserter(states),
                 [&](std::size_t item) { return state_of(data, item); });
  constexpr std::size_t kStride = 11;  // A sample that meets every row and column.
  std::vector<double> expected;
  for (std::size_t i = 0; i < 150 * 150; i += kStride) {
    const std::vector<double>& row = states[i / 150];
    expected.push_back(
        std::pow(std::inner_product(row.begin(), row.end(), states[i % 150].begin(), 0.0), 4));
  }
  Model model;
  model.settings.copies = 2;
  model.encoding = encoding;
  model.qubits = qubit_count(encoding);
  on_every_simd_target([&] {
    FidelityKernel kernel(model);
    kernel.set_rows(data, {items.begin(), items.end()});
    REQUIRE_FALSE(kernel.read_rows(serial_for));
    std::vector<float> gram(150 * 150);
    REQUIRE(kernel.fill_gram({gram.data(), 150, 150}, 0, serial_for) == 150);
    std::vector<float> sample;
    for (std::size_t i = 0; i < gram.size(); i += kStride) {
      sample.push_back(gram[i]);
    }
    CHECK(max_difference(sample, expected) < 2e-6);
  });
}

TEST_CASE("the SVM reaches its optimum on every SIMD target") {
  on_every_simd_target([] { check_optimal(mislabelled(1300, {"a", "b", "c"}), svm()); });
}

TEST_CASE("the SVM reaches its optimum with two classes, and by the paper's recipe") {
  TrainOptions options = svm();
  options.recipe = GENERATE(Recipe::standard, Recipe::paper);
  check_optimal(mislabelled(4000, {"a", "b"}), options);
}

TEST_CASE("the SVM reaches its optimum when memory holds only part of the support") {
  DataSet data = spots(2500, {"a", "b"});
  Random(1).shuffle(data.labels.class_of);
  TrainOptions options = svm();
  options.memory = 6;
  check_run(data, options);
}

TEST_CASE("the SVM copes with equal pictures and with a class that it meets late") {
  DataSet data = spots(3500, {"a", "b", "c"});
  for (std::size_t item = 6; item < 3500; ++item) {
    data.labels.class_of[item] %= 2;
  }
  if (GENERATE(false, true)) {
    std::vector<std::uint8_t>& pixels = std::get<Pictures>(data.items).pixels;
    std::fill(pixels.begin(), pixels.end(), 0);
  }
  check_optimal(data, svm());
}

TEST_CASE("the SVM learns pictures and circuits, and keeps only its support") {
  check_learns(spots(1500, {"a", "b", "c"}, {4, GENERATE(1, 3)}), svm());
  check_learns(noisy_circuits(90), svm());
  const Model model = trained(spots(600, {"a", "b"}), svm());
  CHECK(std::holds_alternative<Pictures>(model.support_vectors.items));
  CHECK(item_count(model.support_vectors) < 100);
}

TEST_CASE("the SVM's progress never falls") {
  TrainOptions options = svm();
  options.memory = GENERATE(40, 400);
  Trainer trainer(mislabelled(4000, {"a", "b", "c"}), options);
  for (double before = 0; trainer.step(); before = trainer.progress().fraction) {
    CHECK(trainer.progress().fraction >= before - 1e-12);
  }
}

TEST_CASE("the SVM takes fewer copies of patches, and refuses what it cannot do") {
  const DataSet data = spots(3000, {"a", "b"}, {16});
  TrainOptions options = svm();
  CHECK(Trainer(data, options).model().settings.copies == 4);
  options.patches = 16;
  CHECK(Trainer(data, options).model().settings.copies == 1);
  options.memory = 8;
  CHECK_FAILS(Trainer(data, options), "training items would fit");
  options.penalty = 1e9;
  CHECK_FAILS(Trainer(data, options), "penalty must be from");
  options.penalty.reset();
  options.recipe = Recipe::demo;
  CHECK_FAILS(Trainer(data, options), "vqc model only");
}

TEST_CASE("an SVM that works in rounds goes on from its saved state to the same model", "[slow]") {
  const DataSet data = mislabelled(2500, {"a", "b", "c"});
  TrainOptions options = svm();
  options.memory = 6;
  Trainer whole(data, options);
  std::vector<std::vector<float>> states;
  while (whole.step() && whole.progress().phase == Phase::fit) {
    states.push_back(whole.fit_state());
  }
  for (const std::size_t step : {states.size() / 3, states.size() / 2, states.size() - 3}) {
    Trainer trainer(data, options);
    trainer.restore_fit(states[step]);
    std::size_t steps = 0;
    for (; trainer.progress().phase == Phase::fit; ++steps) {
      trainer.step();
    }
    CHECK(steps < states.size() - step / 2);
    CHECK(trainer.model().parameters == whole.model().parameters);
  }
  states[0].pop_back();
  CHECK_FAILS(Trainer(data, options).restore_fit(states[0]), "does not fit");
}
