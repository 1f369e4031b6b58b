// Python scripts that can be run or imported. Users' text stays below line 2, where Python would
// take a comment for the file's encoding.
#include "formats/export/program_text.hpp"

namespace qixel {
namespace {

std::string constants(const Program& program) {
  std::string text = comments(program, "# ") + "QUBITS = " + std::to_string(program.qubits) + "\n";
  if (!program.measured.empty()) {
    text += "MEASURED = [" + wire_list(program.measured, ", ") + "]\n";
  }
  return text;
}

}  // namespace

std::string pennylane_script(const Program& program) {
  std::string text =
      R"("""A circuit from qixel. Run this file, or call circuit() inside your own QNode."""

import pennylane as qml

)" + constants(program) +
      "\n\ndef circuit():\n";
  constexpr std::array kRotations{"    qml.RY(", "    qml.RZ(", "    qml.U3("};
  for (const Operation& operation : program.operations) {
    if (operation.kind == OperationKind::cnot) {
      append(text, "    qml.CNOT(wires=[", operation.wire, ", ", operation.target, "])\n");
    } else {
      append(text, kRotations[static_cast<std::size_t>(operation.kind)], AnglesOf{operation},
             ", wires=", operation.wire, ")\n");
    }
  }
  const auto qnode = [](const std::string& name, const std::string& result) {
    return "\n\n@qml.qnode(qml.device(\"default.qubit\", wires=QUBITS))\ndef " + name +
           "():\n    circuit()\n    return " + result + "\n";
  };
  const bool measures = !program.measured.empty();
  text += program.operations.empty() ? "    pass\n" : "";
  text += qnode("state", "qml.state()");
  text += measures ? qnode("probabilities", "qml.probs(wires=MEASURED)") : "";
  return text + "\n\nif __name__ == \"__main__\":\n    print(" +
         (measures ? "probabilities" : "state") + "())\n";
}

std::string qiskit_script(const Program& program) {
  std::string text = R"("""A circuit from qixel. Run this file, or import `circuit` from it."""

from qiskit import QuantumCircuit
from qiskit.quantum_info import Statevector

)" + constants(program);
  const bool measures = !program.measured.empty();
  text += measures ? "\ncircuit = QuantumCircuit(QUBITS, len(MEASURED))\n"
                   : "\ncircuit = QuantumCircuit(QUBITS)\n";
  constexpr std::array kRotations{"circuit.ry(", "circuit.rz(", "circuit.u("};
  for (const Operation& operation : program.operations) {
    if (operation.kind == OperationKind::cnot) {
      append(text, "circuit.cx(", operation.wire, ", ", operation.target, ")\n");
    } else {
      append(text, kRotations[static_cast<std::size_t>(operation.kind)], AnglesOf{operation}, ", ",
             operation.wire, ")\n");
    }
  }
  text += measures ? "circuit.measure(MEASURED, range(len(MEASURED)))\n" : "";
  return text + R"(

def state():
    """In qixel's order, with wire 0 as the most significant bit: the reverse of Qiskit's."""
    return Statevector(circuit.remove_final_measurements(inplace=False)).reverse_qargs().data


if __name__ == "__main__":
    print(state())
)";
}

}  // namespace qixel
