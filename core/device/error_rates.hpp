// From a calibration to the expected numbers of errors. Each kind strikes as a Poisson process, and
// so many strikes on average give exactly its channel.
#pragma once

#include <algorithm>
#include <cmath>

#include <qixel/device.hpp>

namespace qixel {

/// Strikes per microsecond that together decay populations in T1 and coherences in T2.
struct Relaxation {
  explicit Relaxation(const DeviceQubit& qubit) noexcept {
    const double decay = 1 / qubit.t1;
    const double dephasing = std::max(1 / qubit.t2, decay / 2);
    // Where T2 exceeds T1, resets alone would dephase too fast, and flips do part of the decay.
    reset = std::min(decay, 2 * dephasing - decay);
    flip = (decay - reset) / 2;
    phase = std::max(0.0, dephasing - decay) / 2;
    infidelity = (decay + 2 * dephasing) / 4;
  }

  double total() const noexcept { return reset + flip + phase; }

  double reset;       ///< To |0>.
  double flip;        ///< X or Y.
  double phase;       ///< Z.
  double infidelity;  ///< Of the process, per microsecond.
};

/// Random Paulis, other than the identity, that give a process on `dimension` states this infidelity.
inline double depolarising_strikes(double infidelity, double dimension) noexcept {
  constexpr double kAlmostAll = 0.999;
  const double share = 1 - 1 / (dimension * dimension);
  return -share * std::log1p(-std::clamp(infidelity / share, 0.0, kAlmostAll));
}

/// For one pulse, with its relaxation.
inline double pulse_strikes(const DeviceQubit& qubit) noexcept {
  return depolarising_strikes(
      std::max(1.5 * qubit.pulse_error, qubit.pulse_time * Relaxation(qubit).infidelity), 2);
}

/// For one gate, less the relaxation that its reported error includes.
inline double coupler_strikes(const Device& device, const Coupler& coupler) noexcept {
  const double relaxation = Relaxation(device.qubits[coupler.first]).infidelity +
                            Relaxation(device.qubits[coupler.second]).infidelity;
  return depolarising_strikes(1.25 * coupler.error - coupler.time * relaxation, 4);
}

}  // namespace qixel
