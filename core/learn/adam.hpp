// The optimiser (Kingma and Ba, with Optax's constants) and its schedule.
#pragma once

#include <qixel/learn.hpp>

namespace qixel {

/// Updates the parameters and moments, and counts the step. Weight decay is decoupled; the array
/// named "weights" gets `readout_decay` on top.
void adam_step(std::span<Parameter> parameters, TrainingState& state,
               std::span<const double> gradient, double rate, double weight_decay,
               double readout_decay = 0) noexcept;

/// The share of the peak rate at `step` of `steps`: a short ramp up, then half a cosine down.
double cosine_schedule(std::uint64_t step, std::uint64_t steps) noexcept;

}  // namespace qixel
