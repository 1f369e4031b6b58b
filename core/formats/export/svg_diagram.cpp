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
    xml += c == '<' || c == '>' || c == '&' ? joined("&#", int{c}, ';') : std::string(1, c);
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

/// The start of an element at a point, such as `<text x="1" y="2"`.
void open(std::string& text, std::string_view element, int x, int y) {
  append(text, element, " x=\"", x, "\" y=\"", y, '"');
}

void circle(std::string& text, int x, int y, int radius) {
  append(text, "<circle cx=\"", x, "\" cy=\"", y, "\" r=\"", radius, "\"/>\n");
}

/// Part of a path; `direction` is one of its commands.
void line(std::string& path, int x, int y, char direction, int length) {
  append(path, 'M', x, ' ', y, direction, length);
}

void label(std::string& text, int x, int y, std::string_view words) {
  open(text, "<text", x, y);
  append(text, '>', words, "</text>");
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
    open(layers.fills, "<rect", x - width / 2, y - kBoxHeight / 2);
    append(layers.fills, " width=\"", width, "\" height=\"", kBoxHeight, "\" rx=\"4\"/>\n");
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
    label(names, kMargin - kGap, centre_of(row) + 4, joined('q', program.chain[row]));
    names += '\n';
  }
  const int height = program.qubits * kRowHeight;
  std::string svg = joined(R"(<svg xmlns="http://www.w3.org/2000/svg" width=")", right,
                           "\" height=\"", height, "\" viewBox=\"0 0 ", right, ' ', height,
                           "\" role=\"img\" font-family=\"monospace\" font-size=\"10\">\n");
  append(svg, "<title>Quantum circuit on ", program.qubits, " qubits</title>\n");
  append(svg, "<desc>", escaped(comments(program, "")), "</desc>\n");
  append(svg, R"(<path stroke="#777" d=")", wires, "\"/>\n");
  append(svg, "<g fill=\"#777\" font-size=\"13\" text-anchor=\"end\">\n", names, "</g>\n");
  append(svg, "<g fill=\"none\" stroke=\"#3b72d9\" stroke-width=\"2\">\n");
  append(svg, "<path d=\"", layers.lines, "\"/>\n", layers.rings, "</g>\n");
  append(svg, "<g fill=\"#3b72d9\">\n", layers.fills, "</g>\n");
  append(svg, "<g fill=\"#fff\" text-anchor=\"middle\">\n", layers.labels, "</g>\n</svg>\n");
  return svg;
}

}  // namespace qixel
