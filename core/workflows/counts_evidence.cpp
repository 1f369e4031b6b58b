#include "workflows/counts_evidence.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace qixel {
namespace {

constexpr std::size_t kMostSampledStates = 16;
constexpr std::size_t kMostSampledOutcomes = 1 << 17;

/// Probabilities do not say how many shots they stand for, but the least is about one shot's.
void scale_to_shots(std::span<double> weights) {
  constexpr double kMostShotsPerOutcome = 1000;
  const double total = std::reduce(weights.begin(), weights.end());
  double least = total;
  bool whole = total > 1;
  for (const double weight : weights) {
    least = weight > 0 ? std::min(least, weight) : least;
    whole &= weight == std::floor(weight);
  }
  const double most = kMostShotsPerOutcome * static_cast<double>(weights.size());
  const double shots = std::min(most, whole ? total : total / least);
  for (double& weight : weights) {
    weight = weight / total * shots;
  }
}

/// Less what shot noise adds on average.
double squared_difference(double a, double b) noexcept {
  return (a - b) * (a - b) - a - b;
}

void walsh_transform(std::span<double> values) {
  for (std::size_t bit = 1; bit < values.size(); bit *= 2) {
    for (std::size_t i = 0; i < values.size(); i = (i + bit + 1) & ~bit) {
      values[i + bit] = std::exchange(values[i], values[i] + values[i + bit]) - values[i + bit];
    }
  }
}

}  // namespace

bool Estimate::exceeds(const Estimate& other, double factor) const noexcept {
  return value > factor * other.value &&
         Estimate{value - other.value, std::hypot(error, other.error)}.significant();
}

CountsSample::CountsSample(const MeasuredCounts& counts)
    : size_(std::size_t{1} << counts.qubits), spectrum_(size_) {
  const std::size_t wanted = std::min(kMostSampledStates * size_, kMostSampledOutcomes);
  for (std::size_t item = 0; item < counts.count() && shots_.size() < wanted; ++item) {
    const std::vector<double> weights = counts.weights(item);
    shots_.insert(shots_.end(), weights.begin(), weights.end());
  }
  for (std::size_t first = 0; first < shots_.size(); first += size_) {
    const std::span state = std::span(shots_).subspan(first, size_);
    scale_to_shots(state);
    std::vector<double> walsh(state.begin(), state.end());
    walsh_transform(walsh);
    for (std::size_t wires = 0; wires < size_; ++wires) {
      spectrum_[wires] += walsh[wires] * walsh[wires] / walsh[0] - 1;
    }
  }
}

Estimate CountsSample::influence(int wire, int without) const {
  // Terms of many wires are many, and mostly noise.
  constexpr double kWeightPerWire = 0.3;
  std::array<double, kMaxQubits + 1> weights{0, 1};
  for (std::size_t count = 2; count < weights.size(); ++count) {
    weights[count] = weights[count - 1] * kWeightPerWire;
  }
  double sum = 0;
  double variance = 0;
  for (std::size_t wires = 0; wires < size_; ++wires) {
    if ((wires & (bit_of(wire) | bit_of(without))) == bit_of(wire)) {
      const double weight = weights[std::popcount(wires)];
      sum += weight * spectrum_[wires];
      variance += 2 * weight * weight;
    }
  }
  const std::size_t states = shots_.size() / size_;
  return {sum, std::sqrt(variance * static_cast<double>(states))};
}

bool CountsSample::is_idle(int wire, double share) const {
  std::array<double, 2> shots{};
  for (std::size_t i = 0; i < shots_.size(); ++i) {
    shots[(i & bit_of(wire)) == 0 ? 0 : 1] += shots_[i];
  }
  const double rare = std::min(shots[0], shots[1]);
  return rare + 3 * std::sqrt(rare + 1) < share * (shots[0] + shots[1]);
}

