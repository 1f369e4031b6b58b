#include <algorithm>
#include <cmath>

#include <qixel/circuit.hpp>

#include "base/text.hpp"

namespace qixel {

void check(const Program& program) {
  check(Layout{program.qubits, program.chain, {}});
  const auto check_wire = [&](int wire) {
    if (wire >= program.qubits) {
      fail("wire {} is not one of {}", wire, program.qubits);
    }
  };
  for (const Operation& operation : program.operations) {
    check_wire(operation.wire);
    check_wire(operation.target);
    if (operation.kind == OperationKind::cnot && operation.wire == operation.target) {
      fail("a CNOT needs two different wires");
    }
    const auto [first, second, third] = operation.angles;
    if (!std::isfinite(first) || !std::isfinite(second) || !std::isfinite(third)) {
      fail("an angle is not a finite number");
    }
  }
  std::for_each(program.measured.begin(), program.measured.end(), check_wire);
  if (!program.physical.empty() && std::cmp_not_equal(program.physical.size(), program.qubits)) {
    fail("an initial layout must give one qubit for each wire");
  }
}

std::vector<int> initial_layout(const Program& program) {
  return program.physical.empty() ? initial_layout(program.chain) : program.physical;
}

Program to_program(const Circuit& circuit) {
  check(circuit);
  Program program;
  program.qubits = circuit.layout.qubits;
  program.chain = circuit.layout.chain;
  program.operations.reserve(circuit.layout.gates.size());
  auto angle = circuit.angles.begin();
  for (const Gate& gate : circuit.layout.gates) {
    program.operations.push_back(gate.kind == GateKind::ry
                                     ? Operation{OperationKind::ry, gate.wire, 0, {*angle++}}
                                     : Operation{OperationKind::cnot, gate.wire, gate.target});
  }
  return program;
}

std::optional<Circuit> to_circuit(const Program& program) {
  if (program.phase != 0) {
    return std::nullopt;
  }
  Circuit circuit{{program.qubits, program.chain, {}}, {}};
  for (const Operation& operation : program.operations) {
    if (operation.kind == OperationKind::ry) {
      circuit.layout.gates.push_back({GateKind::ry, operation.wire});
      circuit.angles.push_back(operation.angles[0]);
    } else if (operation.kind == OperationKind::cnot) {
      circuit.layout.gates.push_back({GateKind::cnot, operation.wire, operation.target});
    } else {
      return std::nullopt;
    }
  }
  return circuit;
}

}  // namespace qixel
