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
    constexpr double kMostKept =
        0.8;  // Takes a T2 of up to 1.8 T1. Gentler strikes come more often.
    const double decay = 1 / qubit.t1;
    const double dephasing = std::max(1 / qubit.t2, decay / (1 + kMostKept));
    kept = decay > dephasing ? decay / dephasing - 1 : 0;
    damping = decay / (1 - kept * kept);
    phase = std::max(0.0, dephasing - decay) / 2;
    infidelity = (decay + 2 * dephasing) / 4;
  }

  double total() const noexcept { return damping + phase; }

  double damping;     ///< Amplitude damping.
  double kept;        ///< What one of those leaves of the amplitude of |1>.
  double phase;       ///< Z.
  double infidelity;  ///< Of the process, per microsecond.
};

/// Random Paulis, other than the identity, that give a process on `dimension` states this
/// infidelity.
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
