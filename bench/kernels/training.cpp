// Times the classifiers through the Trainer, as a user runs them.
#include <algorithm>
#include <cmath>

#include <qixel/learn.hpp>

#include "base/text.hpp"
#include "inputs.hpp"
#include "learn/family.hpp"
#include "works.hpp"
#include "yardstick.hpp"

namespace qixel::bench {
namespace {

void skip_to_training(Trainer& trainer) {
  while (trainer.progress().phase != Phase::train) {
    trainer.step();
  }
}

/// Takes the first step, and returns its states, labels, parameters, loss and gradient.
Members first_step(Trainer& trainer, const DataSet& data) {
  skip_to_training(trainer);
  const Model& model = trainer.model();
  std::vector<std::size_t> items(trainer.training_items().begin(), trainer.training_items().end());
  Random(model.settings.seed, kShuffleStream).shuffle(items);
  items.resize(model.settings.batch);
  const DataSet batch = subset(data, items);
  const std::size_t size = state_size(batch);
  std::vector<float> states(items.size() * size);
  StateReader<float> reader(batch);
  for (std::size_t i = 0; i < items.size(); ++i) {
    reader.read(i, std::span(states).subspan(i * size, size));
  }

  Members arrays{{"states", copy_array(states, {items.size(), size})},
                 {"labels", copy_array(batch.labels.class_of)}};
  for (const Parameter& parameter : model.parameters) {
    arrays[parameter.name] = copy_array(parameter.values, parameter.shape);
  }
  trainer.step();
  std::vector<double> gradient = trainer.model().training.mean;
  for (double& slope : gradient) {
    slope *= 10;  // After one step, Adam's first moment is a tenth of the gradient.
  }
  arrays["gradient"] = copy_array(gradient);
  arrays["loss"] = scalar_array(trainer.progress().loss);
  return arrays;
}

/// Whole steps at depth 4: encoding the pixels, the forward and adjoint passes, and Adam.
Timing train(ModelKind kind, int qubits, int batch, double goal) {
  const bool demo = kind == ModelKind::vqc;
  ReadOptions reading;
  reading.side = 1 << (qubits / 2);
  if (qubits % 2 == 0) {
    reading.kind = EncodingKind::amplitude;
  }
  reading.limit = 8 * batch + 512;
  if (demo) {
    reading.classes = {"0", "1"};
  }
  const DataSet data = digits(reading);
  TrainOptions options;
  options.model = kind;
  options.recipe = demo ? Recipe::demo : Recipe::paper;
  options.batch = batch;
  options.epochs = 100'000;
  options.validation = 0.02;
  Trainer trainer(data, options);
  Members arrays = first_step(trainer, data);

  // Small batches are timed 128 samples at a time. A run that meets the end of an epoch, where
  // the last batch may be short, is not counted.
  const std::size_t steps = qubits <= 11 ? 128 / batch : 1;
  const std::size_t samples = steps * batch;
  double best = INFINITY;
  for (double total = 0; total < 0.4 || std::isinf(best);) {
    skip_to_training(trainer);
    bool whole = true;
    const double seconds = time_of([&] {
      for (std::size_t step = 0; step < steps && whole; ++step) {
        trainer.step();
        whole = trainer.progress().phase == Phase::train;
      }
    });
    best = whole ? std::min(best, seconds) : best;
    total += seconds;
  }
  return {.work = formatted("train {}, {} qubits, batch {}", demo ? "the demo" : "SU(4)", qubits,
                            batch),
          .seconds = best / samples,
          .size = relative_size(qubits, 4 * (qubits - 1)),
          .goal = goal,
          .arrays = std::move(arrays)};
}

}  // namespace

std::vector<Timing> time_training(double y) {
  // An adjoint gradient is four passes, and a complex multiply-add is four real ones.
  constexpr double kComplexArithmetic = 4 * 4;
  const Timing usual = train(ModelKind::vqc, 11, 128, 4.5);
  const double wide_goal = kWideAllowance * usual.seconds / y;
  return {usual,
          train(ModelKind::vqc, 11, 8, 8),
          train(ModelKind::vqc, 11, 1, 8),
          train(ModelKind::vqc, 6, 128, 0),
          train(ModelKind::vqc, 8, 128, 0),
          train(ModelKind::vqc, 13, 128, wide_goal),
          train(ModelKind::vqc, 17, 8, wide_goal),
          train(ModelKind::vqc_su4, 11, 128, 1.3 * kComplexArithmetic)};
}

std::vector<Timing> time_svm(const std::string& folder) {
  const DataSet data = read_pictures(folder + "/train");
  const DataSet test = read_pictures(folder + "/test");
  TrainOptions options;
  options.model = ModelKind::svm;
  options.copies = 4;
  options.penalty = 10;
  // Something is always held out. This makes it one picture of each class.
  options.validation = static_cast<double>(data.labels.classes.size()) / item_count(data);

  std::optional<Trainer> trainer;
  const double seconds = time_of([&] {
    for (trainer.emplace(data, options); trainer->step();) {
    }
  });
  const auto pixels_of = [](const DataSet& set) {
    return copy_array(std::get<Pictures>(set.items).pixels, {item_count(set), 32, 32});
  };
  const DataSet fitted = subset(data, trainer->training_items());
  const Shape scores{item_count(test), data.labels.classes.size()};
  return {{.work = "SVM",
           .seconds = seconds,
           .arrays = {{"pixels", pixels_of(fitted)},
                      {"labels", copy_array(fitted.labels.class_of)},
                      {"test_pixels", pixels_of(test)},
                      {"scores", copy_array(predict(trainer->model(), test).scores, scores)}}}};
}

}  // namespace qixel::bench
