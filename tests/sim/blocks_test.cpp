#include <numbers>

#include <qixel/sim.hpp>

#include "sim/tape.hpp"
#include "support/reference.hpp"
#include "support/testing.hpp"

using namespace qixel;
using namespace qixel::testing;
using Complex = std::complex<double>;

namespace {

template <class Scalar>
Scalar random_scalar(Random& random) {
  if constexpr (std::is_floating_point_v<Scalar>) {
    return static_cast<Scalar>(random.uniform() - 0.5);
  } else {
    return {random_scalar<RealOf<Scalar>>(random), random_scalar<RealOf<Scalar>>(random)};
  }
}

template <class Scalar>
std::vector<Complex> random_amplitudes(int qubits, Random& random) {
  std::vector<Complex> state(std::size_t{1} << qubits);
  for (Complex& amplitude : state) {
    amplitude = random_scalar<Scalar>(random);
  }
  return state;
}

template <class Scalar>
std::vector<RealOf<Scalar>> planes(const std::vector<Complex>& state) {
  std::vector<RealOf<Scalar>> parts(state.size() * sizeof(Scalar) / sizeof(RealOf<Scalar>));
  for (std::size_t i = 0; i < parts.size(); ++i) {
    parts[i] = i < state.size() ? state[i].real() : state[i - state.size()].imag();
  }
  return parts;
}

// c s^H - s c^H, summed over the wires that the block leaves alone.
std::vector<Complex> reference_gradient(WirePair wires, const std::vector<Complex>& s,
                                        const std::vector<Complex>& c) {
  const std::size_t first = s.size() >> (wires.first + 1);
  const std::size_t second = s.size() >> (wires.second + 1);
  const std::array<std::size_t, 4> offsets{0, second, first, first | second};
  std::vector<Complex> gradient(16);
  for (std::size_t base = 0; base < s.size(); ++base) {
    for (int i = 0; i < 16 && (base & offsets[3]) == 0; ++i) {
      const std::size_t row = base + offsets[i / 4];
      const std::size_t column = base + offsets[i % 4];
      gradient[i] += c[row] * std::conj(s[column]) - s[row] * std::conj(c[column]);
    }
  }
  return gradient;
}

template <class Scalar>
void check_block(int qubits, WirePair wires, Random& random) {
  const double tolerance = sizeof(RealOf<Scalar>) == 4 ? 1e-5 : 1e-13;
  Block<Scalar> block{wires};
  Block<Complex> inverse{wires};
  for (int i = 0; i < 16; ++i) {
    block.matrix[i] = random_scalar<Scalar>(random);
    inverse.matrix[4 * (i % 4) + i / 4] = std::conj(Complex(block.matrix[i]));
  }
  auto expected = random_amplitudes<Scalar>(qubits, random);
  auto state = planes<Scalar>(expected);
  apply_blocks<Scalar>({&block, 1}, state);
  reference_apply(block, expected);
  REQUIRE(max_difference(state, planes<Scalar>(expected)) < tolerance);

  auto expected_cotangent = random_amplitudes<Scalar>(qubits, random);
  auto cotangent = planes<Scalar>(expected_cotangent);
  Matrix4<Scalar> gradient;
  gradient.fill(1);
  adjoint_blocks<Scalar>({&block, 1}, state, cotangent, {&gradient, 1});
  std::vector<Complex> added(gradient.begin(), gradient.end());
  for (Complex& entry : added) {
    entry -= 1;
  }
  REQUIRE(max_difference(added, reference_gradient(wires, expected, expected_cotangent)) <
          tolerance);
  reference_apply(inverse, expected);
  reference_apply(inverse, expected_cotangent);
  REQUIRE(max_difference(state, planes<Scalar>(expected)) < tolerance);
  REQUIRE(max_difference(cotangent, planes<Scalar>(expected_cotangent)) < tolerance);
}

}  // namespace

TEMPLATE_TEST_CASE("a block on any pair of wires matches plain loops", "", float, double,
                   std::complex<float>, std::complex<double>) {
  on_every_simd_target([] {
    Random random(1);
    for (const int qubits : {2, 3, 4, 5, 7}) {
      for (int pair = 0; pair < qubits * qubits; ++pair) {
        const WirePair wires{static_cast<Wire>(pair / qubits), static_cast<Wire>(pair % qubits)};
        if (wires.first != wires.second) {
          CAPTURE(qubits, pair);
          check_block<TestType>(qubits, wires, random);
        }
      }
    }
  });
}

