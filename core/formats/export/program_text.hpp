// What the writers of programs share.
#pragma once

#include <qixel/qasm.hpp>

#include "formats/export/printing.hpp"

namespace qixel {

using formats::append;
using formats::joined;

/// Starts the comment that lists the chain.
inline constexpr std::string_view kChainNote = "qubit mapping (wires in their order on a line): ";

/// The chain and then the program's notes, each on a line that starts with `before`.
std::string comments(const Program& program, std::string_view before);

/// 17 digits read back to the bit, or 9 for a float. It has a point, as strict OpenQASM 2 demands.
struct ExactDecimal {
  double value;
  int digits = 17;
};
void append_part(std::string& text, ExactDecimal number);

/// The angles that a rotation uses.
std::span<const double> angles_of(const Operation& operation) noexcept;

/// Those as exact decimals, between commas.
struct AnglesOf {
  const Operation& rotation;
};
void append_part(std::string& text, AnglesOf angles);

std::string wire_list(std::span<const Wire> wires, std::string_view separator);

// Each needs a program that passes `check`.
std::string pennylane_script(const Program& program);
std::string qiskit_script(const Program& program);
std::string svg_diagram(const Program& program);
std::string text_diagram(const Program& program);

}  // namespace qixel
