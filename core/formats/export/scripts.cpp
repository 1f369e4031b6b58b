// Python scripts that can be run or imported. Users' text stays below line 2, where Python would
// take a comment for the file's encoding.
#include "formats/export/program_text.hpp"

namespace qixel {
namespace {

std::string script_constants(const Program& program) {
  std::string text = formatted("{}QUBITS = {}\n", comments(program, "# "), program.qubits);
  if (!program.measured.empty()) {
    append_format(text, "MEASURED = [{}]\n", wire_list(program.measured, ", "));
  }
  return text;
}

}  // namespace

std::string pennylane_script(const Program& program) {
  std::string text =
      R"("""A circuit from qixel. Run this file, or call circuit() inside your own QNode."""

import pennylane as qml

)" + script_constants(program) +
      "\n\ndef circuit():\n";
  append_gates(text, program.operations,
               {"    qml.RY({1}, wires={0})\n", "    qml.RZ({1}, wires={0})\n",
                "    qml.U3({1}, wires={0})\n", "    qml.CNOT(wires=[{}, {}])\n"});
  const auto qnode = [](const std::string& name, const std::string& result) {
    return "\n\n@qml.qnode(qml.device(\"default.qubit\", wires=QUBITS))\ndef " + name +
           "():\n    circuit()\n    return " + result + "\n";
  };
  const bool measures = !program.measured.empty();
  text += program.operations.empty() ? "    pass\n" : "";
  text += qnode("state", "qml.state()");
  // PennyLane takes the first wire that it is given as the highest bit, and c[0] is the lowest.
  text += measures ? qnode("probabilities", "qml.probs(wires=MEASURED[::-1])") : "";
  return text + "\n\nif __name__ == \"__main__\":\n    print(" +
         (measures ? "probabilities" : "state") + "())\n";
}

std::string qiskit_script(const Program& program) {
  std::string text = R"("""A circuit from qixel. Run this file, or import `circuit` from it."""

from qiskit import QuantumCircuit
from qiskit.quantum_info import Statevector

)" + script_constants(program);
  const bool measures = !program.measured.empty();
  text += measures ? "\ncircuit = QuantumCircuit(QUBITS, len(MEASURED))\n"
                   : "\ncircuit = QuantumCircuit(QUBITS)\n";
  append_gates(text, program.operations,
               {"circuit.ry({1}, {0})\n", "circuit.rz({1}, {0})\n", "circuit.u({1}, {0})\n",
                "circuit.cx({}, {})\n"});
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
