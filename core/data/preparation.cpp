#include <algorithm>
#include <cmath>

#include <qixel/image.hpp>
#include <qixel/preparation.hpp>

#include "base/text.hpp"

namespace qixel {
namespace {

// Subtracting the whole mean would leave no sign to tell a picture from its opposite.
constexpr double kCentredShare = 0.8;
// The mean of more pictures than this is no better.
constexpr std::size_t kMostForCentre = 8192;

bool is_table(const DataSet& data) {
  return std::holds_alternative<Vectors>(data.items) && !data.encoding;
}

std::size_t feature_count(const DataSet& data) {
  return data.length > 0 ? data.length : state_size(data);
}

double feature(const DataSet& data, std::size_t item, std::size_t column) {
  const double norm = data.norms.empty() ? 1 : data.norms[item];
  return norm * std::get<Vectors>(data.items).amplitudes[item * state_size(data) + column];
}

void learn_scaling(const DataSet& data, std::span<const std::size_t> items, Preparation& learnt) {
  const std::size_t length = feature_count(data);
  const auto count = static_cast<double>(items.size());
  std::vector<double> means(length);
  std::vector<double> scales(length);
  for (const std::size_t item : items) {
    for (std::size_t i = 0; i < length; ++i) {
      means[i] += feature(data, item, i) / count;
    }
  }
  for (const std::size_t item : items) {
    for (std::size_t i = 0; i < length; ++i) {
      scales[i] += std::pow(feature(data, item, i) - means[i], 2) / count;
    }
  }
  for (std::size_t i = 0; i < length; ++i) {
    // A constant column varies only by the rounding of its row's normalisation.
    const double deviation = std::sqrt(scales[i]);
    scales[i] = deviation > 1e-12 * std::abs(means[i]) ? deviation : 1;
  }
  learnt.feature_means = std::move(means);
  learnt.feature_scales = std::move(scales);
  // Twice as long as a typical row, which keeps probabilities nearly linear in the features.
  learnt.constant = 2 * std::sqrt(static_cast<double>(length));
}

void learn_centre(const DataSet& data, std::span<const std::size_t> items, Preparation& learnt) {
  const std::size_t count = std::min(items.size(), kMostForCentre);
  std::vector<std::size_t> spread(count);
  for (std::size_t i = 0; i < count; ++i) {
    spread[i] = items[std::uint64_t{1} * i * items.size() / count];
  }
  DataSet sample = subset(data, spread);
  apply_preparation(learnt, sample);
  StateReader<double> reader(sample);
  std::vector<double> state(state_size(sample));
  learnt.centre.resize(state.size());
  for (std::size_t item = 0; item < count; ++item) {
    reader.read(item, state);
    for (std::size_t i = 0; i < state.size(); ++i) {
      learnt.centre[i] += state[i] * (kCentredShare / static_cast<double>(count));
    }
  }
}

void standardise(const Preparation& preparation, DataSet& data) {
  const std::size_t length = preparation.feature_means.size();
  if (feature_count(data) != length) {
    fail("the training rows had {}, but these have {}", count_of(length, "feature"),
         feature_count(data));
  }
  std::vector<double> rows;
  for (std::size_t item = 0, count = item_count(data); item < count; ++item) {
    for (std::size_t i = 0; i < length; ++i) {
      rows.push_back((feature(data, item, i) - preparation.feature_means[i]) /
                     preparation.feature_scales[i]);
    }
    rows.push_back(preparation.constant);
  }
  DataSet scaled = vector_set(rows, length + 1);
  data.items = std::move(scaled.items);
  data.norms = std::move(scaled.norms);
  data.length = length;
}

}  // namespace

Preparation learn_preparation(const DataSet& data, std::span<const std::size_t> items,
                              const PreparationOptions& options) {
  const bool scales = options.standardise.value_or(false);
  const bool centres = options.centre.value_or(false);
  Preparation learnt{.deskew = options.deskew.value_or(false)};
  if (scales && !is_table(data)) {
    fail("standardise applies to tables and vectors, not to pictures or circuits");
  }
  if ((centres || learnt.deskew) && !std::holds_alternative<Pictures>(data.items)) {
    fail("{} applies to pictures, not to states or circuits", centres ? "centre" : "deskew");
  }
  if (scales) {
    learn_scaling(data, items, learnt);
  }
  if (centres) {
    learn_centre(data, items, learnt);
  }
  return learnt;
}

void apply_preparation(const Preparation& preparation, DataSet& data) {
  if (data.preparation == preparation) {
    return;
  }
  if (data.preparation != Preparation{}) {
    fail("these states were {} on other terms than are needed here; give the original data",
         describe(data.preparation));
  }
  auto* pictures = std::get_if<Pictures>(&data.items);
  const bool scales = !preparation.feature_means.empty();
  if (scales ? !is_table(data) : pictures == nullptr) {
    fail("the items must first be {}, which takes the original {}", describe(preparation),
         scales ? "rows of features" : "pictures");
  }
  if (!preparation.centre.empty() && preparation.centre.size() != state_size(data)) {
    fail("the pictures differ in size from those that the centring was learnt on");
  }
  if (scales) {
    standardise(preparation, data);
  } else if (preparation.deskew && data.encoding) {
    const std::size_t size = picture_size(*data.encoding);
    for (std::size_t start = 0; start < pictures->pixels.size(); start += size) {
      deskew(data.encoding->side, data.encoding->channels,
             std::span(pictures->pixels).subspan(start, size));
    }
  }
  data.preparation = preparation;
}

std::string describe(const Preparation& preparation) {
  if (!preparation.feature_means.empty()) {
    return "standardised";
  }
  if (preparation.centre.empty()) {
    return preparation.deskew ? "deskewed" : "";
  }
  return preparation.deskew ? "deskewed and centred" : "centred";
}

}  // namespace qixel
