#include "circuit/orthogonal_block.hpp"
#include "support/reference.hpp"
#include "support/testing.hpp"

using namespace qixel;
using namespace qixel::testing;

namespace {

Matrix4<double> matrix_of(const Circuit& circuit) {
  Matrix4<double> matrix{};
  for (int column = 0; column < 4; ++column) {
    std::vector<double> state(4);
    state[column] = 1;
    reference_run(circuit, state);
    for (int row = 0; row < 4; ++row) {
      matrix[4 * row + column] = state[row];
    }
  }
  return matrix;
}

void check_round_trip(const Matrix4<double>& matrix) {
  const Block<double> block{{0, 1}, matrix};
  const Circuit circuit = decompose(2, {&block, 1});
  CHECK(cnot_count(circuit.layout) <= 3);
  CHECK(max_difference(matrix_of(circuit), matrix) < 1e-10);
}

}  // namespace

TEST_CASE("chains and layers") {
  CHECK(folded_chain(11) == std::vector<Wire>{9, 7, 5, 3, 1, 0, 2, 4, 6, 8, 10});
  CHECK(staircase_layer(folded_chain(3)) == std::vector<WirePair>{{1, 0}, {0, 2}});
  CHECK(centre_sequential_layer(plain_chain(7)) ==
        std::vector<WirePair>{{2, 3}, {3, 4}, {4, 5}, {5, 6}, {1, 2}, {0, 1}});
  CHECK(centre_sequential_layer(plain_chain(3), 1) == std::vector<WirePair>{{1, 2}, {0, 1}});
  CHECK_FAILS(centre_sequential_layer(plain_chain(3), 2), "no bond 2");
  CHECK_FAILS(centre_sequential_layer(plain_chain(3), -1), "no bond -1");

  const std::vector<Wire> chain = plain_chain(11);
  const Layout staircase = so4_layout(chain, staircase_layer(chain));
  const Layout centred = so4_layout(chain, centre_sequential_layer(chain));
  CHECK(angle_count(staircase) == 11 + 4 * 10);
  CHECK(cnot_count(centred) == 20);
  CHECK(two_qubit_depth(staircase) == 20);
  CHECK(two_qubit_depth(centred) == 12);
}

TEST_CASE("every signed permutation decomposes and recomposes") {
  std::array order{0, 1, 2, 3};
  do {
    for (int signs = 0; signs < 16; ++signs) {
      Matrix4<double> matrix{};
      for (int row = 0; row < 4; ++row) {
        matrix[4 * row + order[row]] = (signs >> row & 1) != 0 ? -1 : 1;
      }
      check_round_trip(matrix);
    }
  } while (std::next_permutation(order.begin(), order.end()));
}

TEST_CASE("random and nearly degenerate blocks decompose and recompose") {
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    Circuit circuit = random_circuit(2, 16, random);
    for (double& angle : circuit.angles) {
      angle *= std::pow(10.0, -(trial % 15));
    }
    check_round_trip(matrix_of(circuit));
  }
}

TEST_CASE("a block that is not orthogonal is refused") {
  for (const double diagonal : {0.0, 2.0, double{NAN}}) {
    Block<double> block;
    for (int i = 0; i < 4; ++i) {
      block.matrix[5 * i] = diagonal;
    }
    CHECK_FAILS(decompose(2, {&block, 1}), "orthogonal");
  }
}

TEST_CASE("blocks of zero to three CNOTs are written with exactly that many") {
  Random random(2);
  for (int trial = 0; trial < 40; ++trial) {
    OrthogonalBlock rotation{{0, 1}, trial % 4};
    for (Quaternion& half : rotation.halves) {
      for (int factor = 0; factor <= std::min(rotation.cnots, 2); ++factor) {
        half = multiply(half, turn(1 + factor % 2, 3 * random.normal()));
      }
    }
    const Circuit circuit = to_circuit({0, 1}, {&rotation, 1});
    CHECK(cnot_count(circuit.layout) == rotation.cnots);
    CHECK(max_difference(matrix_of(circuit), to_block(rotation).matrix) < 1e-12);
  }
}

TEST_CASE("fusing a gate list and decomposing its blocks both keep the circuit") {
  Random random(3);
  for (int trial = 0; trial < 50; ++trial) {
    const int qubits = 2 + trial % 5;
    const Circuit circuit = random_circuit(qubits, trial, random);
    const Fusion fusion(circuit.layout);
    std::vector<Block<double>> blocks(fusion.block_count());
    fusion.blocks<double>(circuit.angles, blocks);

    std::vector<double> expected = random_state(qubits, random);
    std::vector<double> fused = expected;
    std::vector<double> decomposed = expected;
    reference_run(circuit, expected);
    for (const Block<double>& block : blocks) {
      reference_apply(block, fused);
    }
    reference_run(decompose(qubits, blocks), decomposed);
    CHECK(max_difference(fused, expected) < 1e-12);
    CHECK(max_difference(decomposed, expected) < 1e-12);
  }
  const std::vector<Wire> chain = plain_chain(11);
  CHECK(Fusion(so4_layout(chain, staircase_layer(chain))).block_count() == 10);
}

TEST_CASE("a damaged circuit is refused") {
  const Layout good{2, {0, 1}, {{GateKind::ry, 1}}};
  CHECK_FAILS(check(Circuit{good, {}}), "1 RY gates but 0 angles");
  CHECK_FAILS(check(Circuit{good, {NAN}}), "NaN");
  CHECK_FAILS(check(Layout{2, {0, 0}, {}}), "chain");
  CHECK_FAILS(check(Layout{2, {0, 1}, {{GateKind::ry, 2}}}), "wire 2 is out of range");
  CHECK_FAILS(check(Layout{2, {0, 1}, {{GateKind::cnot, 1, 1}}}), "control and target");
  CHECK_FAILS(check(Layout{67, {}, {}}), "not 67");
}