Planes CountsSample::planes(EncodingKind kind) const {
  constexpr std::size_t kMostCells = 64;
  const std::size_t plane_size = size_ / (kind == EncodingKind::frqi ? 8 : 4);
  const std::size_t cells = std::min(plane_size, kMostCells);
  std::array<double, 4> totals{};
  std::array<double, 4> variances{};
  double covariance = 0;
  for (std::size_t end = size_; end <= shots_.size(); end += size_) {
    std::array<std::array<double, kMostCells>, 4> sums{};
    for (std::size_t i = 0; i < 4 * plane_size; ++i) {
      sums[i / plane_size][i % plane_size / (plane_size / cells)] +=
          shots_[end - 4 * plane_size + i];
    }
    for (std::size_t k = 0; k < 4; ++k) {
      const double total = std::reduce(sums[k].begin(), sums[k].end());
      totals[k] += total;
      variances[k] -= total;  // What shot noise adds.
      for (double& cell : std::span(sums[k]).first(cells)) {
        cell -= total / static_cast<double>(cells);
        variances[k] += cell * cell;
      }
    }
    for (std::size_t k = 0; k < 3; ++k) {
      covariance +=
          std::inner_product(sums[k].begin(), sums[k].end(), sums[(k + 1) % 3].begin(), 0.0) / 3;
    }
  }
  constexpr double kBlack = 0.1;
  constexpr double kDarker = 0.9;
  constexpr double kFlat = 0.2;
  const double lit = (totals[0] + totals[1] + totals[2]) / 3;
  const double detail = std::max((variances[0] + variances[1] + variances[2]) / 3, 0.0);
  const double spread = std::sqrt(2.0 / static_cast<double>(cells));
  return {totals[3] <= kBlack * lit,
          totals[3] <= kDarker * lit && variances[3] <= kFlat * detail + 3 * spread * totals[3],
          covariance / std::max({detail, spread * lit, 1.0})};
}

Estimate CountsSample::roughness(std::span<const std::uint32_t> addresses) const {
  const std::size_t side = std::size_t{1} << std::countr_zero(addresses.size()) / 2;
  double squares = 0;
  double products = 0;
  for (std::size_t plane = 0; plane < shots_.size(); plane += addresses.size()) {
    const auto add = [&](std::size_t pixel, std::size_t neighbour) {
      const double a = shots_[plane + addresses[pixel]];
      const double b = shots_[plane + addresses[neighbour]];
      squares += squared_difference(a, b);
      products += a * b;
    };
    for (std::size_t line = 0; line < side; ++line) {
      for (std::size_t step = 1; step < side; ++step) {
        add(line * side + step, line * side + step - 1);
        add(step * side + line, (step - 1) * side + line);
      }
    }
  }
  // Two readings have the same squares of counts, so only the products differ by chance.
  return {squares, 2 * std::sqrt(products)};
}

// A step along a row sets one bit and clears those finer than it, whatever their order. So the
// best order of each set of bits follows from those of its subsets.
double CountsSample::least_roughness(int bits) const {
  const std::size_t all = (std::size_t{1} << bits) - 1;
  std::vector<double> least(all + 1, INFINITY);
  least[0] = 0;
  for (std::size_t finer = 0; finer < all; ++finer) {
    for (std::size_t bit = 1; bit < all && std::popcount(finer) < bits / 2; bit *= 2) {
      if ((finer & bit) != 0) {
        continue;
      }
      double sum = least[finer];
      const std::size_t fixed = finer | bit;
      for (std::size_t i = 0; i < shots_.size(); i = ((i | fixed) + 1) & ~fixed) {
        sum += squared_difference(shots_[i | finer], shots_[i | bit]);
      }
      least[fixed] = std::min(least[fixed], sum);
    }
  }
  double best = INFINITY;
  for (std::size_t rows = 0; rows < all; ++rows) {
    best = std::min(best, least[rows] + least[all ^ rows]);
  }
  return best;
}

}  // namespace qixel
