// How much of the counts is a uniform background. It adds as many hits to every pixel, whatever the
// pixel's trials, so levels here are hits over the average of the trials.
#include <cmath>
#include <numeric>

#include "encoding/tally.hpp"

namespace qixel {
namespace {

void shrink_for_statistics(Tally& tally) {
  constexpr int kMostSide = 128;
  while (tally.trials.width > kMostSide) {
    tally = binned(tally);
  }
}

double average_trials(const Tally& tally) noexcept {
  return (total(tally.trials) + 1e-9) / static_cast<double>(tally.trials.values.size());
}

// No pixel has far fewer hits than the background gives.
double most_background(const Plane& hits) {
  constexpr double kDeviations = 4.5;
  const float fewest = *std::min_element(hits.values.begin(), hits.values.end());
  return std::pow(std::sqrt(fewest) + kDeviations / 2, 2);
}

// Sorted by their neighbours' hits alone, so that any run of them has an unbiased mean.
std::vector<float> ranked_by_neighbours(const Plane& hits) {
  const float variance = hits.width >= 32 ? 2 : 0.5F;
  const float own = central_weight(variance);
  Plane others = blurred(hits, variance);
  const auto key = [&](int i) { return std::max(others.values[i] - own * hits.values[i], 0.0F); };
  std::vector<int> order(hits.values.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return key(a) < key(b); });
  std::vector<float> ranked(order.size());
  std::transform(order.begin(), order.end(), ranked.begin(), [&](int i) { return hits.values[i]; });
  return ranked;
}

double ramp(double value, double from, double to) noexcept {
  return std::clamp((value - from) / (to - from), 0.0, 1.0);
}

// A plateau is taken for black only if the darkest fifth of the picture and the next are level, and
// the lightest pixels are far above them. A dull photograph has neither, and keeps its contrast.
Plateau lowest_plateau(const Plane& hits, double trials, bool bounded) {
  struct Run {
    double mean;
    double variance;
  };
  const std::vector<float> ranked = ranked_by_neighbours(hits);
  const auto run = [&](int from_percent, int to_percent) {
    const auto first = ranked.begin() + std::ssize(ranked) * from_percent / 100;
    const auto last = ranked.begin() + std::ssize(ranked) * to_percent / 100;
    const double sum = std::accumulate(first, last, 0.0);
    const double count = trials * static_cast<double>(last - first);
    return Run{sum / count, (sum + 1) / (count * count)};
  };
  const Run first = run(0, 20);
  const Run second = run(20, 40);
  const Run top = run(96, 100);
  const double level = run(0, 40).mean;
  const double rise = top.mean - level;
  if (rise <= 0 || (bounded && level > 0.4)) {
    return {};
  }
  // Of the step between the fifths, as a share of the rise.
  const auto log_likelihood = [&](double typical, double deviation) {
    const double variance =
        (first.variance + second.variance) / (rise * rise) + deviation * deviation;
    const double miss = (second.mean - first.mean) / rise - typical;
    return -(miss * miss / variance + std::log(variance)) / 2;
  };
  const double flatness = ramp(log_likelihood(0, 0.004) - log_likelihood(0.12, 0.06), -2.5, -0.5);
  const double sure_rise = rise - std::sqrt(top.variance);
  const double contrast = bounded ? ramp(sure_rise / (1 - 2 * level), 0.3, 0.42)
                                  : ramp(sure_rise / top.mean, 0.75, 0.85);
  const double haze = std::max(level - most_background(hits) / trials, 0.0);
  return {level - haze, haze, flatness * contrast * ramp(haze / rise, 0.02, 0.012)};
}

}  // namespace

Plateau find_plateau(Tally tally, bool bounded) {
  constexpr int kLeastSide = 8;
  if (tally.trials.width < kLeastSide) {
    return {};
  }
  shrink_for_statistics(tally);
  const double trials = average_trials(tally);
  const Plateau dark = lowest_plateau(tally.sums, trials, bounded);
  if (!bounded) {
    return dark;
  }
  const Plane misses = make_plane(tally.sums.width, tally.sums.height, [&](int x, int y) {
    return std::max(tally.trials(x, y) - tally.sums(x, y), 0.0F);
  });
  Plateau light = lowest_plateau(misses, trials, bounded);
  light.is_light = true;
  // Pure white on grey shows that the grey is no background, and likewise pure black.
  Plateau plateau = light.certainty > dark.certainty ? light : dark;
  plateau.level =
      std::min(plateau.level, most_background(plateau.is_light ? tally.sums : misses) / trials);
  return plateau;
}

double background_level(Tally tally) {
  shrink_for_statistics(tally);
  // One standard deviation less, as too much does more harm than too little. A shallow circuit
  // leaks into some of these pixels, which the bound tells from noise in all.
  const double hits = total(tally.sums);
  const double each = (hits - std::sqrt(hits)) / static_cast<double>(tally.sums.values.size());
  return std::clamp(each, 0.0, most_background(tally.sums)) / average_trials(tally);
}

}  // namespace qixel
