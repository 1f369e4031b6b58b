// A program as the device runs it: its steps, and the errors that may strike before each.
#pragma once

#include "device/error_rates.hpp"
#include "device/steps.hpp"

namespace qixel {

/// A step is a CNOT with the one-qubit gates before it, or the last one-qubit gates of a wire.
class NoisyCircuit {
 public:
  explicit NoisyCircuit(const Device& placed);

  void load(const Program& program);

  /// An error on the two wires of a step, just before it. If there are two matrices, they are
  /// the Kraus operators of amplitude damping.
  struct Strike {
    std::size_t step = 0;
    Matrix4<float> matrix{};
    std::optional<Matrix4<float>> other;
  };

  /// The expected strikes of a shot. Each has a position from 0 to this, in the order of time.
  double strikes() const noexcept { return ends_.empty() ? 0 : ends_.back(); }
  Strike strike_at(double position, Random& random) const noexcept;

  /// One of these holds the steps, and the other is empty.
  Steps<float> real_steps;
  Steps<std::complex<float>> complex_steps;

 private:
  // What one wire meets from the start of its last CNOT up to a step.
  struct Wait {
    double time = 0;         // In which it relaxes.
    int pulses = 0;          // Before the step's CNOT.
    bool is_turned = false;  // Whether the device holds it with X and Z exchanged.
  };

  struct Step {
    WirePair wires;
    const Coupler* coupler = nullptr;
    std::array<Wait, 2> waits{};
  };

  template <class Scalar>
  void group(const Program& program, Steps<Scalar>& blocks);
  void schedule_late();

  const Device& device_;
  std::vector<Relaxation> relaxations_;
  std::vector<double> pulse_strikes_;
  std::vector<double> coupler_strikes_;
  std::array<std::array<const Coupler*, kMaxQubits>, kMaxQubits> couplers_{};
  std::vector<Step> steps_;
  std::vector<double> ends_;  // Cumulative strikes; per step those of each wire, then of the CNOT.
};

}  // namespace qixel
