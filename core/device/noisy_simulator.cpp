// Trajectories: states that met some errors. They run in the order of their first error, so that
// all share one error-free state up to there.
#include <numeric>

#include <qixel/sim.hpp>

#include "base/product.hpp"
#include "device/noisy_circuit.hpp"

namespace qixel {
namespace {

/// Where the running sum of weights, which add up to 1, passes `draw`.
std::size_t draw_index(std::span<const float> weights, float draw) noexcept {
  std::size_t index = 0;
  for (const std::size_t stride : {256, 16, 1}) {
    while (index + stride < weights.size()) {
      const float sum = std::reduce(&weights[index], &weights[index + stride]);
      if (draw < sum) {
        break;
      }
      draw -= sum;
      index += stride;
    }
  }
  return index;
}

}  // namespace

struct NoisySimulator::Parts {
  explicit Parts(const Device& placed)
      : device(placed), circuit(device), qubits(std::max<int>(placed.qubits.size(), 2)) {}

  /// Calls `visit(weights, is_faulty)` with the probability of each basis state: for so many faulty
  /// trajectories, and then for the error-free one.
  template <class Visit>
  void run(std::size_t faulty, Random& random, Visit visit) {
    if (circuit.complex_steps.size() == 0) {
      run<float>(circuit.real_steps, faulty, random, visit);
    } else {
      run<std::complex<float>>(circuit.complex_steps, faulty, random, visit);
    }
  }

  template <class Scalar, class Visit>
  void run(const Steps<Scalar>& steps, std::size_t faulty, Random& random, Visit visit) {
    clean.assign(std::size_t{std::is_same_v<Scalar, float> ? 1U : 2U} << qubits, 0);
    clean[0] = 1;
    const double faulty_share = -std::expm1(-circuit.strikes());
    positions.resize(faulty);
    for (double& position : positions) {
      position = -std::log1p(-faulty_share * random.uniform());
    }
    std::sort(positions.begin(), positions.end());
    std::size_t clean_steps = 0;
    for (const double first : positions) {
      std::optional<std::size_t> done;
      double position = first;
      while (position < circuit.strikes()) {
        const NoisyCircuit::Strike strike = circuit.strike_at(position, random);
        if (!done) {
          steps.apply(clean_steps, strike.step, clean);
          state = clean;
          done = clean_steps = strike.step;
        }
        steps.apply(*done, strike.step, state);
        done = strike.step;
        apply_strike<Scalar>(strike, steps.wires(strike.step), random);
        position -= std::log1p(-random.uniform());
      }
      if (done) {
        steps.apply(*done, steps.size(), state);
        visit(squared(state), true);
      }
    }
    steps.apply(clean_steps, steps.size(), clean);
    visit(squared(clean), false);
  }

  template <class Scalar>
  void apply_strike(const NoisyCircuit::Strike& strike, WirePair wires, Random& random) {
    const auto apply = [&](const Matrix4<float>& matrix, double scale) {
      Block<Scalar> block{wires};
      std::transform(matrix.begin(), matrix.end(), block.matrix.begin(),
                     [scale](float entry) { return static_cast<float>(scale * entry); });
      apply_blocks<Scalar>({&block, 1}, state);
    };
    if (!strike.other) {
      return apply(strike.matrix, 1);
    }
    undamped = state;
    apply(strike.matrix, 1);
    const double chance = dot(state.data(), state.data(), state.size());
    state = undamped;
    constexpr double kRounding = 1e-4;
    const bool first = chance > 1 - kRounding || (chance > kRounding && random.uniform() < chance);
    apply(first ? strike.matrix : *strike.other, 1 / std::sqrt(first ? chance : 1 - chance));
  }

  /// Replaces the amplitudes by their probabilities.
  std::span<const float> squared(AlignedVector<float>& amplitudes) const noexcept {
    const std::size_t size = std::size_t{1} << qubits;
    for (float& amplitude : amplitudes) {
      amplitude *= amplitude;
    }
    for (std::size_t i = size; i < amplitudes.size(); ++i) {
      amplitudes[i - size] += amplitudes[i];
    }
    return {amplitudes.data(), size};
  }

