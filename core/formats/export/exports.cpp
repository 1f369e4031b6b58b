#include <cmath>

#include <qixel/exports.hpp>

#include "formats/export/program_text.hpp"

namespace qixel {
namespace {

std::string describe(const Encoding& encoding, std::size_t patch) {
  const std::string side = std::to_string(encoding.side);
  std::string text =
      side + "x" + side + (encoding.channels == 1 ? " grey, FRQI, " : " RGB, MCRQI, ");
  text.append(name_of(encoding.order)).append(" order");
  if (encoding.patches > 1) {
    text += ", patch " + std::to_string(patch) + " of 0 to " + std::to_string(encoding.patches - 1);
  }
  return text;
}

}  // namespace

std::string_view file_extension(ExportFormat format) noexcept {
  constexpr std::array kExtensions{".qasm", ".qasm", ".py", ".py", ".svg", ".txt"};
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
  }
  fail("the export format is unknown");
}

Program program_of(const DataSet& data, std::size_t index) {
  const auto* circuits = std::get_if<CircuitSet>(&data.items);
  if (circuits == nullptr) {
    fail("this holds no circuits; compile it first");
  }
  if (index >= circuits->size()) {
    fail("there is no circuit " + std::to_string(index) + " among " +
         std::to_string(circuits->size()) + ", which count from 0");
  }
  Program program = to_program(circuits->circuit(index));
  const std::size_t item = index / patch_count(data);
  if (!data.names.empty()) {
    program.notes.push_back("name: " + data.names[item]);
  }
  if (!data.labels.class_of.empty()) {
    program.notes.push_back("label: " + data.labels.classes[data.labels.class_of[item]]);
  }
  if (data.encoding) {
    program.notes.push_back("picture: " + describe(*data.encoding, index % patch_count(data)));
  }
  if (std::isfinite(circuits->fidelities[index])) {
    program.notes.push_back(joined("fidelity: ", ExactDecimal{circuits->fidelities[index]}));
  }
  program.notes.emplace_back("q[0] is the most significant bit of an amplitude's index");
  return program;
}

ReadOptions with_noted_encoding(ReadOptions options, std::string_view qasm) {
  const std::size_t start = qasm.find("\n// picture: ");
  if (start == std::string_view::npos) {
    return options;
  }
  const std::string_view line = qasm.substr(start, qasm.find('\n', start + 1) - start);
  const auto says = [&](const std::string& words) {
    return line.find(words) != std::string_view::npos;
  };
  for (const std::string order : Names<PixelOrder>::values) {
    if (says("QI, " + order + " order")) {
      options.order = options.order.value_or(from_name<PixelOrder>(order));
      if (!options.side && !options.channels) {
        options.channels = says("MCRQI") ? 3 : 1;
      }
    }
  }
  return options;
}

}  // namespace qixel
