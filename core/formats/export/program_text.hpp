// What the writers of programs share.
#pragma once

#include <qixel/qasm.hpp>

#include "base/text.hpp"

namespace qixel {

/// The initial layout and then the program's notes, each on a line that starts with `before`.
std::string comments(const Program& program, std::string_view before);
/// Sets a program's chain, physical qubits and notes from the comments at the top of its OpenQASM.
/// A comment is never an error.
void read_comments(std::string_view qasm, Program& program);

/// 17 digits read back to the bit, or 9 for a float. It has a point, as strict OpenQASM 2 demands.
std::string exact_decimal(double value, int digits = 17);
/// The numbers between spaces. Nothing if there is anything else.
std::vector<double> numbers_in(std::string_view text);

/// The angles that a rotation uses.
std::span<const double> angles_of(const Operation& operation) noexcept;

/// A line for each gate, from a pattern for each OperationKind. A pattern takes the wire, and then
/// the angles or a CNOT's target. The first rotations take `parameters` in place of their angles.
void append_gates(std::string& text, std::span<const Operation> operations,
                  const std::array<std::string_view, 4>& patterns,
                  std::span<const std::string> parameters = {});
/// Names from a pattern that takes an index, and the digits of the last.
std::vector<std::string> parameter_names(std::string_view pattern, std::size_t count);

template <class Wires>
std::string wire_list(const Wires& wires, std::string_view separator) {
  std::string text;
  for (const int wire : wires) {
    append_format(text, "{}{}", text.empty() ? "" : separator, wire);
  }
  return text;
}

// Each needs a program that passes `check`.
std::string pennylane_script(const Program& program, std::size_t parameters);
std::string qiskit_script(const Program& program, std::size_t parameters);
std::string svg_diagram(const Program& program);
std::string text_diagram(const Program& program);

}  // namespace qixel
