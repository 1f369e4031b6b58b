// Toy data, and checks that every kind of model must pass.
#pragma once

#include <numeric>

#include "learn/family.hpp"
#include "learn/metrics.hpp"
#include "support/testing.hpp"

namespace qixel::testing {

/// Noisy pictures whose class is the place of a bright pixel. Item i has class i % classes.
inline DataSet spots(std::size_t count, std::vector<std::string> classes, Encoding encoding = {4}) {
  Random random(count);
  const std::size_t size = picture_size(encoding);
  Pictures pictures;
  Labels labels{std::move(classes), {}};
  for (std::size_t item = 0; item < count; ++item) {
    const auto label = static_cast<std::uint32_t>(item % labels.classes.size());
    labels.class_of.push_back(label);
    for (std::size_t i = 0; i < size; ++i) {
      pictures.pixels.push_back(i == (5 * label + 1) % size ? 255 : random.below(40));
    }
  }
  return {pictures, encoding, labels, {}};
}

inline void finish(Trainer& trainer, const ParallelFor& parallel_for = serial_for) {
  while (trainer.step(parallel_for)) {
  }
}

inline Model trained(const DataSet& data, const TrainOptions& options,
                     const ParallelFor& parallel_for = serial_for) {
  Trainer trainer(data, options);
  finish(trainer, parallel_for);
  return trainer.model();
}

/// A model with its starting parameters.
inline Model untrained(const DataSet& data, const TrainOptions& options) {
  Trainer trainer(data, options);
  while (trainer.progress().phase == Phase::fit) {
    trainer.step();
  }
  return trainer.model();
}

/// Stands for threads that finish in another order.
inline void backward_for(std::size_t count, const std::function<void(std::size_t)>& task) {
  while (count-- > 0) {
    task(count);
  }
}

struct Differentiated {
  double loss = 0;
  std::vector<double> scores;
  std::vector<double> gradient;
};

/// The mean loss over all of `data`, with its gradient.
inline Differentiated differentiate(const Model& model, const DataSet& data,
                                    Precision precision = Precision::full) {
  std::vector<std::size_t> items(item_count(data));
  std::iota(items.begin(), items.end(), 0);
  const auto classifier = family_of(model.settings.kind).classifier(model, precision);
  classifier->refresh();
  Differentiated result;
  result.scores.resize(items.size() * model.classes.size());
  const double weight = 1.0 / items.size();
  const Loss loss = [&](std::size_t item, std::span<double> scores) {
    std::copy(scores.begin(), scores.end(), &result.scores[item * scores.size()]);
    result.loss += weight * cross_entropy(scores, data.labels.class_of[item], weight);
  };
  std::vector<double> sums(classifier->sum_count());
  classifier->differentiate({data, items}, loss, sums, serial_for);
  const std::span<const double> gradient = classifier->gradient_of(sums);
  result.gradient.assign(gradient.begin(), gradient.end());
  return result;
}

/// Compares the gradient with central differences, at about `samples` values of each array.
inline void check_gradient(Model model, const DataSet& data, std::size_t samples = 40) {
  constexpr double kStep = 1e-6;
  const std::vector<double> gradient = differentiate(model, data).gradient;
  std::size_t first = 0;
  for (Parameter& parameter : model.parameters) {
    std::vector<double> expected;
    std::vector<double> found;
    const std::size_t stride = (parameter.values.size() / samples) | 1;
    for (std::size_t i = 0; i < parameter.values.size(); i += stride) {
      const double value = parameter.values[i];
      parameter.values[i] = value + kStep;
      const double above = differentiate(model, data).loss;
      parameter.values[i] = value - kStep;
      expected.push_back((above - differentiate(model, data).loss) / (2 * kStep));
      parameter.values[i] = value;
      found.push_back(gradient[first + i]);
    }
    const double scale = max_difference(expected, std::vector<double>(expected.size()));
    INFO("parameter " << parameter.name);
    CHECK(scale > 0);
    CHECK(max_difference(found, expected) <= 1e-5 * scale + 1e-8);
    first += parameter.values.size();
  }
}

}  // namespace qixel::testing
