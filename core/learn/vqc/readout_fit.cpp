#include "learn/vqc/readout_fit.hpp"

#include <cmath>
#include <numeric>

#include <qixel/learn/hardware.hpp>

#include "base/product.hpp"
#include "base/text.hpp"
#include "learn/adam.hpp"
#include "learn/metrics.hpp"
#include "learn/vqc/ansatz.hpp"

namespace qixel {
namespace {

Readout readout_of(const Model& model) {
  const auto taken = [](auto vqc) { return Readout{std::move(vqc.weights), std::move(vqc.bias)}; };
  return vqc_plan(model).complex ? taken(linear_vqc<std::complex<double>>(model))
                                 : taken(linear_vqc<double>(model));
}

std::vector<double> frequencies_of(const Model& model, std::span<const double> counts) {
  const std::size_t outcomes = outcome_count(model);
  if (counts.empty() || counts.size() % outcomes != 0) {
    fail("the model needs {} counts for each item", outcomes);
  }
  std::vector<double> frequencies(counts.begin(), counts.end());
  for (auto row = frequencies.begin(); row != frequencies.end(); row += outcomes) {
    const double total = std::reduce(row, row + outcomes);
    if (!std::isnormal(total) || *std::min_element(row, row + outcomes) < 0) {
      fail("item {} has no counts, or a negative one", (row - frequencies.begin()) / outcomes);
    }
    std::transform(row, row + outcomes, row, [total](double count) { return count / total; });
  }
  return frequencies;
}

/// Frequencies less their mean, in units of their typical spread.
struct Standardised {
  Standardised(std::span<const double> frequencies, std::size_t outcomes)
      : mean(outcomes), rows(frequencies.begin(), frequencies.end()) {
    const std::size_t items = rows.size() / outcomes;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      mean[i % outcomes] += rows[i] / static_cast<double>(items);
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
      rows[i] -= mean[i % outcomes];
    }
    constexpr double kLeastSpread = 1e-9;
    spread =
        kLeastSpread + std::sqrt(dot(rows.data(), rows.data(), rows.size()) / std::ssize(rows));
    for (double& value : rows) {
      value /= spread;
    }
  }

  std::vector<double> mean;
  std::vector<double> rows;
  double spread;
};

}  // namespace

void read_out(const Readout& readout, std::span<const double> frequencies, Predictions& found) {
  const std::size_t classes = readout.bias.size();
  const std::size_t outcomes = readout.weights.size() / classes;
  for (; !frequencies.empty(); frequencies = frequencies.subspan(outcomes)) {
    for (std::size_t k = 0; k < classes; ++k) {
      found.scores.push_back(readout.bias[k] +
                             dot(&readout.weights[k * outcomes], frequencies.data(), outcomes));
    }
    found.class_of.push_back(winner(std::span(found.scores).last(classes)));
  }
}

