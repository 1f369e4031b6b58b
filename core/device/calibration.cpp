#include <algorithm>

#include <qixel/device.hpp>

#include "base/text.hpp"

namespace qixel {

void check(const Device& device) {
  if (device.qubits.empty() || device.qubits.size() > kMaxDeviceQubits) {
    fail("a device must have 1 to {} qubits, not {}", kMaxDeviceQubits, device.qubits.size());
  }
  const auto is_share = [](double value) { return value >= 0 && value <= 1; };
  const auto is_time = [](double value) { return value >= 0 && value < 1e9; };
  for (const DeviceQubit& qubit : device.qubits) {
    if (!(qubit.t1 > 0 && qubit.t2 > 0 && is_time(qubit.pulse_time))) {
      fail("qubit {} has a T1, T2 or gate time that is not a positive time", qubit.index);
    }
    if (!is_share(qubit.pulse_error) || !is_share(qubit.reads_1_for_0) ||
        !is_share(qubit.reads_0_for_1)) {
      fail("qubit {} has an error rate that is not from 0 to 1", qubit.index);
    }
  }
  for (const auto& [first, second, error, time, directed] : device.couplers) {
    if (std::max(first, second) >= device.qubits.size() || first == second) {
      fail("a gate joins qubits {} and {}, of {}", first, second, device.qubits.size());
    }
    if (!is_share(error) || !is_time(time)) {
      fail("the gate on qubits {} and {} has an impossible error rate or time", first, second);
    }
  }
}

Device uniform_device(const ErrorRates& rates) {
  check_fields(rates);
  if ((rates.t1_us || rates.t2_us) && rates.two_qubit_us == 0) {
    fail("t1_us and t2_us need two_qubit_us, the time that a gate takes");
  }
  Device device{rates.name, {}, {}};
  const DeviceQubit perfect;
  // The qubits are alike, so no circuit can use more than these.
  for (int i = 0; i < std::min(rates.qubits, kMaxQubits); ++i) {
    const auto index = static_cast<std::uint32_t>(i);
    device.qubits.push_back({.index = index,
                             .t1 = rates.t1_us.value_or(perfect.t1),
                             .t2 = rates.t2_us.value_or(perfect.t2),
                             .pulse_error = rates.one_qubit_error,
                             .pulse_time = rates.one_qubit_us,
                             .reads_1_for_0 = rates.reads_1_for_0.value_or(rates.readout_error),
                             .reads_0_for_1 = rates.reads_0_for_1.value_or(rates.readout_error)});
    for (std::uint32_t other = rates.all_pairs || i == 0 ? 0 : index - 1; other < index; ++other) {
      device.couplers.push_back({other, index, rates.two_qubit_error, rates.two_qubit_us});
    }
  }
  return device;
}

std::optional<Device> built_in_device(std::string_view name) {
  if (name == "superconducting") {
    return uniform_device({.name = "superconducting",
                           .one_qubit_error = 3e-4,
                           .two_qubit_error = 3e-3,
                           .reads_1_for_0 = 0.007,
                           .reads_0_for_1 = 0.015,
                           .t1_us = 150,
                           .t2_us = 100,
                           .one_qubit_us = 0.03,
                           .two_qubit_us = 0.08});
  }
  if (name == "trapped-ion") {
    return uniform_device({.name = "trapped-ion",
                           .all_pairs = true,
                           .one_qubit_error = 5e-5,
                           .two_qubit_error = 2e-3,
                           .readout_error = 0.003,
                           .t2_us = 1e6,
                           .one_qubit_us = 10,
                           .two_qubit_us = 300});
  }
  return std::nullopt;
}

std::vector<int> physical_qubits(const Device& placed) {
  std::vector<int> indices;
  indices.reserve(placed.qubits.size());
  for (const DeviceQubit& qubit : placed.qubits) {
    indices.push_back(qubit.index);
  }
  return indices;
}

template <class Real>
void misread(const Device& placed, std::span<const Wire> measured, std::span<Real> values,
             bool transposed) noexcept {
  for (std::size_t bit = 0; bit < measured.size(); ++bit) {
    const auto up = static_cast<Real>(placed.qubits[measured[bit]].reads_1_for_0);
    const auto down = static_cast<Real>(placed.qubits[measured[bit]].reads_0_for_1);
    const std::size_t stride = std::size_t{1} << bit;
    for (std::size_t start = 0; start < values.size(); start += 2 * stride) {
      for (std::size_t i = start; i < start + stride; ++i) {
        const Real zero = values[i];
        const Real one = values[i + stride];
        values[i] = (1 - up) * zero + (transposed ? up : down) * one;
        values[i + stride] = (1 - down) * one + (transposed ? down : up) * zero;
      }
    }
  }
}

template void misread(const Device&, std::span<const Wire>, std::span<float>, bool) noexcept;
template void misread(const Device&, std::span<const Wire>, std::span<double>, bool) noexcept;

}  // namespace qixel
