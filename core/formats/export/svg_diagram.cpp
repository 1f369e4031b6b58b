// The picture has no background and no style sheet, so it can sit in any page. Its grey and its
// filled boxes stand out against both white and black.
#include "formats/export/diagram.hpp"
#include "formats/export/program_text.hpp"

namespace qixel {
namespace {

using diagram::Cell;
using diagram::Column;
using diagram::Symbol;

constexpr int kRowHeight = 38;
constexpr int kBoxHeight = 28;
constexpr int kMargin = 36;
constexpr int kGap = 6;
constexpr int kRing = 8;

std::string escaped(std::string_view text) {
  std::string xml;
  for (const char c : text) {
    xml += c == '<' || c == '>' || c == '&' ? formatted("&#{};", int{c}) : std::string(1, c);
  }
  return xml;
}

int centre_of(std::size_t row) {
  return static_cast<int>(row) * kRowHeight + kRowHeight / 2;
}

int width_of(const Column& column) {
  const auto detail = static_cast<int>(diagram::longest_detail(column));
  return detail == 0 ? 2 * kRing : 6 * detail + 8;
}

// From the back to the front.
struct Layers {
  std::string lines;
  std::string rings;
  std::string fills;
  std::string labels;
};

void circle(std::string& text, int x, int y, int radius) {
  append_format(text, "<circle cx=\"{}\" cy=\"{}\" r=\"{}\"/>\n", x, y, radius);
}

/// Part of a path; `direction` is one of its commands.
void line(std::string& path, int x, int y, char direction, int length) {
  append_format(path, "M{} {}{}{}", x, y, direction, length);
}

void label(std::string& text, int x, int y, std::string_view words) {
  append_format(text, R"(<text x="{}" y="{}">{}</text>)", x, y, words);
}

void draw(const Cell& cell, int x, int y, int width, Layers& layers) {
  if (cell.joins_next) {
    line(layers.lines, x, y, 'v', kRowHeight);
  }
  if (cell.shape == Symbol::control) {
    circle(layers.fills, x, y, 4);
  } else if (cell.shape == Symbol::target) {
    circle(layers.rings, x, y, kRing);
    line(layers.lines, x - kRing, y, 'h', 2 * kRing);
    line(layers.lines, x, y - kRing, 'v', 2 * kRing);
  } else if (cell.shape == Symbol::box) {
    append_format(layers.fills, "<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" rx=\"4\"/>\n",
                  x - width / 2, y - kBoxHeight / 2, width, kBoxHeight);
    label(layers.labels, x, y - 2, cell.name);
    label(layers.labels, x, y + 10, cell.detail);
    layers.labels += '\n';
  }
}

}  // namespace

std::string svg_diagram(const Program& program) {
  Layers layers;
  int right = kMargin + kGap;
  for (const Column& column : diagram::arrange(program)) {
    const int width = width_of(column);
    for (std::size_t row = 0; row < column.size(); ++row) {
      draw(column[row], right + width / 2, centre_of(row), width, layers);
    }
    right += width + kGap;
  }
  std::string wires;
  std::string names;
  for (std::size_t row = 0; row < program.chain.size(); ++row) {
    line(wires, kMargin, centre_of(row), 'H', right);
    label(names, kMargin - kGap, centre_of(row) + 4, formatted("q{}", program.chain[row]));
    names += '\n';
  }
  return formatted(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(role="img" font-family="monospace" font-size="10">
<title>Quantum circuit on {2} qubits</title>
<desc>{3}</desc>
<path stroke="#777" d="{4}"/>
<g fill="#777" font-size="13" text-anchor="end">
{5}</g>
<g fill="none" stroke="#3b72d9" stroke-width="2">
<path d="{6}"/>
{7}</g>
<g fill="#3b72d9">
{8}</g>
<g fill="#fff" text-anchor="middle">
{9}</g>
</svg>
)",
      right, program.qubits * kRowHeight, program.qubits, escaped(comments(program, "")), wires,
      names, layers.lines, layers.rings, layers.fills, layers.labels);
}

}  // namespace qixel
