#include "learn/default_preparation.hpp"

#include <algorithm>
#include <cmath>

#include "base/product.hpp"

namespace qixel {
namespace {

/// Rows that all have length 1 are states, and stay as they are.
bool holds_features(const DataSet& data) {
  return std::holds_alternative<Vectors>(data.items) && !data.encoding &&
         std::any_of(data.norms.begin(), data.norms.end(),
                     [](double norm) { return std::abs(norm - 1) > 1e-3; });
}

struct Scatter {
  double likeness = 0;    ///< The mean overlap of two states.
  double separation = 0;  ///< The variance of their class means.
};

Scatter scatter_of(const DataSet& sample) {
  const std::size_t size = state_size(sample);
  const std::vector<std::uint32_t>& labels = sample.labels.class_of;
  const double share = 1.0 / static_cast<double>(labels.size());
  StateReader<double> reader(sample);
  std::vector<double> state(size);
  std::vector<double> mean(size);
  double class_likeness = 0;
  for (std::uint32_t label = 0; label < sample.labels.classes.size(); ++label) {
    std::vector<double> sum(size);
    double count = 0;
    for (std::size_t item = 0; item < labels.size(); ++item) {
      if (labels[item] == label) {
        reader.read(item, state);
        for (std::size_t i = 0; i < size; ++i) {
          sum[i] += state[i];
          mean[i] += share * state[i];
        }
        ++count;
      }
    }
    class_likeness += share * dot(sum.data(), sum.data(), size) / std::max(count, 1.0);
  }
  const double likeness = dot(mean.data(), mean.data(), size);
  return {likeness, class_likeness - likeness};
}

/// Whether it makes the pictures clearly more alike, as it does for handwriting, but not their
/// classes, as it would where those are slants or places.
bool deskewing_helps(const DataSet& data, std::span<const std::size_t> training) {
  constexpr double kClearly = 1.14;  // Digits gain 1.18, and garments 1.10.
  constexpr double kKeptSeparation = 0.9;
  DataSet sample = subset(data, spread_items(training, 512));
  const Scatter before = scatter_of(sample);
  apply_preparation({.deskew = true}, sample);
  const Scatter after = scatter_of(sample);
  return after.likeness > kClearly * before.likeness &&
         after.separation > kKeptSeparation * before.separation;
}

}  // namespace

bool may_take_components(const TrainOptions& options) noexcept {
  return (options.device || options.shots) && options.components != 0 &&
         !options.centre.value_or(false);
}

PreparationOptions decide_preparation(const TrainOptions& options, DataSet& data,
                                      std::span<const std::size_t> training) {
  constexpr int kComponents = 63;       // With the constant they fill the six measured wires.
  PreparationOptions chosen = options;  // NOLINT(cppcoreguidelines-slicing)
  chosen.standardise = options.standardise.value_or(holds_features(data));
  const bool are_pictures = std::holds_alternative<Pictures>(data.items) && data.encoding;
  const bool are_rows = std::holds_alternative<Vectors>(data.items) && !data.encoding;
  if (may_take_components(options) && (are_pictures || are_rows)) {
    if (data.encoding) {
      data.encoding->kind = EncodingKind::amplitude;
      data.encoding->order = default_order(EncodingKind::amplitude);
    }
    if ((data.length > 0 ? data.length + 1 : state_size(data)) > kComponents + 1) {
      chosen.components = options.components.value_or(kComponents);
    }
  }
  if (are_pictures && data.encoding->kind == EncodingKind::amplitude &&
      options.recipe.value_or(Recipe::standard) == Recipe::standard) {
    // Centring would magnify the noise in a blank patch.
    chosen.centre =
        options.centre.value_or(chosen.components.value_or(0) == 0 && patch_count(data) == 1);
    chosen.deskew = options.deskew ? *options.deskew : deskewing_helps(data, training);
  }
  return chosen;
}

}  // namespace qixel
