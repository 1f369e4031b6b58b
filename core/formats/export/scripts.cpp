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

std::string script_main(const char* function) {
  return formatted("\n\nif __name__ == \"__main__\":\n    print({}())\n", function);
}

}  // namespace

std::string pennylane_script(const Program& program, std::size_t parameters) {
  const char* arguments = parameters > 0 ? "angles" : "";
  std::string text = formatted(
      R"("""A circuit from qixel. {} circuit({}) inside your own QNode."""

import pennylane as qml

{}

def circuit({}):
)",
      parameters > 0 ? "Call" : "Run this file, or call", arguments, script_constants(program),
      arguments);
  append_gates(text, program.operations,
               {"    qml.RY({1}, wires={0})\n", "    qml.RZ({1}, wires={0})\n",
                "    qml.U3({1}, wires={0})\n", "    qml.CNOT(wires=[{}, {}])\n"},
               parameter_names("angles[..., {}]", parameters));
  const auto qnode = [&](const char* name, const char* result) {
    return formatted(R"(

@qml.qnode(qml.device("default.qubit", wires=QUBITS))
def {0}({1}):
    circuit({1})
    return {2}
)",
                     name, arguments, result);
  };
  const bool measures = !program.measured.empty();
  text += program.operations.empty() ? "    pass\n" : "";
  text += qnode("state", "qml.state()");
  // PennyLane takes the first wire that it is given as the highest bit, and c[0] is the lowest.
  text += measures ? qnode("probabilities", "qml.probs(wires=MEASURED[::-1])") : "";
  return parameters > 0 ? text : text + script_main(measures ? "probabilities" : "state");
}

std::string qiskit_script(const Program& program, std::size_t parameters) {
  std::string text = formatted(R"("""A circuit from qixel. {} `circuit` from it."""

from qiskit import QuantumCircuit
from {}

{})",
                               parameters > 0 ? "Import" : "Run this file, or import",
                               parameters > 0 ? "qiskit.circuit import ParameterVector"
                                              : "qiskit.quantum_info import Statevector",
                               script_constants(program));
  text += parameters > 0 ? formatted("ANGLES = ParameterVector(\"theta\", {})\n", parameters) : "";
  const bool measures = !program.measured.empty();
  text += measures ? "\ncircuit = QuantumCircuit(QUBITS, len(MEASURED))\n"
                   : "\ncircuit = QuantumCircuit(QUBITS)\n";
  append_gates(text, program.operations,
               {"circuit.ry({1}, {0})\n", "circuit.rz({1}, {0})\n", "circuit.u({1}, {0})\n",
                "circuit.cx({}, {})\n"},
               parameter_names("ANGLES[{}]", parameters));
  text += measures ? "circuit.measure(MEASURED, range(len(MEASURED)))\n" : "";
  return parameters > 0 ? text : text + R"(

def state():
    """In qixel's order, with wire 0 as the most significant bit: the reverse of Qiskit's."""
    return Statevector(circuit.remove_final_measurements(inplace=False)).reverse_qargs().data
)" + script_main("state");
}

}  // namespace qixel