  Device device;
  NoisyCircuit circuit;
  int qubits;
  std::vector<Wire> measured;
  std::vector<std::uint32_t> outcome_of;  // Per basis state.
  std::vector<double> positions;
  AlignedVector<float> clean;
  AlignedVector<float> state;
  AlignedVector<float> undamped;
  AlignedVector<float> faulty_sum;
  std::vector<double> probabilities;
};

NoisySimulator::NoisySimulator(const Device& placed) {
  check(placed);
  if (placed.qubits.size() > kMaxQubits) {
    fail("the device's qubits must first be chosen with `place`");
  }
  parts_ = std::make_unique<Parts>(placed);
}

NoisySimulator::NoisySimulator(NoisySimulator&&) noexcept = default;
NoisySimulator::~NoisySimulator() = default;

void NoisySimulator::load(const Program& program) {
  Parts& parts = *parts_;
  parts.circuit.load(program);
  if (parts.outcome_of.empty() || parts.measured != program.measured) {
    parts.measured = program.measured;
    parts.outcome_of.assign(std::size_t{1} << parts.qubits, 0);
    for (std::size_t bit = 0; bit < parts.measured.size(); ++bit) {
      const int shift = parts.qubits - 1 - parts.measured[bit];
      for (std::uint32_t index = 0; index < parts.outcome_of.size(); ++index) {
        parts.outcome_of[index] |= (index >> shift & 1) << bit;
      }
    }
  }
}

double NoisySimulator::error_free_share() const noexcept {
  return std::exp(-parts_->circuit.strikes());
}

std::span<const double> NoisySimulator::distribution(std::size_t trajectories, Random& random) {
  Parts& parts = *parts_;
  const double error_free = error_free_share();
  parts.faulty_sum.assign(parts.outcome_of.size(), 0);
  parts.probabilities.assign(std::size_t{1} << parts.measured.size(), 0);
  const double each =
      (1 - error_free) / static_cast<double>(std::max<std::size_t>(trajectories, 1));
  parts.run(error_free < 1 ? trajectories : 0, random,
            [&](std::span<const float> weights, bool is_faulty) {
              float* sums = parts.faulty_sum.data();
              if (is_faulty) {
                std::transform(weights.begin(), weights.end(), sums, sums, std::plus());
                return;
              }
              for (std::size_t i = 0; i < weights.size(); ++i) {
                parts.probabilities[parts.outcome_of[i]] +=
                    error_free * weights[i] + each * sums[i];
              }
            });
  misread<double>(parts.device, parts.measured, parts.probabilities);
  return parts.probabilities;
}

std::vector<std::uint32_t> NoisySimulator::sample(std::uint32_t shots, std::uint64_t seed) {
  constexpr std::uint32_t kMostTrajectories = 16384;
  Parts& parts = *parts_;
  Random random(seed, 1);
  if (shots > kMostTrajectories) {
    return sample_counts(distribution(kMostTrajectories, random), shots, seed);
  }
  std::vector<std::uint32_t> counts(std::size_t{1} << parts.measured.size());
  const auto read = [&](std::size_t index) {
    std::uint32_t outcome = parts.outcome_of[index];
    for (std::size_t bit = 0; bit < parts.measured.size(); ++bit) {
      const DeviceQubit& qubit = parts.device.qubits[parts.measured[bit]];
      const double flip = (outcome >> bit & 1) != 0 ? qubit.reads_0_for_1 : qubit.reads_1_for_0;
      outcome ^= (random.uniform() < flip ? 1U : 0U) << bit;
    }
    ++counts[outcome];
  };
  std::size_t faulty = 0;
  const double error_free = error_free_share();
  for (std::uint32_t shot = 0; shot < shots; ++shot) {
    faulty += random.uniform() < error_free ? 0 : 1;
  }
  parts.run(faulty, random, [&](std::span<const float> weights, bool is_faulty) {
    if (is_faulty) {
      --shots;
      return read(draw_index(weights, static_cast<float>(random.uniform())));
    }
    parts.probabilities.assign(counts.size(), 0);
    for (std::size_t i = 0; i < weights.size(); ++i) {
      parts.probabilities[parts.outcome_of[i]] += weights[i];
    }
    misread<double>(parts.device, parts.measured, parts.probabilities);
    const std::vector<std::uint32_t> hits = sample_counts(parts.probabilities, shots, seed);
    std::transform(hits.begin(), hits.end(), counts.begin(), counts.begin(), std::plus());
  });
  return counts;
}

}  // namespace qixel
