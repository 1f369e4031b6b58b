#include <algorithm>
#include <cmath>

#include <qixel/image.hpp>
#include <qixel/preparation.hpp>

#include "base/text.hpp"
#include "data/components.hpp"

namespace qixel {
namespace {

// Subtracting the whole mean would leave no sign to tell a picture from its opposite.
constexpr double kCentredShare = 0.8;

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

/// Evenly spaced items, with what has been learnt so far applied. More would teach little.
DataSet prepared_sample(const DataSet& data, std::span<const std::size_t> items,
                        const Preparation& learnt) {
  const std::size_t most = std::clamp<std::size_t>((1 << 23) / state_size(data), 128, 8192);
  DataSet sample = subset(data, spread_items(items, most));
  apply_preparation(learnt, sample);
  return sample;
}

void learn_centre(const DataSet& sample, Preparation& learnt) {
  const std::size_t count = item_count(sample);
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
  const std::size_t width = std::max<std::size_t>(length + 1, 4);  // A VQC needs two qubits.
  std::vector<double> rows;
  for (std::size_t item = 0, count = item_count(data); item < count; ++item) {
    for (std::size_t i = 0; i < length; ++i) {
      rows.push_back((feature(data, item, i) - preparation.feature_means[i]) /
                     preparation.feature_scales[i]);
    }
    rows.push_back(preparation.constant);
    rows.resize((item + 1) * width);
  }
  DataSet scaled = vector_set(rows, width);
  data.items = std::move(scaled.items);
  data.norms = std::move(scaled.norms);
  data.length = length;
}

}  // namespace

std::vector<std::size_t> spread_items(std::span<const std::size_t> items, std::size_t most) {
  std::vector<std::size_t> spread(std::min(items.size(), most));
  for (std::size_t i = 0; i < spread.size(); ++i) {
    spread[i] = items[std::uint64_t{1} * i * items.size() / spread.size()];
  }
  return spread;
}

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
    learn_centre(prepared_sample(data, items, learnt), learnt);
  }
  if (const int components = options.components.value_or(0); components > 0) {
    if (centres || std::holds_alternative<CircuitSet>(data.items)) {
      fail(centres ? "components are centred already, so drop one of the two"
                   : "components are taken from pictures or vectors, not from circuits");
    }
    learn_components(prepared_sample(data, items, learnt), components, learnt);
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
  const bool needs_pictures = preparation.deskew || !preparation.centre.empty();
  if ((scales && !is_table(data)) || (needs_pictures && pictures == nullptr) ||
      std::holds_alternative<CircuitSet>(data.items)) {
    fail("the items must first be {}, which takes the original {}", describe(preparation),
         scales ? "rows of features" : (needs_pictures ? "pictures" : "data"));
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
  if (!preparation.axes.empty()) {
    check_has_states(data);
    project(preparation, data);
  }
  data.preparation = preparation;
}

std::string describe(const Preparation& preparation) {
  std::string text =
      preparation.feature_means.empty() ? (preparation.deskew ? "deskewed" : "") : "standardised";
  const char* joint = text.empty() ? "" : " and ";
  if (!preparation.centre.empty()) {
    append_format(text, "{}centred", joint);
  } else if (!preparation.offsets.empty()) {
    append_format(text, "{}reduced to {}", joint,
                  count_of(preparation.offsets.size() - 1, "principal component"));
  }
  return text;
}

}  // namespace qixel
