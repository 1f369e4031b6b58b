#include "workflows/device_sampler.hpp"

#include <algorithm>
#include <cstring>

namespace qixel {

Program with_measurements(Program program) {
  if (program.measured.empty()) {
    program.measured = plain_chain(program.qubits);
  }
  return program;
}

const std::vector<int>& DeviceSampler::qubits_for(const Program& program) {
  Program shape = with_measurements(program);
  for (Operation& gate : shape.operations) {
    gate.angles = {};
  }
  if (!simulator_ || shape.operations != placed_.operations || shape.chain != placed_.chain ||
      shape.measured != placed_.measured) {
    const Device placed = place(*device_, with_measurements(program));
    qubits_ = physical_qubits(placed);
    simulator_ = std::make_unique<NoisySimulator>(placed);
    placed_ = std::move(shape);
  }
  return qubits_;
}

std::vector<std::uint32_t> DeviceSampler::sample(const Program& program, std::uint32_t shots,
                                                 std::uint64_t seed) {
  qubits_for(program);
  Program run = with_measurements(program);
  std::reverse(run.measured.begin(), run.measured.end());
  simulator_->load(run);
  // As with `sampling_seed`, the shots depend on the circuit and not on its place in a file.
  for (const Operation& gate : run.operations) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, gate.angles.data(), sizeof bits);
    seed = Random(seed, bits).bits();
  }
  return simulator_->sample(shots, seed);
}

}  // namespace qixel
