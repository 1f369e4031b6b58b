// Circuits as text for other tools and for people.
#pragma once

#include <qixel/formats.hpp>
#include <qixel/qasm.hpp>
#include <qixel/results.hpp>

namespace qixel {

/// `pennylane` and `qiskit` are runnable Python scripts; `svg` and `text` are diagrams.
enum class ExportFormat : std::uint8_t { qasm2, qasm3, pennylane, qiskit, svg, text };

template <>
struct Names<ExportFormat> {
  static constexpr const char* what = "format";
  static constexpr std::array values{"qasm2", "qasm3", "pennylane", "qiskit", "svg", "text"};
};

/// ".qasm", ".py", ".svg" or ".txt".
std::string_view file_extension(ExportFormat format) noexcept;

/// Diagrams show the wires in chain order, and refuse programs with more gates than this.
inline constexpr std::size_t kMaxDiagramGates = 20'000;

std::string export_program(const Program& program, ExportFormat format);

/// Circuit number `index` (item * patches + patch) of a circuit set, with its name, label, encoding
/// and fidelity as notes.
Program program_of(const DataSet& data, std::size_t index);

/// `options`, with the order and channels that they leave open taken from the comment in OpenQASM
/// that `program_of` leaves, if it is there.
ReadOptions with_noted_encoding(ReadOptions options, std::string_view qasm);

}  // namespace qixel
