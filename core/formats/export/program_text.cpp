#include "formats/export/program_text.hpp"

#include <algorithm>

#include "formats/parsers.hpp"

namespace qixel {

std::string comments(const Program& program, std::string_view before) {
  std::string text = joined(before, kChainNote, wire_list(program.chain, " "), '\n');
  for (const std::string& note : program.notes) {
    append(text, before, one_line(note), '\n');
  }
  return text;
}

void append_part(std::string& text, ExactDecimal number) {
  const std::size_t start = text.size();
  append(text, formats::Digits{number.value, number.digits});
  if (std::find(text.begin() + start, text.end(), '.') == text.end()) {
    text.insert(std::min(text.find('e', start), text.size()), ".0");
  }
}

std::span<const double> angles_of(const Operation& operation) noexcept {
  return std::span(operation.angles).first(operation.kind == OperationKind::u3 ? 3 : 1);
}

void append_part(std::string& text, AnglesOf angles) {
  append(text, ExactDecimal{angles.rotation.angles[0]});
  for (const double angle : angles_of(angles.rotation).subspan(1)) {
    append(text, ", ", ExactDecimal{angle});
  }
}

std::string wire_list(std::span<const Wire> wires, std::string_view separator) {
  std::string text;
  for (const Wire wire : wires) {
    append(text, text.empty() ? "" : separator, wire);
  }
  return text;
}

}  // namespace qixel
