#include <algorithm>
#include <cmath>
#include <numeric>

#include <qixel/sim.hpp>

namespace qixel {

std::vector<std::uint32_t> sample_counts(std::span<const double> probabilities, std::uint32_t shots,
                                         std::uint64_t seed) {
  std::vector<double> cumulative(probabilities.size());
  std::partial_sum(probabilities.begin(), probabilities.end(), cumulative.begin());
  const bool negative = std::any_of(probabilities.begin(), probabilities.end(),
                                    [](double probability) { return probability < 0; });
  if (cumulative.empty() || negative || !std::isnormal(cumulative.back())) {
    fail("probabilities must be finite, not negative and not all zero");
  }

  // guide[k] is the first outcome that a draw in the kth equal slice can give, which leaves about
  // one comparison per shot.
  const std::size_t size = cumulative.size();
  const double slice = cumulative.back() / static_cast<double>(size);
  const auto advance = [&](std::size_t outcome, double draw) {
    while (cumulative[outcome] <= draw && cumulative[outcome] < cumulative.back()) {
      ++outcome;
    }
    return outcome;
  };
  std::vector<std::uint32_t> guide(size);
  for (std::size_t k = 0, outcome = 0; k < size; ++k) {
    guide[k] = outcome = advance(outcome, static_cast<double>(k) * slice);
  }

  Random random(seed);
  std::vector<std::uint32_t> counts(size);
  for (std::uint32_t shot = 0; shot < shots; ++shot) {
    const double place = random.uniform() * static_cast<double>(size);
    ++counts[advance(guide[std::min(static_cast<std::size_t>(place), size - 1)], place * slice)];
  }
  return counts;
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
