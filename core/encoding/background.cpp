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

// A plateau is taken for black only if the darkest part of the picture and the next are level, and
// the lightest pixels are far above them. A dull photograph has neither, and keeps its contrast.
Plateau lowest_plateau(const Plane& hits, double trials, bool bounded) {
  constexpr double kLargeFigureOdds = 0.3;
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
  const int part = trials < 30 ? 20 : 12;  // With more shots, a smaller plateau can be seen.
  const Run first = run(0, part);
  const Run second = run(part, 2 * part);
  const Run top = run(96, 100);
  const Run plateau = run(0, 2 * part);
  const double level = plateau.mean;
  const double rise = top.mean - level;
  if (rise <= 0 || (bounded && level > 0.4)) {
    return {};
  }
  // The odds that the step between two runs, as a share of the rise, is noise and not a slope.
  const auto odds = [&](const Run& low, const Run& high, double on_plateau, double on_slope) {
    const auto likelihood = [&](double typical, double deviation) {
      const double variance =
          (low.variance + high.variance) / (rise * rise) + deviation * deviation;
      const double miss = (high.mean - low.mean) / rise - typical;
      return std::exp(-miss * miss / variance / 2) / std::sqrt(variance) + 1e-30;
    };
    return likelihood(0, on_plateau) / (likelihood(on_slope, on_slope / 2) + 1e-9);
  };
  // Around a small figure the plateau goes on, which shows in fewer shots.
  const double wide_odds = kLargeFigureOdds + odds(plateau, run(40, 70), 0.03, 0.3);
  const double flatness = ramp(std::log(odds(first, second, 0.004, 0.12) * wide_odds), -0.3, 1.2);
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
