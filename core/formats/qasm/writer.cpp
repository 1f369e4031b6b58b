#include "formats/export/program_text.hpp"

namespace qixel {

std::string write_qasm(const Program& program, QasmVersion version) {
  check(program);
  const bool two = version == QasmVersion::two;
  std::string text = two ? "OPENQASM 2.0;\ninclude \"qelib1.inc\";\n"
                         : "OPENQASM 3.0;\ninclude \"stdgates.inc\";\n";
  text += comments(program, "// ");
  const auto declare = [&](const char* in_two, const char* in_three, char name, std::size_t size) {
    text += two ? joined(in_two, ' ', name, '[', size, "];\n")
                : joined(in_three, '[', size, "] ", name, ";\n");
  };
  declare("qreg", "qubit", 'q', program.qubits);
  if (!program.measured.empty()) {
    declare("creg", "bit", 'c', program.measured.size());
  }
  constexpr std::array kRotations{"ry(", "rz(", "u3("};
  for (const Operation& operation : program.operations) {
    if (operation.kind == OperationKind::cnot) {
      append(text, "cx q[", operation.wire, "],q[", operation.target, "];\n");
    } else {
      append(text, kRotations[static_cast<std::size_t>(operation.kind)], AnglesOf{operation},
             ") q[", operation.wire, "];\n");
    }
  }
  for (std::size_t bit = 0; bit < program.measured.size(); ++bit) {
    const Wire wire = program.measured[bit];
    text += two ? joined("measure q[", wire, "] -> c[", bit, "];\n")
                : joined("c[", bit, "] = measure q[", wire, "];\n");
  }
  return text;
}

}  // namespace qixel
