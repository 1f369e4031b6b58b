#include "formats/export/diagram.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <qixel/exports.hpp>

#include "formats/export/program_text.hpp"

namespace qixel::diagram {
namespace {

// With two decimals. Whole double turns change nothing, and would make the label long.
void append_short_angle(std::string& text, double angle) {
  const long cents = std::lround(std::fmod(angle, 4 * std::numbers::pi) * 100);
  append_format(text, "{}{}.{:02}", cents < 0 ? "-" : "", std::abs(cents) / 100,
                std::abs(cents) % 100);
}

}  // namespace

std::vector<Column> arrange(const Program& program) {
  if (program.operations.size() + program.measured.size() > kMaxDiagramGates) {
    fail("a diagram may have at most {} gates", kMaxDiagramGates);
  }
  std::vector<Column> columns;
  std::vector<std::size_t> free_from(program.qubits);
  const auto row_of = [&](Wire wire) {
    return std::find(program.chain.begin(), program.chain.end(), wire) - program.chain.begin();
  };
  const auto claim = [&](std::ptrdiff_t top, std::ptrdiff_t bottom) -> Column& {
    const auto rows = std::span(free_from).subspan(top, bottom - top + 1);
    const std::size_t column = *std::max_element(rows.begin(), rows.end());
    std::fill(rows.begin(), rows.end(), column + 1);
    return column < columns.size() ? columns[column] : columns.emplace_back(program.qubits);
  };
  for (const Operation& operation : program.operations) {
    const auto row = row_of(operation.wire);
    if (operation.kind == OperationKind::cnot) {
      const auto target = row_of(operation.target);
      const auto bottom = std::max(row, target);
      Column& column = claim(std::min(row, target), bottom);
      for (auto crossed = std::min(row, target); crossed < bottom; ++crossed) {
        column[crossed].shape = Symbol::crossing;
        column[crossed].joins_next = true;
      }
      column[row].shape = Symbol::control;
      column[target].shape = Symbol::target;
      continue;
    }
    constexpr std::array kNames{"RY", "RZ", "U"};
    Cell& box = claim(row, row)[row];
    box.shape = Symbol::box;
    box.name = kNames[static_cast<std::size_t>(operation.kind)];
    for (const double angle : angles_of(operation)) {
      if (!box.detail.empty()) {
        box.detail += ',';
      }
      append_short_angle(box.detail, angle);
    }
  }
  std::fill(free_from.begin(), free_from.end(), columns.size());
  for (std::size_t bit = 0; bit < program.measured.size(); ++bit) {
    const auto row = row_of(program.measured[bit]);
    claim(row, row)[row] = {Symbol::box, false, "M", formatted("c{}", bit)};
  }
  return columns;
}

std::size_t longest_detail(const Column& column) noexcept {
  std::size_t longest = 0;
  for (const Cell& cell : column) {
    longest = std::max(longest, cell.detail.size());
  }
  return longest;
}

}  // namespace qixel::diagram
