#include <algorithm>
#include <cmath>
#include <numeric>

#include <qixel/sim.hpp>

namespace qixel {
namespace {

/// By Marsaglia and Tsang's method, for a shape of at least 1.
double gamma_variate(double shape, Random& random) noexcept {
  const double offset = shape - 1.0 / 3;
  while (true) {
    const double normal = random.normal();
    const double root = 1 + normal / std::sqrt(9 * offset);
    const double cube = root * root * root;
    if (cube > 0 && std::log(1 - random.uniform()) <
                        normal * normal / 2 + offset * (1 - cube + std::log(cube))) {
      return offset * cube;
    }
  }
}

/// A shot is a uniform place from 0 to the number of outcomes, of which each outcome has a stretch
/// as long as its probability. The places do not depend on the probabilities' last bits.
class Sampler {
 public:
  explicit Sampler(std::span<const double> probabilities)
      : counts(probabilities.size()), cumulative_(counts.size()), guide_(counts.size()) {
    std::partial_sum(probabilities.begin(), probabilities.end(), cumulative_.begin());
    const bool negative = std::any_of(probabilities.begin(), probabilities.end(),
                                      [](double probability) { return probability < 0; });
    if (counts.empty() || negative || !std::isnormal(cumulative_.back())) {
      fail("probabilities must be finite, not negative and not all zero");
    }
    slice_ = cumulative_.back() / static_cast<double>(counts.size());
    for (std::size_t k = 0, outcome = 0; k < counts.size(); ++k) {
      guide_[k] = outcome = advance(outcome, static_cast<double>(k));
    }
  }

  /// Counts shots between two places. Many are split at their median, which has a beta
  /// distribution, until each part is few or lies within one outcome.
  void draw(double low, double high, std::uint32_t shots, Random random) noexcept {
    constexpr std::size_t kFewPerOutcome = 48;
    const std::size_t first = outcome_at(low);
    if (outcome_at(high) == first) {
      counts[first] += shots;
    } else if (shots <= kFewPerOutcome * std::max(high - low, 1.0)) {
      for (std::uint32_t shot = 0; shot < shots; ++shot) {
        ++counts[outcome_at(low + (high - low) * random.uniform())];
      }
    } else {
      const std::uint32_t below = shots / 2;
      const double before = gamma_variate(below + 1, random);
      const double after = gamma_variate(shots - below, random);
      const double median = std::lerp(low, high, before / (before + after));
      ++counts[outcome_at(median)];
      draw(low, median, below, Random(random.bits()));
      draw(median, high, shots - below - 1, Random(random.bits()));
    }
  }

  std::vector<std::uint32_t> counts;

 private:
  std::size_t advance(std::size_t outcome, double place) const noexcept {
    while (cumulative_[outcome] <= place * slice_ && cumulative_[outcome] < cumulative_.back()) {
      ++outcome;
    }
    return outcome;
  }

  std::size_t outcome_at(double place) const noexcept {
    return advance(guide_[std::min(static_cast<std::size_t>(place), guide_.size() - 1)], place);
  }

  std::vector<double> cumulative_;
  std::vector<std::uint32_t> guide_;  // The outcome at each whole place, to search on from.
  double slice_ = 0;
};

}  // namespace

std::vector<std::uint32_t> sample_counts(std::span<const double> probabilities, std::uint32_t shots,
                                         std::uint64_t seed) {
  Sampler sampler(probabilities);
  sampler.draw(0, static_cast<double>(probabilities.size()), shots, Random(seed));
  return std::move(sampler.counts);
}

std::uint64_t sampling_seed(std::span<const double> probabilities, std::uint64_t seed) noexcept {
  // A weighted sum, rounded so coarsely that the last bits of the probabilities do not matter.
  constexpr std::uint32_t kGoldenRatio = 0x9E3779B9;
  double sum = 0;
  std::uint32_t weight = 0;
  for (const double probability : probabilities) {
    sum += probability * (weight += kGoldenRatio);
  }
  constexpr double kAwayFromTies = 0.318;
  return Random(seed, static_cast<std::uint64_t>(std::llround(sum / 4 + kAwayFromTies))).bits();
}

}  // namespace qixel
