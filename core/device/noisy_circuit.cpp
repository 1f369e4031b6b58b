#include "device/noisy_circuit.hpp"

#include "base/text.hpp"

namespace qixel {
namespace {

template <class Scalar>
using Matrix2 = std::array<Scalar, 4>;

// I, X, Y and Z. A global phase has no effect, so Y is taken as real.
constexpr std::array<Matrix2<float>, 4> kPaulis{
    {{1, 0, 0, 1}, {0, 1, 1, 0}, {0, -1, 1, 0}, {1, 0, 0, -1}}};

/// The same operator with X and Z exchanged.
Matrix2<float> between_hadamards(const Matrix2<float>& m) noexcept {
  return {(m[0] + m[1] + m[2] + m[3]) / 2, (m[0] - m[1] + m[2] - m[3]) / 2,
          (m[0] + m[1] - m[2] - m[3]) / 2, (m[0] - m[1] - m[2] + m[3]) / 2};
}

template <class Scalar>
Matrix4<Scalar> kronecker(const Matrix2<Scalar>& a, const Matrix2<Scalar>& b) noexcept {
  return {a[0] * b[0], a[0] * b[1], a[1] * b[0], a[1] * b[1], a[0] * b[2], a[0] * b[3],
          a[1] * b[2], a[1] * b[3], a[2] * b[0], a[2] * b[1], a[3] * b[0], a[3] * b[1],
          a[2] * b[2], a[2] * b[3], a[3] * b[2], a[3] * b[3]};
}

/// The gate times `m`, up to a phase.
template <class Scalar>
Matrix2<Scalar> after_gate(const Operation& gate, Matrix2<Scalar> m) noexcept {
  const auto rz = [&]([[maybe_unused]] double angle) {
    if constexpr (!std::is_same_v<Scalar, float>) {
      const Scalar phase = std::polar(1.0F, static_cast<float>(angle));
      m = {m[0], m[1], phase * m[2], phase * m[3]};
    }
  };
  if (gate.kind == OperationKind::rz) {
    rz(gate.angles[0]);
    return m;
  }
  rz(gate.angles[2]);
  const float c = std::cos(static_cast<float>(gate.angles[0] / 2));
  const float s = std::sin(static_cast<float>(gate.angles[0] / 2));
  m = {c * m[0] - s * m[2], c * m[1] - s * m[3], s * m[0] + c * m[2], s * m[1] + c * m[3]};
  rz(gate.angles[1]);
  return m;
}

}  // namespace

NoisyCircuit::NoisyCircuit(const Device& placed) : device_(placed) {
  for (const DeviceQubit& qubit : placed.qubits) {
    relaxations_.emplace_back(qubit);
    pulse_strikes_.push_back(pulse_strikes(qubit));
  }
  for (const Coupler& coupler : placed.couplers) {
    coupler_strikes_.push_back(coupler_strikes(placed, coupler));
    couplers_[coupler.first][coupler.second] = &coupler;
    if (const Coupler*& backwards = couplers_[coupler.second][coupler.first];
        backwards == nullptr) {
      backwards = &coupler;
    }
  }
}

template <class Scalar>
void NoisyCircuit::group(const Program& program, Steps<Scalar>& blocks) {
  static constexpr Matrix2<Scalar> kIdentity{1, 0, 0, 1};
  std::array<Matrix2<Scalar>, kMaxQubits> pending;
  pending.fill(kIdentity);
  std::array<Wait, kMaxQubits> waits{};
  const auto take = [&](Wire wire, bool turned) {
    Wait wait = std::exchange(waits[wire], {.is_turned = turned});
    wait.pulses = std::max(wait.pulses, wait.is_turned == turned ? 0 : 1);
    return wait;
  };
  for (const Operation& gate : program.operations) {
    if (gate.kind != OperationKind::cnot) {
      pending[gate.wire] = after_gate(gate, pending[gate.wire]);
      waits[gate.wire].pulses = gate.kind == OperationKind::rz ? waits[gate.wire].pulses : 2;
      continue;
    }
    const Coupler* coupler = couplers_[gate.wire][gate.target];
    if (coupler == nullptr) {
      fail("{} has no gate between the qubits of wires {} and {}", device_.name, gate.wire,
           gate.target);
    }
    // Hadamards turn a CZ into a CNOT on its target, and reverse a directed gate on both wires.
    const bool reversed = coupler->directed && coupler->first != gate.wire;
    const WirePair wires{gate.wire, gate.target};
    steps_.push_back(
        {wires,
         coupler,
         {take(gate.wire, reversed), take(gate.target, reversed || !coupler->directed)}});
    Matrix4<Scalar> matrix = kronecker(std::exchange(pending[gate.wire], kIdentity),
                                       std::exchange(pending[gate.target], kIdentity));
    std::swap_ranges(matrix.begin() + 8, matrix.begin() + 12, matrix.begin() + 12);
    blocks.push_back({wires, matrix});
  }
  for (const Wire wire : program.measured) {
    const WirePair wires{wire, wire == 0 ? Wire{1} : Wire{0}};
    steps_.push_back({wires, nullptr, {take(wire, false), {}}});
    blocks.push_back({wires, kronecker(pending[wire], kIdentity)});
  }
}

// Goes back from the measurement. A wire waits between its CNOT and the pulses of its next step;
// before its first CNOT it is |0>, which does not relax.
void NoisyCircuit::schedule_late() {
  std::array<double, kMaxQubits> busy{};  // How long before the end each wire's next pulses start.
  std::array<Wait*, kMaxQubits> next{};
  for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) {
    const std::array wires{step->wires.first, step->wires.second};
    const bool joins = step->coupler != nullptr;
    const double start = joins ? std::max(busy[wires[0]], busy[wires[1]]) + step->coupler->time : 0;
    for (int side = 0; side < (joins ? 2 : 1); ++side) {
      const Wire wire = wires[side];
      if (next[wire] != nullptr) {
        next[wire]->time = start - busy[wire];
      }
      next[wire] = &step->waits[side];
      busy[wire] = start + next[wire]->pulses * device_.qubits[wire].pulse_time;
    }
  }
}

