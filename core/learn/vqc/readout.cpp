// No allocation and no exception in this file: small devices build it too.
#include "learn/vqc/readout.hpp"

#include <algorithm>

namespace qixel {
namespace {

// Sums run over this many independent lanes, which fixes their order and lets compilers vectorise.
constexpr std::size_t kLanes = 16;

/// How many neighbouring amplitudes share an outcome.
std::size_t run_length(const MeasuredWires& measured) noexcept {
  return std::size_t{1} << (measured.qubits - measured.first - measured.count);
}

/// Whether each lane always sees the same outcome, as when the last few wires are measured.
bool outcome_per_lane(const MeasuredWires& measured, std::size_t size) noexcept {
  return run_length(measured) * measured.outcomes() <= kLanes && size >= kLanes;
}

template <std::size_t Lanes, class Real>
std::array<Real, Lanes> lane_products(const Real* a, const Real* b, std::size_t size) noexcept {
  std::array<Real, Lanes> sums{};
  for (const Real* end = a + size; a != end; a += Lanes, b += Lanes) {
    for (std::size_t lane = 0; lane < Lanes; ++lane) {
      sums[lane] += a[lane] * b[lane];
    }
  }
  return sums;
}

template <class Real>
inline Real scalar_dot(const Real* a, const Real* b, std::size_t size) noexcept {
  const std::size_t whole = size - size % 4;
  std::array<Real, 4> sums{};
  if (size % (2 * kLanes) == 0) {  // Four long sums would wait for their own additions.
    const auto lanes = lane_products<kLanes>(a, b, size);
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      sums[lane % 4] += lanes[lane];
    }
  } else {
    sums = lane_products<4>(a, b, whole);
  }
  Real sum = (sums[0] + sums[2]) + (sums[1] + sums[3]);
  for (std::size_t i = whole; i < size; ++i) {
    sum += a[i] * b[i];
  }
  return sum;
}

}  // namespace

template <class Real>
void measure(const MeasuredWires& measured, std::span<const Real> state,
             std::span<Real> probabilities) noexcept {
  const std::size_t run = run_length(measured);
  const std::size_t mask = measured.outcomes() - 1;
  std::fill(probabilities.begin(), probabilities.end(), Real{0});
  if (outcome_per_lane(measured, state.size())) {
    const auto sums = lane_products<kLanes>(state.data(), state.data(), state.size());
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      probabilities[(lane / run) & mask] += sums[lane];
    }
    return;
  }
  if (run == 1) {
    for (std::size_t start = 0; start < state.size(); start += mask + 1) {
      for (std::size_t outcome = 0; outcome <= mask; ++outcome) {
        probabilities[outcome] += state[start + outcome] * state[start + outcome];
      }
    }
    return;
  }
  for (std::size_t start = 0, index = 0; start < state.size(); start += run, ++index) {
    probabilities[index & mask] += scalar_dot(&state[start], &state[start], run);
  }
}

template <class Real>
void measure_backward(const MeasuredWires& measured, std::span<const Real> state,
                      std::span<const Real> by_probability, std::span<Real> cotangent) noexcept {
  const std::size_t run = run_length(measured);
  const std::size_t mask = measured.outcomes() - 1;
  const Real* __restrict in = state.data();
  Real* __restrict out = cotangent.data();
  if (outcome_per_lane(measured, state.size())) {
    std::array<Real, kLanes> factors{};
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      factors[lane] = 2 * by_probability[(lane / run) & mask];
    }
    for (std::size_t start = 0; start < state.size(); start += kLanes) {
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        out[start + lane] = factors[lane] * in[start + lane];
      }
    }
    return;
  }
  if (run == 1) {
    for (std::size_t start = 0; start < state.size(); start += mask + 1) {
      for (std::size_t outcome = 0; outcome <= mask; ++outcome) {
        out[start + outcome] = 2 * by_probability[outcome] * in[start + outcome];
      }
    }
    return;
  }
  for (std::size_t start = 0, index = 0; start < state.size(); start += run, ++index) {
    const Real factor = 2 * by_probability[index & mask];
    for (std::size_t i = start; i < start + run; ++i) {
      out[i] = factor * in[i];
    }
  }
}

template <class Real>
void apply_affine(std::span<const Real> weights, std::span<const Real> bias,
                  std::span<const Real> inputs, std::span<Real> outputs) noexcept {
  for (std::size_t row = 0; row < bias.size(); ++row) {
    outputs[row] =
        bias[row] + scalar_dot(&weights[row * inputs.size()], inputs.data(), inputs.size());
  }
}

template <class Scalar>
std::size_t classify(const VqcView<Scalar>& vqc, std::span<RealOf<Scalar>> state,
                     std::span<RealOf<Scalar>> probabilities,
                     std::span<RealOf<Scalar>> scores) noexcept {
  using Real = RealOf<Scalar>;
  probabilities = probabilities.first(vqc.measured.outcomes());
  apply_blocks<Scalar>(vqc.blocks, state);
  measure<Real>(vqc.measured, state, probabilities);
  apply_affine<Real>(vqc.weights, vqc.bias, probabilities, scores);
  return std::max_element(scores.begin(), scores.begin() + vqc.bias.size()) - scores.begin();
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define QIXEL_INSTANTIATE(Real)                                                                   \
  template void measure(const MeasuredWires&, std::span<const Real>, std::span<Real>) noexcept;   \
  template void measure_backward(const MeasuredWires&, std::span<const Real>,                     \
                                 std::span<const Real>, std::span<Real>) noexcept;                \
  template void apply_affine(std::span<const Real>, std::span<const Real>, std::span<const Real>, \
                             std::span<Real>) noexcept;                                           \
  template std::size_t classify(const VqcView<Real>&, std::span<Real>, std::span<Real>,           \
                                std::span<Real>) noexcept;                                        \
  template std::size_t classify(const VqcView<std::complex<Real>>&, std::span<Real>,              \
                                std::span<Real>, std::span<Real>) noexcept;
// NOLINTEND(bugprone-macro-parentheses)
QIXEL_INSTANTIATE(float)
QIXEL_INSTANTIATE(double)

}  // namespace qixel
