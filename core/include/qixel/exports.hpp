// Circuits as text for other tools and for people.
#pragma once

#include <qixel/formats/reader.hpp>
#include <qixel/formats/sheets.hpp>
#include <qixel/qasm.hpp>

namespace qixel {

/// `pennylane` and `qiskit` are runnable Python scripts; `svg` and `text` are diagrams. `braket`
/// and `pennylane_qasm` are those QasmVersions, and `header` is `circuit_header`.
enum class ExportFormat : std::uint8_t {
  qasm2,
  qasm3,
  pennylane,
  qiskit,
  svg,
  text,
  braket,
  pennylane_qasm,
  header
};

template <>
struct Names<ExportFormat> {
  static constexpr const char* what = "format";
  static constexpr std::array values{"qasm2", "qasm3",  "pennylane",      "qiskit", "svg",
                                     "text",  "braket", "pennylane-qasm", "header"};
};

/// ".qasm", ".py", ".svg", ".txt" or ".h".
std::string_view file_extension(ExportFormat format) noexcept;

/// Diagrams show the wires in chain order, and refuse programs with more gates than this.
inline constexpr std::size_t kMaxDiagramGates = 20'000;

/// The angles of the first `parameters` rotations are left open. Scripts and OpenQASM 3 can do so.
std::string export_program(const Program& program, ExportFormat format, std::size_t parameters = 0);

/// Circuit number `index` (item * patches + patch) of a circuit set. Its notes give the item's
/// name, label, encoding, norm, preparation and fidelity.
Program program_of(const DataSet& data, std::size_t index);

/// What such notes say, as a set that lacks its one item. A patch counts as a picture of its own.
/// Only the name and the label outlast a classifier. Nothing if the program has no such notes.
std::optional<DataSet> described_item(const Program& program);

/// The state on the wires that a program measures, with c[0] as the most significant bit, which
/// undoes a transpiler's placing and routing. It is the whole state if nothing is measured, or if
/// the other wires do not end in |0>.
State measured_state(const Program& program);

/// That state as a set of one item, which is a circuit if it has only RY and CNOT gates, with all
/// that `described_item` finds. Throws if the state is complex or is more than what is measured.
DataSet data_set_of(const Program& program);

}  // namespace qixel
