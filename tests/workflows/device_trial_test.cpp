#include <qixel/workflows/device_trial.hpp>
#include <qixel/workflows/exporting.hpp>

#include "support/testing.hpp"

using namespace qixel;

namespace {

/// Prepares |10> when the angle is pi, and |11> after the CNOT.
Circuit flip_and_copy() {
  return {{2, {0, 1}, {{GateKind::ry, 0}, {GateKind::cnot, 0, 1}}}, {M_PI}};
}

}  // namespace

TEST_CASE("scaled noise is the same errors repeated, and what is dead stays dead") {
  Device device = uniform_device({.qubits = 3,
                                  .two_qubit_error = 0.01,
                                  .readout_error = 0.1,
                                  .t1_us = 100,
                                  .two_qubit_us = 0.1});
  device.couplers[1].error = 1;
  const Device twice = with_noise_scaled(device, 2);
  // A bit that is misread twice is right again.
  CHECK(twice.qubits[0].reads_1_for_0 == Approx(2 * 0.1 * 0.9));
  CHECK(twice.couplers[0].error == Approx(0.02).epsilon(0.02));
  CHECK(twice.qubits[2].t1 == 50);
  CHECK(summarize(twice).readout_error == Approx(0.18));
  CHECK(with_noise_scaled(device, 100).couplers[0].error < 0.5);
  CHECK(with_noise_scaled(device, 0).couplers[1].error == 1);
  CHECK_THROWS_WITH(with_noise_scaled(device, -1), Catch::Contains("noise"));
}

TEST_CASE("a trial's counts are those of a depolarised state") {
  const Device device = uniform_device({.two_qubit_error = 0.15});
  Random random(1);
  CHECK(try_on_device(flip_and_copy(), with_noise_scaled(device, 0), 50, random).counts ==
        std::vector<std::uint32_t>{0, 0, 0, 50});
  // An average infidelity r replaces the state by the mixed one with chance 4r / 3.
  const DeviceRun run = try_on_device(flip_and_copy(), device, 1'000'000, random);
  CHECK(run.counts[0] / 1e6 == Approx(0.05).margin(0.008));
  CHECK(run.counts[3] / 1e6 == Approx(0.85).margin(0.008));
  CHECK(run.initial_layout.size() == 2);
}

TEST_CASE("an export can measure its qubits") {
  std::string text;
  Export({.program = to_program(flip_and_copy())}, plan_export(".qasm", false, {.measure = true}),
         [&](const std::string& /*name*/, std::string_view file) { text = file; })
      .step();
  CHECK_THAT(text, Catch::Contains("measure q[1] -> c[1];"));
}
