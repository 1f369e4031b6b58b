#include <qixel/device_header.hpp>
#include <qixel/exports.hpp>

#include "formats/export/program_text.hpp"

namespace qixel {

std::string_view file_extension(ExportFormat format) noexcept {
  constexpr std::array kExtensions{".qasm", ".qasm", ".py",   ".py", ".svg",
                                   ".txt",  ".qasm", ".qasm", ".h"};
  return kExtensions[static_cast<std::size_t>(format)];
}

std::string export_program(const Program& program, ExportFormat format, std::size_t parameters) {
  check(program);
  if (parameters > 0 && file_extension(format) != ".qasm" && file_extension(format) != ".py") {
    fail("only OpenQASM 3 and Python scripts can hold a template");
  }
  switch (format) {
    case ExportFormat::qasm2:
      return write_qasm(program, QasmVersion::two, parameters);
    case ExportFormat::qasm3:
      return write_qasm(program, QasmVersion::three, parameters);
    case ExportFormat::pennylane:
      return pennylane_script(program, parameters);
    case ExportFormat::qiskit:
      return qiskit_script(program, parameters);
    case ExportFormat::svg:
      return svg_diagram(program);
    case ExportFormat::text:
      return text_diagram(program);
    case ExportFormat::braket:
      return write_qasm(program, QasmVersion::braket, parameters);
    case ExportFormat::pennylane_qasm:
      return write_qasm(program, QasmVersion::pennylane, parameters);
    case ExportFormat::header:
      return circuit_header(program);
  }
  fail("the export format is unknown");
}

}  // namespace qixel
