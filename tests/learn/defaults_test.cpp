// What the default recipe chooses for a set, and that it pays.
#include <qixel/model_file.hpp>

#include "learn/batch_sums.hpp"
#include "learning.hpp"

using namespace qixel;
using namespace qixel::testing;

namespace {

/// Rows of two features, in three blobs that lie far apart.
DataSet blobs(std::size_t count) {
  Random random(count);
  std::vector<double> rows;
  for (std::size_t i = 0; i < 2 * count; ++i) {
    rows.push_back(random.normal() + (i % 2 == i / 2 % 3 ? 6 : 0));
  }
  DataSet data = vector_set(rows, 2);
  data.labels = spots(count, {"a", "b", "c"}).labels;
  return data;
}

/// 8x8 pictures of noise, in which every third pixel is lighter. The class says which third.
DataSet faint_patterns(std::size_t count) {
  Random random(count);
  DataSet data = spots(count, {"a", "b", "c"}, {8});
  std::vector<std::uint8_t>& pixels = std::get<Pictures>(data.items).pixels;
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    pixels[i] = random.below(190) + (i % 64 % 3 == i / 64 % 3 ? 45 : 0);
  }
  return data;
}

/// Strokes of 16x16 amplitudes, at random slants about random places unless those are the class.
DataSet strokes(bool place_is_class) {
  Random random(1);
  DataSet data = spots(60, {"a", "b"}, {16, 1, PixelOrder::rows, 1, EncodingKind::amplitude});
  std::vector<std::uint8_t>& pixels = std::get<Pictures>(data.items).pixels;
  std::fill(pixels.begin(), pixels.end(), 0);
  for (std::size_t item = 0; item < 60; ++item) {
    const double slant = 0.8 * (random.uniform() - 0.5);
    const double place = 5 + 5 * (place_is_class ? item % 2 : random.uniform());
    const int reach = place_is_class || item % 2 == 0 ? 6 : 2;
    for (int row = 8 - reach; row < 8 + reach; ++row) {
      std::fill_n(&pixels[item * 256 + row * 16 + std::lround(place + slant * (row - 8))], 2, 255);
    }
  }
  return data;
}

double accuracy(const Model& model, const DataSet& data) {
  return evaluate(model, predict(model, data), data.labels).accuracy;
}

TrainOptions defaults_of(ModelKind kind) {
  TrainOptions options;
  options.model = kind;
  return options;
}

constexpr std::array kKinds{ModelKind::vqc, ModelKind::vqc_su4, ModelKind::vqc_nonlinear,
                            ModelKind::svm, ModelKind::mps,     ModelKind::mpo};

}  // namespace

TEST_CASE("a small set gets smaller batches and then more epochs, unless they are given") {
  const auto chosen = [](std::size_t count, const TrainOptions& options = {}) {
    const Settings settings = Trainer(spots(count, {"a", "b"}), options).model().settings;
    return std::pair(settings.epochs, settings.batch);
  };
  CHECK(chosen(100) == std::pair(134, 30));
  CHECK(chosen(5000) == std::pair(20, 64));
  CHECK(chosen(60'000) == std::pair(10, 64));
  TrainOptions options;
  options.epochs = 6;
  options.batch = 50;
  CHECK(chosen(100, options) == std::pair(6, 50));
}

TEST_CASE("from 30 noisy pictures, each model comes near the best rule", "[slow]") {
  // With equal noise everywhere, that is the nearest class mean.
  const DataSet train = faint_patterns(30);
  const DataSet test = faint_patterns(600);
  std::array<std::array<double, 64>, 3> means{};
  for (std::size_t i = 0; i < 30 * means[0].size(); ++i) {
    means[i / 64 % 3][i % 64] += std::get<Pictures>(train.items).pixels[i] / 10.0;
  }
  double best = 0;
  for (std::size_t item = 0; item < 600; ++item) {
    std::array<double, 3> nearness{};
    for (std::size_t i = 0; i < 3 * means[0].size(); ++i) {
      const double pixel = std::get<Pictures>(test.items).pixels[item * 64 + i % 64];
      nearness[i / 64] -= std::pow(pixel - means[i / 64][i % 64], 2);
    }
    best += winner(nearness) == item % 3 ? 1.0 / 600 : 0;
  }
  for (const ModelKind kind : kKinds) {
    TrainOptions options = defaults_of(kind);
    options.validation = 0;
    CAPTURE(name_of(kind));
    CHECK(accuracy(trained(train, options), test) > best - 0.1);
  }
}

TEST_CASE("each model trains on a set too small to hold any item out", "[slow]") {
  TrainOptions options = defaults_of(GENERATE(from_range(kKinds)));
  const DataSet data = blobs(4);
  Trainer trainer(data, options);
  finish(trainer);
  CHECK(trainer.validation().count == 0);
  CHECK(accuracy(model_from_members(to_members(trainer.model())), data) == 1);

  options.validation = 0;
  CHECK(Trainer(blobs(60), options).training_items().size() == 60);
  if (options.model != ModelKind::svm) {
    options.patience = 2;
    CHECK_FAILS(Trainer(data, options), "no best epoch");
  }
}

TEST_CASE("amplitudes are deskewed, unless that would erase the classes") {
  const Preparation upright = Trainer(strokes(false), TrainOptions{}).model().preparation;
  CHECK(describe(upright) == "deskewed and centred");
  CHECK(describe(Trainer(strokes(true), TrainOptions{}).model().preparation) == "centred");
}

TEST_CASE("sampling the easy items leaves the gradient's mean as it is") {
  const DataSet data = spots(24, {"a", "b"});
  const Model model = untrained(data, {});
  const std::vector<double> exact = differentiate(model, data).gradient;
  const auto classifier = family_of(ModelKind::vqc).classifier(model, Precision::full);
  std::vector<std::size_t> items(24);
  std::iota(items.begin(), items.end(), 0);
  constexpr int kSteps = 400;
  const double size = max_difference(exact, std::vector<double>(exact.size()));
  std::vector<double> mean(exact.size());
  for (std::uint64_t step = 0; step < kSteps; ++step) {
    classifier->refresh();
    std::vector<double> records;
    sum_runs(*classifier, {data, items}, {.batch_size = 24, .easy_error = 1, .step = step}, {},
             records, serial_for);
    const std::span<const double> gradient = add_up(*classifier, records, {}).gradient;
    for (std::size_t i = 0; i < mean.size(); ++i) {
      mean[i] += gradient[i] / kSteps;
    }
    if (step == 0) {
      CHECK(max_difference(std::vector(gradient.begin(), gradient.end()), exact) > 0.05 * size);
    }
  }
  CHECK(max_difference(mean, exact) < 0.05 * size);
}

TEST_CASE("a VQC measures as many wires as it is told, and six if its file does not say") {
  const DataSet data = spots(20, {"a", "b"}, {16});
  TrainOptions options;
  CHECK(untrained(data, options).parameters[1].shape[1] == 256);
  options.measured_wires = 6;
  const Model model = untrained(data, options);
  Members members = to_members(model);
  members.erase("measured_wires");
  CHECK(predict(model_from_members(members), data).scores == predict(model, data).scores);
}
