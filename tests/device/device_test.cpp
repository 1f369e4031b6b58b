#include <numeric>

#include <qixel/device_file.hpp>
#include <qixel/sim.hpp>

#include "support/testing.hpp"

using namespace qixel;
using namespace qixel::testing;

namespace {

Program line_program(int qubits, int layers, std::uint64_t seed) {
  std::vector<WirePair> pairs;
  for (int layer = 0; layer < layers; ++layer) {
    for (const WirePair pair : staircase_layer(folded_chain(qubits))) {
      pairs.push_back(pair);
    }
  }
  Circuit circuit{so4_layout(folded_chain(qubits), pairs), {}};
  Random random(seed);
  circuit.angles.resize(angle_count(circuit.layout));
  std::generate(circuit.angles.begin(), circuit.angles.end(), [&] { return 2 * random.normal(); });
  Program program = to_program(circuit);
  program.measured = plain_chain(qubits);
  std::reverse(program.measured.begin(), program.measured.end());
  return program;
}

std::vector<double> noisy_distribution(const ErrorRates& rates, const Program& program) {
  NoisySimulator simulator(place(uniform_device(rates), program));
  simulator.load(program);
  Random random(1);
  const auto distribution = simulator.distribution(40000, random);
  return {distribution.begin(), distribution.end()};
}

const Operation kCnot{OperationKind::cnot, 0, 1};
const Operation kFlip{OperationKind::ry, 0, 0, {M_PI}};

Program two_wires(std::vector<Operation> operations) {
  Program program;
  program.qubits = 2;
  program.chain = {0, 1};
  program.operations = std::move(operations);
  program.measured = {1, 0};
  return program;
}

}  // namespace

TEST_CASE("a perfect device gives the exact probabilities, of real and complex circuits") {
  Program program = line_program(5, 2, 3);
  if (GENERATE(false, true)) {
    program.operations.insert(
        program.operations.begin() + 9,
        {{OperationKind::u3, 1, 0, {0.3, 1.1, -0.7}}, {OperationKind::rz, 3, 0, {0.9}}});
  }
  const State state = simulate(program);
  std::vector<double> expected(state.size());
  for (std::size_t i = 0; i < state.parts.size(); ++i) {
    expected[i % state.size()] += state.parts[i] * state.parts[i];
  }
  CHECK(max_difference(noisy_distribution({}, program), expected) < 1e-6);
}

TEST_CASE("each kind of error has its textbook effect") {
  SECTION("a gate's error is its average infidelity") {
    const auto seen = noisy_distribution({.two_qubit_error = 0.09}, two_wires({kCnot}));
    CHECK(max_difference(seen, std::array{0.91, 0.03, 0.03, 0.03}) < 0.002);
  }
  SECTION("readout errors are asymmetric") {
    const auto seen =
        noisy_distribution({.reads_1_for_0 = 0.1, .reads_0_for_1 = 0.3}, two_wires({kFlip}));
    CHECK(max_difference(seen, std::array{0.27, 0.03, 0.63, 0.07}) < 1e-6);
  }
  SECTION("an excited qubit decays in T1") {
    const auto seen = noisy_distribution({.t1_us = 10, .t2_us = 8, .two_qubit_us = 2},
                                         two_wires({kFlip, kCnot, kCnot, kCnot}));
    CHECK(seen[2] + seen[3] == Approx(std::exp(-0.6)).margin(0.005));
  }
  SECTION("a CZ holds its target in a superposition, which dephases in T2") {
    const double t1 = GENERATE(5.0, 50.0);
    const auto seen =
        noisy_distribution({.t1_us = t1, .t2_us = 8, .two_qubit_us = 2}, two_wires({kCnot, kCnot}));
    CHECK(seen[0] + seen[2] - seen[1] - seen[3] == Approx(std::exp(-0.5)).margin(0.015));
  }
}

TEST_CASE("counts follow the distribution, and their seed") {
  const ErrorRates rates{.one_qubit_error = 0.002, .two_qubit_error = 0.03, .reads_0_for_1 = 0.1};
  const Program program = line_program(5, 2, 4);
  NoisySimulator simulator(place(uniform_device(rates), program));
  simulator.load(program);
  const std::uint32_t shots = GENERATE(16000, 100000);
  const auto counts = simulator.sample(shots, 5);
  CHECK(std::reduce(counts.begin(), counts.end()) == shots);
  const auto expected = noisy_distribution(rates, program);
  for (std::size_t i = 0; i < counts.size(); ++i) {
    CHECK(counts[i] / double(shots) == Approx(expected[i]).margin(0.04 * std::sqrt(expected[i])));
  }
  CHECK(counts == simulator.sample(shots, 5));
  CHECK(counts != simulator.sample(shots, 6));
}

TEST_CASE("the best line avoids dead and poor parts") {
  Device device = uniform_device({.qubits = 13, .two_qubit_error = 0.01});
  device.couplers[2].error = 1;     // Between 2 and 3.
  device.couplers[4].error = 0.05;  // Between 4 and 5.
  device.qubits[9].reads_0_for_1 = 1;
  const Program program = line_program(4, 1, 0);
  const auto physical = physical_qubits(place(device, program));
  std::vector<int> line;
  for (const Wire wire : program.chain) {
    line.push_back(physical[wire]);
  }
  CHECK((line == std::vector<int>{5, 6, 7, 8} || line == std::vector<int>{8, 7, 6, 5}));
  CHECK_FAILS(place(device, line_program(7, 1, 0)), "the longest found on device has 6");

  Program crossing = program;
  crossing.operations.push_back({OperationKind::cnot, program.chain[0], program.chain[3]});
  CHECK_FAILS(place(device, crossing), "not neighbours");
  CHECK(place(uniform_device({.all_pairs = true}), crossing).couplers.size() == 6);
}

TEST_CASE("calibration files") {
  const Device placed = place(read_device("superconducting"), line_program(5, 1, 0));
  CHECK(read_device(device_json(placed)) == placed);
  CHECK(read_device(R"({"two_qubit_error": 0.01, "readout_error": 0.02, "qubits": 3})") ==
        uniform_device({.qubits = 3, .two_qubit_error = 0.01, .readout_error = 0.02}));
  CHECK_FAILS(read_device(device_json(placed).substr(0, 300)), "damaged");
  CHECK_FAILS(read_device(R"({"two_qubit_error": 3})"), "two_qubit_error must be");
  CHECK_FAILS(read_device(R"({"two_qubit_error": "low"})"), "two_qubit_error cannot be");
  CHECK_FAILS(read_device(R"({"two_qubit_error": 0.01, "T1": 5})"), "no field");
  CHECK_FAILS(read_device(R"({"qubits": [[]], "gates": []})"), "lists no sx");
  CHECK_FAILS(read_device("fez"), "built-in");
}
