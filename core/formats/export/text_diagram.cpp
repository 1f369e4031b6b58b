#include "formats/export/diagram.hpp"
#include "formats/export/program_text.hpp"

namespace qixel {
namespace {

using diagram::Cell;
using diagram::Column;
using diagram::Symbol;

constexpr std::size_t kLineWidth = 100;
constexpr std::size_t kLabelWidth = 4;

std::size_t characters_in(const Column& column) {
  const std::size_t detail = diagram::longest_detail(column);
  return detail == 0 ? 3 : detail + std::string_view("-RY()-").size();
}

constexpr std::string_view kDash = "─";

// As long as a line, to cut stretches from.
const std::string& long_wire() {
  static const std::string wire = [] {
    std::string dashes;
    while (dashes.size() < kLineWidth * kDash.size()) {
      dashes += kDash;
    }
    return dashes;
  }();
  return wire;
}

struct Sized {
  const Column* cells;
  std::size_t width;
};

// A row's wire. Bare stretches are put off until the next symbol, and then drawn in one piece.
void draw_wire(std::string& text, std::size_t row, std::span<const Sized> columns) {
  constexpr std::array<std::string_view, 5> kSymbols{"", "", "●", "⊕", "┼"};
  const std::string& wire = long_wire();
  std::size_t bare = 0;
  for (const auto& [cells, width] : columns) {
    const Cell& cell = (*cells)[row];
    if (cell.shape == Symbol::wire) {
      bare += width;
      continue;
    }
    const bool box = cell.shape == Symbol::box;
    const std::size_t spare = width - (box ? cell.name.size() + cell.detail.size() + 2 : 1);
    text.append(wire.data(), (bare + (spare + 1) / 2) * kDash.size());
    if (box) {
      append_format(text, "{}({})", cell.name, cell.detail);
    } else {
      text += kSymbols[static_cast<std::size_t>(cell.shape)];
    }
    bare = spare / 2;
  }
  text.append(wire.data(), bare * kDash.size()) += '\n';
}

// The lines of the CNOTs that go on from a row to the next.
void draw_links(std::string& text, std::size_t row, std::span<const Sized> columns) {
  std::size_t indent = kLabelWidth;
  for (const auto& [cells, width] : columns) {
    indent += width;
    if ((*cells)[row].joins_next) {
      text.append(indent - (width + 1) / 2, ' ').append("│");
      indent = (width - 1) / 2;
    }
  }
  text += '\n';
}

void draw_bank(std::string& text, std::span<const Wire> chain, std::span<const Sized> columns) {
  for (std::size_t row = 0; row < chain.size(); ++row) {
    append_format(text, "q{:<{}}", chain[row], kLabelWidth - 1);
    draw_wire(text, row, columns);
    if (row + 1 < chain.size()) {
      draw_links(text, row, columns);
    }
  }
}

}  // namespace

// Folded into banks that fit a line.
std::string text_diagram(const Program& program) {
  const std::vector<Column> columns = diagram::arrange(program);
  std::string text = comments(program, "");
  text += '\n';
  std::vector<Sized> bank;
  std::size_t used = kLabelWidth;
  for (const Column& column : columns) {
    const std::size_t width = characters_in(column);
    if (used + width > kLineWidth) {
      draw_bank(text, program.chain, bank);
      text += "\n...\n\n";
      bank.clear();
      used = kLabelWidth;
    }
    bank.push_back({&column, width});
    used += width;
  }
  draw_bank(text, program.chain, bank);
  return text;
}

}  // namespace qixel
