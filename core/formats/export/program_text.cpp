#include "formats/export/program_text.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "circuit/wiring.hpp"

namespace qixel {
namespace {

constexpr std::string_view kLayoutNote = "initial_layout: ";
constexpr std::string_view kNoLayoutNote =
    "No line of qubits fits these gates: let the transpiler place and route them.";

void append_decimal(std::string& text, double value, int digits = 17) {
  const std::size_t start = text.size();
#ifdef __cpp_lib_to_chars  // At 17 digits it is several times faster than fmt.
  std::array<char, 32> room{};
  text.append(room.data(), std::to_chars(room.data(), room.data() + room.size(), value,
                                         std::chars_format::general, digits)
                               .ptr);
#else
  append_format(text, "{:.{}g}", value, digits);
#endif
  if (text.find('.', start) == std::string::npos) {
    text.insert(std::min(text.find('e', start), text.size()), ".0");
  }
}

void read_initial_layout(std::string_view list, Program& program) {
  constexpr double kMostQubits = 1e6;
  std::vector<int> layout;
  for (const double qubit : numbers_in(list)) {
    layout.push_back(qubit >= 0 && qubit < kMostQubits ? static_cast<int>(qubit) : -1);
  }
  const std::set distinct(layout.begin(), layout.end());
  if (std::ssize(layout) != program.qubits || distinct.size() != layout.size() ||
      distinct.contains(-1)) {
    return;
  }
  if (*distinct.rbegin() >= program.qubits) {
    program.physical = layout;
    return;
  }
  for (int wire = 0; wire < program.qubits; ++wire) {
    program.chain[layout[wire]] = static_cast<Wire>(wire);
  }
}

}  // namespace

std::string comments(const Program& program, std::string_view before) {
  std::vector<int> layout = program.physical;
  if (const auto chain = layout.empty() ? fitting_chain(program) : std::nullopt) {
    layout = initial_layout(*chain);
  }
  std::string text = layout.empty()
                         ? formatted("{}{}\n", before, kNoLayoutNote)
                         : formatted("{}{}{}\n", before, kLayoutNote, wire_list(layout, " "));
  for (const std::string& note : program.notes) {
    append_format(text, "{}{}\n", before, one_line(note));
  }
  return text;
}

void read_comments(std::string_view qasm, Program& program) {
  constexpr std::size_t kMostNotes = 10'000;
  program.chain = plain_chain(program.qubits);
  while (!qasm.empty() && program.notes.size() < kMostNotes) {
    std::string_view line = qasm.substr(0, qasm.find_first_of("\r\n"));
    qasm.remove_prefix(std::min(line.size() + 1, qasm.size()));
    if (!line.starts_with("// ")) {
      if (line.empty() || line.find("OPENQASM") != line.npos || line.starts_with("include")) {
        continue;
      }
      break;
    }
    line.remove_prefix(3);
    if (line.starts_with(kLayoutNote)) {
      read_initial_layout(line.substr(kLayoutNote.size()), program);
    } else if (line != kNoLayoutNote && !line.starts_with("qubit mapping")) {
      program.notes.emplace_back(line);
    }
  }
  program.chain = fitting_chain(program).value_or(program.chain);
}

std::string exact_decimal(double value, int digits) {
  std::string text;
  append_decimal(text, value, digits);
  return text;
}

std::vector<double> numbers_in(std::string_view text) {
  std::vector<double> numbers;
  for (std::size_t at = 0; (at = text.find_first_not_of(' ', at)) != std::string_view::npos;) {
    const auto [end, error] =
        fast_float::from_chars(&text[at], text.data() + text.size(), numbers.emplace_back());
    if (error != std::errc() || !std::isfinite(numbers.back())) {
      return {};
    }
    at = end - text.data();
  }
  return numbers;
}

std::span<const double> angles_of(const Operation& operation) noexcept {
  return std::span(operation.angles).first(operation.kind == OperationKind::u3 ? 3 : 1);
}

std::vector<std::string> parameter_names(std::string_view pattern, std::size_t count) {
  std::vector<std::string> names(count);
  const std::size_t digits = formatted("{}", count - 1).size();
  for (std::size_t index = 0; index < count; ++index) {
    append_formatted(names[index], pattern, fmt::make_format_args(index, digits));
  }
  return names;
}

void append_gates(std::string& text, std::span<const Operation> operations,
                  const std::array<std::string_view, 4>& patterns,
                  std::span<const std::string> parameters) {
  std::string angles;
  for (const Operation& gate : operations) {
    const std::string_view pattern = patterns[static_cast<std::size_t>(gate.kind)];
    if (gate.kind == OperationKind::cnot) {
      append_formatted(text, pattern, fmt::make_format_args(gate.wire, gate.target));
      continue;
    }
    if (!parameters.empty()) {
      append_formatted(text, pattern, fmt::make_format_args(gate.wire, parameters.front()));
      parameters = parameters.subspan(1);
      continue;
    }
    angles.clear();
    for (const double angle : angles_of(gate)) {
      append_decimal(angles.append(angles.empty() ? "" : ", "), angle);
    }
    append_formatted(text, pattern, fmt::make_format_args(gate.wire, angles));
  }
}

}  // namespace qixel
