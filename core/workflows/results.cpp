#include <algorithm>

#include <qixel/results.hpp>

#include "base/text.hpp"
#include "circuit/wiring.hpp"

namespace qixel {
namespace {

std::vector<double> outcome_probabilities(std::span<const double> state, int qubits) {
  std::vector<double> probabilities(std::size_t{1} << qubits);
  for (std::size_t i = 0; i < state.size(); ++i) {
    probabilities[i & (probabilities.size() - 1)] += state[i] * state[i];
  }
  return probabilities;
}

/// All the shots of the workflows are drawn here.
std::vector<std::uint32_t> draw_shots(std::span<const double> probabilities, std::uint32_t shots,
                                      std::uint64_t seed) {
  return sample_counts(probabilities, shots, sampling_seed(probabilities, seed));
}

}  // namespace

std::vector<std::uint32_t> sample_state(std::span<const double> state, int qubits,
                                        std::uint32_t shots, std::uint64_t seed) {
  return draw_shots(outcome_probabilities(state, qubits), shots, seed);
}

std::vector<std::uint32_t> sample_program(const Program& program, std::uint32_t shots,
                                          std::uint64_t seed) {
  check(program);
  if (program.measured.size() > kMaxQubits) {
    fail("at most {} measured bits can be counted", kMaxQubits);
  }
  const Program run = in_measured_order(program).value_or(program);
  const std::vector<double> all = outcome_probabilities(simulate(run).parts, run.qubits);
  if (run.measured.empty()) {
    return draw_shots(all, shots, seed);
  }
  std::vector<double> measured(std::size_t{1} << run.measured.size());
  for (std::size_t index = 0; index < all.size(); ++index) {
    std::size_t bits = 0;
    for (const Wire wire : run.measured) {
      bits = bits << 1 | (index >> (run.qubits - 1 - wire) & 1);
    }
    measured[bits] += all[index];
  }
  return draw_shots(measured, shots, seed);
}

Bytes to_bytes(std::span<const float> pixels) {
  Bytes bytes(pixels.size());
  std::transform(pixels.begin(), pixels.end(), bytes.begin(),
                 // NOLINTNEXTLINE(bugprone-incorrect-roundings): no value is negative.
                 [](float value) { return static_cast<int>(255 * value + 0.5F); });
  return bytes;
}

}  // namespace qixel
