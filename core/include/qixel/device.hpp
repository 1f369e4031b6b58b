// Noisy devices: their calibration, the choice of qubits, and sampling under their errors.
// Times are in microseconds. Gate errors are average infidelities, as benchmarking reports them.
#pragma once

#include <memory>

#include <qixel/circuit.hpp>
#include <qixel/fields.hpp>

namespace qixel {

struct DeviceQubit {
  std::uint32_t index = 0;  ///< The device's own number for it.
  double t1 = std::numeric_limits<double>::infinity();
  double t2 = std::numeric_limits<double>::infinity();
  double pulse_error = 0;  ///< Of a quarter turn. Any one-qubit gate takes two.
  double pulse_time = 0;
  double reads_1_for_0 = 0;
  double reads_0_for_1 = 0;

  bool operator==(const DeviceQubit&) const = default;
};

/// A two-qubit gate that the device has. An error of 1 marks it as dead.
struct Coupler {
  std::uint32_t first = 0;  ///< A position in `Device::qubits`.
  std::uint32_t second = 0;
  double error = 0;
  double time = 0;
  bool directed = false;  ///< A CNOT or ECR from `first` to `second`; otherwise a CZ.

  bool operator==(const Coupler&) const = default;
};

struct Device {
  std::string name;
  std::vector<DeviceQubit> qubits;
  std::vector<Coupler> couplers;

  bool operator==(const Device&) const = default;
};

inline constexpr int kMaxDeviceQubits = 10000;

/// Throws on a figure that is out of range, naming its qubit.
void check(const Device& device);

/// A device whose qubits are all alike.
struct ErrorRates {
  std::string name = "device";
  int qubits = kMaxQubits;
  bool all_pairs = false;
  double one_qubit_error = 0;
  double two_qubit_error = 0;
  double readout_error = 0;
  std::optional<double> reads_1_for_0{};
  std::optional<double> reads_0_for_1{};
  std::optional<double> t1_us{};
  std::optional<double> t2_us{};
  double one_qubit_us = 0;
  double two_qubit_us = 0;
};

template <>
struct Fields<ErrorRates> {
  using T = ErrorRates;
  static constexpr const char* name = "ErrorRates";
  static constexpr std::tuple rows{
      Field{"name", &T::name},
      Field{"qubits", &T::qubits, "", {1, kMaxDeviceQubits}},
      Field{"all_pairs", &T::all_pairs, "Whether a CNOT may join any two qubits (default a line)"},
      Field{"one_qubit_error", &T::one_qubit_error, "Of a quarter turn", {0, 0.5}},
      Field{"two_qubit_error", &T::two_qubit_error, "", {0, 0.5}},
      Field{"readout_error", &T::readout_error, "", {0, 0.5}},
      Field{"reads_1_for_0", &T::reads_1_for_0, "In place of readout_error", {0, 0.5}},
      Field{"reads_0_for_1", &T::reads_0_for_1, "Likewise", {0, 0.5}},
      Field{"t1_us", &T::t1_us, "", above(0)},
      Field{"t2_us", &T::t2_us, "", above(0)},
      Field{"one_qubit_us", &T::one_qubit_us, "", {0}},
      Field{"two_qubit_us", &T::two_qubit_us, "", {0}}};
};

Device uniform_device(const ErrorRates& rates);

/// The device of this name: "superconducting" or "trapped-ion".
std::optional<Device> built_in_device(std::string_view name);

/// The line of working qubits on which `program` meets the fewest errors, as a device whose qubit i
/// carries wire i. Throws if there is none.
Device place(const Device& device, const Program& program);

/// Of a placed device: `Program::physical`, which Qiskit takes as `initial_layout`.
std::vector<int> physical_qubits(const Device& placed);

/// Runs programs on a placed device, with each gate as late as possible. Errors are drawn shot by
/// shot: depolarising with each gate, relaxation and dephasing in between, and misread bits.
/// Bit i of an outcome is `measured[i]`. Use one object per thread.
class NoisySimulator {
 public:
  explicit NoisySimulator(const Device& placed);
  NoisySimulator(NoisySimulator&&) noexcept;
  ~NoisySimulator();

  /// Throws on a CNOT between qubits that the device does not join.
  void load(const Program& program);

  /// The chance that a shot meets no error before it is read.
  double error_free_share() const noexcept;

  /// The probability of each outcome, from the error-free state and `trajectories` faulty ones.
  /// It holds until the next call.
  std::span<const double> distribution(std::size_t trajectories, Random& random);

  /// How often each outcome comes up. Past 16,384 shots, several share a trajectory.
  std::vector<std::uint32_t> sample(std::uint32_t shots, std::uint64_t seed);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// Applies readout errors to the probabilities of outcomes. `transposed` carries a derivative back.
template <class Real>
void misread(const Device& placed, std::span<const Wire> measured, std::span<Real> values,
             bool transposed = false) noexcept;

}  // namespace qixel
