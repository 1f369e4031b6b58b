// The parts of `classify`, and their derivatives.
#pragma once

#include <qixel/vqc.hpp>

namespace qixel {

/// outputs = weights * inputs + bias, with row-major weights.
template <class Real>
void apply_affine(std::span<const Real> weights, std::span<const Real> bias,
                  std::span<const Real> inputs, std::span<Real> outputs) noexcept;

/// Turns a derivative by each outcome's probability into one by each entry of the state.
template <class Real>
void measure_backward(const MeasuredWires& measured, std::span<const Real> state,
                      std::span<const Real> by_probability, std::span<Real> cotangent) noexcept;

}  // namespace qixel