Readout fit_readout(const Readout& start, std::span<const double> frequencies,
                    std::span<const std::uint32_t> labels, double ridge) {
  constexpr std::size_t kSteps = 1500;
  constexpr std::size_t kBatch = 256;
  constexpr double kRate = 0.05;
  constexpr double kBiasRidgeShare = 0.005;  // Drift mostly shifts all items alike.
  const std::size_t classes = start.bias.size();
  const std::size_t outcomes = start.weights.size() / classes;
  const std::size_t size = start.weights.size();
  const Standardised inputs(frequencies, outcomes);

  Predictions at_mean;
  read_out(start, inputs.mean, at_mean);

  // The change of each weight, then of each bias, then of the old scores' scale.
  std::array parameters{Parameter{"", {}, std::vector<double>(size + classes + 1)}};
  std::vector<double>& values = parameters[0].values;
  TrainingState adam;
  adam.mean = adam.mean_square = values;
  std::vector<double> gradient(values.size());
  std::vector<double> weights(size);
  std::vector<double> bias(classes);
  const auto join_weights = [&] {
    for (std::size_t k = 0; k < classes; ++k) {
      bias[k] = values[size + k] + (1 + values.back()) * at_mean.scores[k];
    }
    for (std::size_t i = 0; i < size; ++i) {
      weights[i] = values[i] + (1 + values.back()) * inputs.spread * start.weights[i];
    }
  };
  std::vector<double> batch(kBatch * outcomes);
  std::array<std::uint32_t, kBatch> truth{};
  Random random(0);
  for (std::size_t step = 0; step < kSteps; ++step) {
    for (std::size_t i = 0; i < kBatch; ++i) {
      const std::size_t item = random.below(labels.size());
      std::copy_n(&inputs.rows[item * outcomes], outcomes, &batch[i * outcomes]);
      truth[i] = labels[item];
    }
    join_weights();
    std::vector<double> slopes =
        product<double>({batch.data(), kBatch, outcomes},
                        Matrix<const double>{weights.data(), classes, outcomes}.transposed());
    std::fill(gradient.begin(), gradient.end(), 0);
    for (std::size_t i = 0; i < kBatch; ++i) {
      const std::span scores = std::span(slopes).subspan(i * classes, classes);
      std::transform(scores.begin(), scores.end(), bias.begin(), scores.begin(), std::plus());
      cross_entropy(scores, truth[i], 1.0 / kBatch);
      std::transform(scores.begin(), scores.end(), &gradient[size], &gradient[size], std::plus());
    }
    multiply<double>(Matrix<const double>{slopes.data(), kBatch, classes}.transposed(),
                     {batch.data(), kBatch, outcomes}, {gradient.data(), classes, outcomes});
    gradient.back() = inputs.spread * dot(gradient.data(), start.weights.data(), size) +
                      dot(&gradient[size], at_mean.scores.data(), classes);
    for (std::size_t i = 0; i + 1 < values.size(); ++i) {
      gradient[i] += (i < size ? 1 : kBiasRidgeShare) * ridge / std::ssize(labels) * values[i];
    }
    adam_step(parameters, adam, gradient, kRate * cosine_schedule(step, kSteps), 0);
  }

  join_weights();
  Readout fitted{weights, bias};
  for (std::size_t i = 0; i < size; ++i) {
    fitted.weights[i] /= inputs.spread;
    fitted.bias[i / outcomes] -= fitted.weights[i] * inputs.mean[i % outcomes];
  }
  return fitted;
}

Predictions predict_from_counts(const Model& model, std::span<const double> counts) {
  const std::vector<double> frequencies = frequencies_of(model, counts);
  Predictions found;
  read_out(readout_of(model), frequencies, found);
  return found;
}

void refit_readout(Model& model, std::span<const double> counts, const Labels& labels) {
  constexpr double kRidge = 1000;
  const std::vector<double> frequencies = frequencies_of(model, counts);
  const std::vector<std::uint32_t> truth = model_classes(model, labels);
  const VqcPlan plan = vqc_plan(model);
  if (!plan.affine) {
    fail("the demo's recipe has no readout to refit");
  }
  if (truth.size() * outcome_count(model) != counts.size()) {
    fail("there are counts of {} but {}", count_of(counts.size() / outcome_count(model), "item"),
         count_of(truth.size(), "label"));
  }
  for (std::uint32_t k = 0; k < model.classes.size(); ++k) {
    if (std::find(truth.begin(), truth.end(), k) == truth.end()) {
      fail("no item has the label {}, so a refitted model would never answer it",
           excerpt(model.classes[k]));
    }
  }
  const Readout fitted = fit_readout(readout_of(model), frequencies, truth, kRidge);
  const auto stored = std::span(model.parameters).last(2);
  std::transform(fitted.weights.begin(), fitted.weights.end(), stored[0].values.begin(),
                 [&](double weight) { return weight / plan.scale; });
  // A centred model shifts its bias by what the weights give for its mean state.
  const Readout shifted = readout_of(model);
  for (std::size_t k = 0; k < fitted.bias.size(); ++k) {
    stored[1].values[k] += (fitted.bias[k] - shifted.bias[k]) / plan.scale;
  }
}

}  // namespace qixel
