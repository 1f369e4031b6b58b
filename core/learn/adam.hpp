// The optimiser (Kingma and Ba, with Optax's constants) and its schedule.
#pragma once

#include <qixel/learn.hpp>

namespace qixel {

/// How the array of parameters with this name differs from the rest.
struct ArrayRates {
  std::string_view name;
  double share = 1;  ///< Of the rate; it leaves the decay as it is.
  double decay = 0;  ///< On top of `weight_decay`.
};

/// Updates the parameters and moments, and counts the step. Weight decay is decoupled.
void adam_step(std::span<Parameter> parameters, TrainingState& state,
               std::span<const double> gradient, double rate, double weight_decay,
               std::span<const ArrayRates> exceptions = {}) noexcept;

/// The share of the peak rate at `step` of `steps`: a short ramp up, then half a cosine down.
double cosine_schedule(std::uint64_t step, std::uint64_t steps) noexcept;

}  // namespace qixel
