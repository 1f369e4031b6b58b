#include "formats/export/program_text.hpp"

namespace qixel {
namespace {

/// Braket's devices have no general one-qubit gate.
std::vector<Operation> without_u3(std::span<const Operation> operations) {
  std::vector<Operation> gates;
  for (const Operation& gate : operations) {
    if (gate.kind != OperationKind::u3) {
      gates.push_back(gate);
      continue;
    }
    const auto [theta, phi, lambda] = gate.angles;
    gates.insert(gates.end(), {{OperationKind::rz, gate.wire, 0, {lambda}},
                               {OperationKind::ry, gate.wire, 0, {theta}},
                               {OperationKind::rz, gate.wire, 0, {phi}}});
  }
  return gates;
}

}  // namespace

std::string write_qasm(const Program& program, QasmVersion version, std::size_t parameters) {
  check(program);
  const bool two = version == QasmVersion::two;
  if (two && parameters > 0) {
    fail("OpenQASM 2 has no parameters; for a template give --format qasm3");
  }
  const bool braket = version == QasmVersion::braket;
  std::string text = two ? "OPENQASM 2.0;\ninclude \"qelib1.inc\";\n" : "OPENQASM 3.0;\n";
  text += version == QasmVersion::three ? "include \"stdgates.inc\";\n" : "";
  text += comments(program, "// ");
  std::span measured(program.measured);
  if (version == QasmVersion::pennylane && !measured.empty()) {
    append_format(text, "// wires to measure, for c[0] onwards: {}\n", wire_list(measured, " "));
    measured = {};
  }
  const std::vector<std::string> inputs = parameter_names("theta_{:0{}}", parameters);
  for (const std::string& input : inputs) {
    append_format(text, "input float {};\n", input);
  }
  text += two ? formatted("qreg q[{}];\n", program.qubits)
              : formatted("qubit[{}] q;\n", program.qubits);
  if (const std::size_t bits = measured.size(); bits > 0) {
    text += two ? formatted("creg c[{}];\n", bits) : formatted("bit[{}] c;\n", bits);
  }
  const std::vector<Operation> plain =
      braket ? without_u3(program.operations) : std::vector<Operation>();
  append_gates(text, braket ? plain : program.operations,
               {"ry({1}) q[{0}];\n", "rz({1}) q[{0}];\n", "u3({1}) q[{0}];\n",
                braket ? "cnot q[{}],q[{}];\n" : "cx q[{}],q[{}];\n"},
               inputs);
  for (std::size_t bit = 0; bit < measured.size(); ++bit) {
    text += two ? formatted("measure q[{}] -> c[{}];\n", measured[bit], bit)
                : formatted("c[{}] = measure q[{}];\n", bit, measured[bit]);
  }
  return text;
}

}  // namespace qixel
