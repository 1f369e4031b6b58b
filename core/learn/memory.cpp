// Whether training fits in memory, and what would.
#include <cmath>

#include "base/text.hpp"
#include "learn/model.hpp"

namespace qixel {
namespace {

double training_bytes(const Model& model, std::size_t items) {
  // The parameters, their gradient, two moments, the best epoch, and a copy while saving.
  constexpr double kBytesPerParameter = 6 * sizeof(double);
  const Family& family = family_of(model.settings.kind);
  double bytes = family.working_memory(model, items);
  for (const Parameter& parameter : family.shapes(model)) {
    bytes += kBytesPerParameter * element_count(parameter.shape);
  }
  return bytes;
}

/// The largest value from 1 to below `above` that fits, or 0. Smaller values fit more easily.
std::size_t largest_fitting(std::size_t above, const std::function<bool(std::size_t)>& fits) {
  std::size_t low = 0;
  while (low + 1 < above) {
    const std::size_t middle = low + (above - low) / 2;
    (fits(middle) ? low : above) = middle;
  }
  return low;
}

std::string what_would_fit(const Model& model, std::size_t items, double limit) {
  constexpr std::array<std::pair<const char*, int Settings::*>, 4> kSizes{
      {{"depth", &Settings::depth},
       {"bond", &Settings::bond},
       {"copies", &Settings::copies},
       {"batch", &Settings::batch}}};
  std::string choices;
  const auto offer = [&](const std::string& choice) {
    choices += (choices.empty() ? "" : " or ") + choice;
  };
  for (const auto& size : kSizes) {
    Model smaller = model;
    const std::size_t most = largest_fitting(model.settings.*size.second, [&](std::size_t value) {
      smaller.settings.*size.second = static_cast<int>(value);
      return training_bytes(smaller, items) <= limit;
    });
    if (most > 0) {
      offer(formatted("{} {}", size.first, most));
    }
  }
  const std::size_t most = largest_fitting(
      items, [&](std::size_t count) { return training_bytes(model, count) <= limit; });
  if (most >= model.classes.size()) {
    offer(formatted("{} training items", most));
  }
  return choices.empty() ? "use smaller pictures or raise the limit" : choices + " would fit";
}

}  // namespace

void check_memory(const Model& model, std::size_t items, double limit) {
  const double needed = training_bytes(model, items) / kMebibyte;
  if (needed > limit) {
    fail("training this model takes {:.0f} MiB, above the memory limit of {} MiB; {}",
         std::ceil(needed), limit, what_would_fit(model, items, limit * kMebibyte));
  }
}

}  // namespace qixel
