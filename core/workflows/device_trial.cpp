#include <algorithm>
#include <cmath>

#include <qixel/sim.hpp>
#include <qixel/workflows/device_trial.hpp>

namespace qixel {
namespace {

double median_error(std::vector<double> errors) {
  if (errors.empty()) {
    return 0;
  }
  const auto middle = errors.begin() + std::ssize(errors) / 2;
  std::nth_element(errors.begin(), middle, errors.end());
  return *middle;
}

}  // namespace

Device with_noise_scaled(Device device, double factor) {
  check_range("noise", factor, {0, 100});
  // Repeated errors tend to a half, beyond which a qubit or a gate would count as dead.
  constexpr double kLimit = 0.5;
  const auto scale = [factor](double& error) {
    if (error < kLimit) {
      error = -kLimit * std::expm1(factor * std::log1p(-error / kLimit));
    }
  };
  for (DeviceQubit& qubit : device.qubits) {
    scale(qubit.pulse_error);
    scale(qubit.reads_1_for_0);
    scale(qubit.reads_0_for_1);
    qubit.t1 = factor > 0 ? qubit.t1 / factor : DeviceQubit{}.t1;
    qubit.t2 = factor > 0 ? qubit.t2 / factor : DeviceQubit{}.t2;
  }
  for (Coupler& coupler : device.couplers) {
    scale(coupler.error);
  }
  return device;
}

DeviceSummary summarize(const Device& device) {
  std::vector<double> gates(device.couplers.size());
  std::vector<double> readouts(device.qubits.size());
  std::transform(device.couplers.begin(), device.couplers.end(), gates.begin(),
                 [](const Coupler& coupler) { return coupler.error; });
  std::transform(
      device.qubits.begin(), device.qubits.end(), readouts.begin(),
      [](const DeviceQubit& qubit) { return (qubit.reads_1_for_0 + qubit.reads_0_for_1) / 2; });
  return {device.name, device.qubits.size(), median_error(std::move(gates)),
          median_error(std::move(readouts))};
}

DeviceRun try_on_device(const Circuit& circuit, const Device& device, std::uint32_t shots,
                        Random& random, std::optional<std::size_t> trajectories) {
  constexpr std::size_t kStepWork = std::size_t{1} << 27;  // Amplitudes times CNOTs.
  constexpr std::size_t kFewestTrajectories = 16;
  constexpr std::size_t kMostTrajectories = 2048;
  check_range("shots", shots, {1});
  Program program = to_program(circuit);
  program.measured = plain_chain(program.qubits);
  std::reverse(program.measured.begin(), program.measured.end());  // Wire 0 is the top bit.
  const Device placed = place(device, program);
  NoisySimulator simulator(placed);
  simulator.load(program);
  const std::size_t affordable =
      (kStepWork >> program.qubits) / std::max(cnot_count(circuit.layout), 1);
  const std::span<const double> chances = simulator.distribution(
      trajectories.value_or(std::clamp(affordable, kFewestTrajectories, kMostTrajectories)),
      random);
  return {sample_counts(chances, shots, random.bits()), simulator.error_free_share(),
          physical_qubits(placed)};
}

}  // namespace qixel