TEST_CASE("a diagonal block matches plain loops, whichever of its phases are 1") {
  on_every_simd_target([] {
    Random random(4);
    for (int trial = 0; trial < 400; ++trial) {
      const int qubits = 2 + trial % 5;
      Block<Complex> block{random_pair(qubits, random)};
      for (int r = 0; r < 4; ++r) {
        const std::array angles{0.0, 0.0, 1e-12, random.normal()};
        block.matrix[5 * r] = std::polar(1.0, angles[random.below(angles.size())]);
      }
      auto expected = random_amplitudes<Complex>(qubits, random);
      auto state = planes<Complex>(expected);
      apply_blocks<Complex>({&block, 1}, state);
      reference_apply(block, expected);
      REQUIRE(max_difference(state, planes<Complex>(expected)) < 1e-15);
    }
  });
}

TEST_CASE("a program with swaps among its gates matches plain loops") {
  Random random(5);
  for (int trial = 0; trial < 40; ++trial) {
    const int qubits = 2 + trial % 7;
    Circuit circuit{{qubits, plain_chain(qubits), {}}, {}};
    for (int part = 0; part < trial / 3; ++part) {
      const Circuit some = random_circuit(qubits, 4, random);
      auto& gates = circuit.layout.gates;
      gates.insert(gates.end(), some.layout.gates.begin(), some.layout.gates.end());
      circuit.angles.insert(circuit.angles.end(), some.angles.begin(), some.angles.end());
      for (int swaps = 0; swaps < 3; ++swaps) {
        const auto [a, b] = random_pair(qubits, random);
        gates.insert(gates.end(),
                     {{GateKind::cnot, a, b}, {GateKind::cnot, b, a}, {GateKind::cnot, a, b}});
      }
    }
    Program program = to_program(circuit);
    program.phase = std::numbers::pi / 2;  // So that it is no real circuit.
    CHECK(max_difference(simulate(program).imaginary(), reference_state(circuit)) < 1e-13);
  }
}

TEST_CASE("a tape with room for none, some or all of the states gives the adjoint gradient") {
  Random random(3);
  const Circuit circuit = random_circuit(6, 80, random);
  const Fusion fusion(circuit.layout);
  std::vector<Block<double>> blocks(fusion.block_count());
  fusion.blocks<double>(circuit.angles, blocks);
  std::vector<double> state = random_state(6, random);
  std::vector<double> cotangent = random_state(6, random);

  Tape<double> tape;
  tape.reset(state.size(), blocks.size(), GENERATE(0, 1, 5, 1000) * state.size() * sizeof(double));
  std::copy(state.begin(), state.end(), tape.input().begin());
  tape.forward(blocks);
  reference_run(circuit, state);
  CHECK(max_difference(tape.output(), state) < 1e-13);

  std::vector<Matrix4<double>> found(blocks.size());
  std::vector<Matrix4<double>> expected(blocks.size());
  std::vector<double> carried = cotangent;
  tape.backward(blocks, carried, found);
  adjoint_blocks<double>(blocks, state, cotangent, expected);
  CHECK(max_difference(carried, cotangent) < 1e-13);
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    CHECK(max_difference(found[i], expected[i]) < 1e-13);
  }
}

TEMPLATE_TEST_CASE("the adjoint gradient by angle matches finite differences", "", float, double) {
  Random random(2);
  const Circuit circuit = random_circuit(6, 80, random);
  const std::vector<double> input = random_state(6, random);
  const std::vector<double> weights = random_state(6, random);
  std::vector<double> expected;
  for (std::size_t i = 0; i < circuit.angles.size(); ++i) {
    const auto loss = [&](double shift) {
      Circuit shifted = circuit;
      shifted.angles[i] += shift;
      std::vector<double> state = input;
      reference_run(shifted, state);
      return reference_overlap(state, weights);
    };
    expected.push_back((loss(1e-5) - loss(-1e-5)) / 2e-5);
  }

  on_every_simd_target([&] {
    const Fusion fusion(circuit.layout);
    std::vector<Block<TestType>> blocks(fusion.block_count());
    fusion.blocks<TestType>(circuit.angles, blocks);
    std::vector<TestType> state(input.begin(), input.end());
    std::vector<TestType> cotangent(weights.begin(), weights.end());
    std::vector<Matrix4<TestType>> gradients(blocks.size());
    apply_blocks<TestType>(blocks, state);
    adjoint_blocks<TestType>(blocks, state, cotangent, gradients);
    std::vector<double> by_angle(circuit.angles.size());
    fusion.angle_gradient<TestType>(circuit.angles, gradients, by_angle);
    CHECK(max_difference(by_angle, expected) < (sizeof(TestType) == 4 ? 1e-5 : 1e-9));
  });
}