void NoisyCircuit::load(const Program& program) {
  if (program.qubits != std::ssize(device_.qubits)) {
    fail("the circuit has {} wires, and {} qubits were chosen", program.qubits,
         device_.qubits.size());
  }
  steps_.clear();
  real_steps.clear();
  complex_steps.clear();
  if (std::all_of(program.operations.begin(), program.operations.end(), [](const Operation& gate) {
        return gate.kind == OperationKind::ry || gate.kind == OperationKind::cnot;
      })) {
    group(program, real_steps);
  } else {
    group(program, complex_steps);
  }
  schedule_late();
  ends_.clear();
  double sum = 0;
  for (const auto& [wires, coupler, waits] : steps_) {
    for (const int side : {0, 1}) {
      if (const Wire wire = side == 0 ? wires.first : wires.second;
          side == 0 || coupler != nullptr) {
        sum += waits[side].time * relaxations_[wire].total() +
               waits[side].pulses * pulse_strikes_[wire];
      }
      ends_.push_back(sum);
    }
    sum += coupler == nullptr ? 0 : coupler_strikes_[coupler - device_.couplers.data()];
    ends_.push_back(sum);
  }
}

NoisyCircuit::Strike NoisyCircuit::strike_at(double position, Random& random) const noexcept {
  const std::size_t site = std::upper_bound(ends_.begin(), ends_.end(), position) - ends_.begin();
  const std::size_t index = site / 3;
  const std::size_t side = site % 3;
  if (side == 2) {
    const std::size_t paulis = 1 + random.below(15);
    return {index, kronecker(kPaulis[paulis / 4], kPaulis[paulis % 4]), {}};
  }
  const Step& step = steps_[index];
  const Wait& wait = step.waits[side];
  const auto on_wire = [&](Matrix2<float> m) {
    m = wait.is_turned ? between_hadamards(m) : m;
    return side == 0 ? kronecker(m, kPaulis[0]) : kronecker(kPaulis[0], m);
  };
  const Relaxation& rates = relaxations_[side == 0 ? step.wires.first : step.wires.second];
  const double offset = ends_[site] - position;
  if (offset <= wait.time * rates.damping) {
    const auto kept = static_cast<float>(rates.kept);
    return {index, on_wire({1, 0, 0, kept}), on_wire({0, std::sqrt(1 - kept * kept), 0, 0})};
  }
  return {
      index, on_wire(kPaulis[offset <= wait.time * rates.total() ? 3 : 1 + random.below(3)]), {}};
}

}  // namespace qixel
