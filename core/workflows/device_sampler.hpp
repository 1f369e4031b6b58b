// Shots on a noisy device, with the outcomes in the order of `sample_program`.
#pragma once

#include <qixel/device.hpp>

namespace qixel {

/// With all its wires measured, if it measures none.
Program with_measurements(Program program);

/// Chooses qubits anew only when the gates change. Use one object per thread; the device must
/// outlive it.
class DeviceSampler {
 public:
  explicit DeviceSampler(const Device& device) : device_(&device) {}

  const std::vector<int>& qubits_for(const Program& program);
  std::vector<std::uint32_t> sample(const Program& program, std::uint32_t shots,
                                    std::uint64_t seed);

 private:
  const Device* device_;
  Program placed_;  // Without its angles.
  std::vector<int> qubits_;
  std::unique_ptr<NoisySimulator> simulator_;
};

}  // namespace qixel
