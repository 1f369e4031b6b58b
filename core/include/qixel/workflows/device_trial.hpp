// Trying a device out: how noisy it is, more or less of that noise, and a quick run of a circuit.
#pragma once

#include <qixel/device.hpp>

namespace qixel {

/// As if every error struck `factor` times as often; 0 gives a perfect device. What is dead stays
/// dead, and nothing else dies. Throws unless the factor is from 0 to 100.
Device with_noise_scaled(Device device, double factor);

struct DeviceSummary {
  std::string name;
  std::size_t qubits = 0;
  double two_qubit_error = 0;
  double readout_error = 0;
};

template <>
struct Fields<DeviceSummary> {
  using T = DeviceSummary;
  static constexpr const char* name = "DeviceSummary";
  static constexpr std::tuple rows{
      Field{"name", &T::name}, Field{"qubits", &T::qubits},
      Field{"two_qubit_error", &T::two_qubit_error, "The median over its gates"},
      Field{"readout_error", &T::readout_error, "The median over its qubits"}};
};

DeviceSummary summarize(const Device& device);

struct DeviceRun {
  std::vector<std::uint32_t> counts;
  double error_free_share = 0;
  std::vector<int> initial_layout;
};

template <>
struct Fields<DeviceRun> {
  using T = DeviceRun;
  static constexpr const char* name = "DeviceRun";
  static constexpr std::tuple rows{
      Field{"counts", &T::counts, "Per basis state, with wire 0 as the top bit"},
      Field{"error_free_share", &T::error_free_share,
            "The chance that a shot meets no error before it is read"},
      Field{"initial_layout", &T::initial_layout, "The device's qubit for each wire"}};
};

/// Measures a circuit on the device's best qubits. All shots are drawn from one distribution, which
/// is estimated from so many faulty trajectories; by default, from as many as make a short step.
DeviceRun try_on_device(const Circuit& circuit, const Device& device, std::uint32_t shots,
                        Random& random, std::optional<std::size_t> trajectories = {});

using DeviceTrialTables = Tables<DeviceSummary, DeviceRun>;

}  // namespace qixel
