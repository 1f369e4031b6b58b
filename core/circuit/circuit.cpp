#include <algorithm>
#include <cmath>

#include <qixel/circuit.hpp>

#include "base/text.hpp"

namespace qixel {

void check(const Layout& layout) {
  if (layout.qubits < 1 || layout.qubits > kMaxQubits) {
    fail("a circuit must have 1 to {} qubits, not {}", kMaxQubits, layout.qubits);
  }
  check_chain(layout.chain, layout.qubits);
  for (const Gate& gate : layout.gates) {
    const int wire = std::max(gate.wire, gate.target);
    if (wire >= layout.qubits) {
      fail("wire {} is out of range for {} qubits", wire, layout.qubits);
    }
    if (gate.kind == GateKind::cnot && gate.wire == gate.target) {
      fail("a CNOT has wire {} as both control and target", wire);
    }
  }
}

void check(const Circuit& circuit) {
  check(circuit.layout);
  check_angles(circuit.angles, angle_count(circuit.layout));
}

void check_chain(std::span<const Wire> chain, int qubits) {
  const std::vector<Wire> wires = plain_chain(qubits);
  if (!std::is_permutation(chain.begin(), chain.end(), wires.begin(), wires.end())) {
    fail("the chain must list each of the {} wires once", qubits);
  }
}

void check_angles(std::span<const double> angles, std::size_t count) {
  if (angles.size() != count) {
    fail("the circuit has {} RY gates but {} angles", count, angles.size());
  }
  if (!std::all_of(angles.begin(), angles.end(), [](double a) { return std::isfinite(a); })) {
    fail("an angle is NaN or infinite");
  }
}

std::size_t angle_count(const Layout& layout) noexcept {
  return layout.gates.size() - cnot_count(layout);
}

int cnot_count(const Layout& layout) noexcept {
  return static_cast<int>(std::count_if(layout.gates.begin(), layout.gates.end(),
                                        [](Gate gate) { return gate.kind == GateKind::cnot; }));
}

int two_qubit_depth(const Layout& layout) noexcept {
  std::array<int, kMaxQubits> depth{};
  for (const Gate& gate : layout.gates) {
    if (gate.kind == GateKind::cnot) {
      depth[gate.wire] = depth[gate.target] = std::max(depth[gate.wire], depth[gate.target]) + 1;
    }
  }
  return *std::max_element(depth.begin(), depth.end());
}

}  // namespace qixel
