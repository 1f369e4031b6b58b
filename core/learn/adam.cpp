#include "learn/adam.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace qixel {

void adam_step(std::span<Parameter> parameters, TrainingState& state,
               std::span<const double> gradient, double rate, double weight_decay,
               std::span<const ArrayRates> exceptions) noexcept {
  constexpr double kMeanDecay = 0.9;
  constexpr double kSquareDecay = 0.999;
  constexpr double kEpsilon = 1e-8;
  const auto steps = static_cast<double>(++state.steps);
  const double mean_rate = rate / (1 - std::pow(kMeanDecay, steps));
  const double square_scale = 1 / (1 - std::pow(kSquareDecay, steps));
  std::size_t i = 0;
  for (Parameter& parameter : parameters) {
    ArrayRates own;
    for (const ArrayRates& exception : exceptions) {
      own = exception.name == parameter.name ? exception : own;
    }
    const double own_rate = mean_rate * own.share;
    const double kept = std::max(1 - rate * (weight_decay + own.decay), 0.0);
    for (double& value : parameter.values) {
      const double slope = gradient[i];
      const double mean = kMeanDecay * state.mean[i] + (1 - kMeanDecay) * slope;
      const double square =
          kSquareDecay * state.mean_square[i] + (1 - kSquareDecay) * slope * slope;
      value = kept * value - own_rate * mean / (std::sqrt(square * square_scale) + kEpsilon);
      state.mean[i] = mean;
      state.mean_square[i] = square;
      ++i;
    }
  }
}

double cosine_schedule(std::uint64_t step, std::uint64_t steps) noexcept {
  constexpr double kWarmUp = 0.03;
  const double done = (static_cast<double>(step) + 0.5) / static_cast<double>(steps);
  return std::min(1.0, done / kWarmUp) * (1 + std::cos(std::numbers::pi * done)) / 2;
}

}  // namespace qixel
