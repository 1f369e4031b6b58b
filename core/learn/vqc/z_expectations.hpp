// The expectation of Z on each wire of a real or complex state, and its derivative.
#pragma once

#include <algorithm>
#include <numeric>

#include <qixel/base.hpp>

namespace qixel {

/// Adds the upper half to the lower, and returns the total of the lower less that of the upper.
template <std::size_t kLanes, class Real>
Real fold_halves(Real* values, std::size_t half) noexcept {
  std::array<Real, kLanes> differences{};
  for (std::size_t first = 0; first < half; first += kLanes) {
    Real* __restrict lower = values + first;
    const Real* __restrict upper = values + half + first;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      differences[lane] += lower[lane] - upper[lane];
      lower[lane] += upper[lane];
    }
  }
  return std::accumulate(differences.begin(), differences.end(), Real{0});
}

/// Writes <Z> for each wire. `scratch` has room for one value per basis state.
template <class Real>
void z_expectations(std::span<const Real> state, std::span<Real> scratch,
                    std::span<Real> z) noexcept {
  const std::size_t size = std::size_t{1} << z.size();
  const auto square = [](Real value) { return value * value; };
  std::transform(state.begin(), state.begin() + size, scratch.begin(), square);
  std::transform(state.begin() + size, state.end(), scratch.begin(), scratch.begin(),
                 [&](Real imaginary, Real sum) { return sum + square(imaginary); });
  // Summing out the top wire leaves its sums of pairs in the lower half.
  for (std::size_t wire = 0, half = size / 2; half > 0; ++wire, half /= 2) {
    z[wire] =
        half >= 16 ? fold_halves<16>(scratch.data(), half) : fold_halves<1>(scratch.data(), half);
  }
}

/// Turns a derivative by each wire's <Z> into one by each entry of the state.
template <class Real>
void z_backward(std::span<const Real> state, std::span<const Real> by_z,
                std::span<Real> cotangent) noexcept {
  cotangent[0] = 0;
  std::size_t size = 1;
  for (std::size_t wire = by_z.size(); wire-- > 0; size *= 2) {
    const Real slope = 2 * by_z[wire];
    for (std::size_t i = 0; i < size; ++i) {
      cotangent[size + i] = cotangent[i] - slope;
      cotangent[i] += slope;
    }
  }
  std::copy_n(cotangent.begin(), state.size() - size, cotangent.begin() + size);
  std::transform(state.begin(), state.end(), cotangent.begin(), cotangent.begin(),
                 std::multiplies<>());
}

}  // namespace qixel
