#include <qixel/device_header.hpp>
#include <qixel/exports.hpp>

#include "formats/export/program_text.hpp"

namespace qixel {

std::string_view file_extension(ExportFormat format) noexcept {
  constexpr std::array kExtensions{".qasm", ".qasm", ".py",   ".py", ".svg",
                                   ".txt",  ".qasm", ".qasm", ".h"};
  return kExtensions[static_cast<std::size_t>(format)];
}

std::string export_program(const Program& program, ExportFormat format) {
  check(program);
  switch (format) {
    case ExportFormat::qasm2:
      return write_qasm(program, QasmVersion::two);
    case ExportFormat::qasm3:
      return write_qasm(program, QasmVersion::three);
    case ExportFormat::pennylane:
      return pennylane_script(program);
    case ExportFormat::qiskit:
      return qiskit_script(program);
    case ExportFormat::svg:
      return svg_diagram(program);
    case ExportFormat::text:
      return text_diagram(program);
    case ExportFormat::braket:
      return write_qasm(program, QasmVersion::braket);
    case ExportFormat::pennylane_qasm:
      return write_qasm(program, QasmVersion::pennylane);
    case ExportFormat::header:
      return circuit_header(program);
  }
  fail("the export format is unknown");
}

}  // namespace qixel
