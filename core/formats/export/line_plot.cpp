#include <algorithm>
#include <cmath>

#include <qixel/line_plot.hpp>

#include "base/text.hpp"

namespace qixel {
namespace {

// In pixels: one plot, and the frame around its data.
constexpr int kWidth = 480;
constexpr int kHeight = 340;
constexpr int kLeft = 72;
constexpr int kRight = kWidth - 24;
constexpr int kTop = 36;
constexpr int kBottom = kHeight - 52;

// Okabe and Ito's, which colour-blind readers can tell apart.
constexpr std::array kColours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"};
constexpr std::size_t kMostMarkers = 50;

using Points = std::vector<std::array<double, 2>>;

Points points_of(const PlotLine& line, bool logarithmic) {
  Points points;
  for (std::size_t i = 0; i < std::min(line.x.size(), line.y.size()); ++i) {
    const double y = logarithmic ? std::log10(line.y[i]) : line.y[i];
    if (std::isfinite(line.x[i]) && std::isfinite(y)) {
      points.push_back({line.x[i], y});
    }
  }
  return points;
}

// Runs from tick `first` to tick `last`. Ticks are 1, 2 or 5 times a power of ten apart, and whole
// numbers if all values are or if they are exponents.
struct Axis {
  Axis(std::span<const Points> lines, std::size_t coordinate, bool whole) {
    constexpr double kMostSteps = 7;
    double low = INFINITY;
    double high = -INFINITY;
    bool fractions = false;
    for (const Points& points : lines) {
      for (const auto& point : points) {
        low = std::min(low, point[coordinate]);
        high = std::max(high, point[coordinate]);
        fractions = fractions || point[coordinate] != std::floor(point[coordinate]);
      }
    }
    if (low > high) {
      return;
    }
    const double extent = high - low > 1e-4 * std::abs(high) ? high - low : std::abs(high) + 1;
    const double least = std::max(extent / kMostSteps, whole || !fractions ? 1.0 : 0.0);
    const double unit = std::pow(10, std::floor(std::log10(least)));
    step = unit * (least <= unit ? 1 : least <= 2 * unit ? 2 : least <= 5 * unit ? 5 : 10);
    first = static_cast<int>(std::floor(low / step));
    last = std::max(first + 1, static_cast<int>(std::ceil(high / step)));
  }

  double place(double value, int from, int to) const {
    return from + (to - from) * (value / step - first) / (last - first);
  }

  double step = 1;
  int first = 0;
  int last = 1;
};

void append_text(std::string& svg, double x, double y, std::string_view attributes,
                 std::string_view words) {
  append_format(svg, R"(<text x="{:.1f}" y="{:.1f}" {}>)", x, y, attributes);
  for (const char c : one_line(words)) {
    svg += c == '<' || c == '>' || c == '&' ? formatted("&#{};", int{c}) : std::string(1, c);
  }
  svg += "</text>\n";
}

void append_axes(std::string& svg, const Plot& plot, const Axis& across, const Axis& up) {
  constexpr const char* kMiddle = R"(text-anchor="middle")";
  std::string grid;
  for (int tick = across.first; tick <= across.last; ++tick) {
    const double x = across.place(tick * across.step, kLeft, kRight);
    append_format(grid, "M{:.1f} {}V{}", x, kTop, kBottom);
    append_text(svg, x, kBottom + 18, kMiddle, number_text(tick * across.step));
  }
  for (int tick = up.first; tick <= up.last; ++tick) {
    const double value = tick * up.step;
    const double y = up.place(value, kBottom, kTop);
    append_format(grid, "M{} {:.1f}H{}", kLeft, y, kRight);
    append_text(svg, kLeft - 6, y + 4, R"(text-anchor="end")",
                number_text(plot.logarithmic ? std::pow(10, value) : value));
  }
  append_format(svg, "<path d=\"{}\" stroke=\"#ddd\"/>\n", grid);
  append_text(svg, (kLeft + kRight) / 2.0, kHeight - 12, kMiddle, plot.x_label);
  append_text(svg, -(kTop + kBottom) / 2.0, 18, formatted("{} transform=\"rotate(-90)\"", kMiddle),
              plot.y_label);
}

void append_plot(std::string& svg, const Plot& plot) {
  std::vector<Points> lines;
  lines.reserve(plot.lines.size());
  for (const PlotLine& line : plot.lines) {
    lines.push_back(points_of(line, plot.logarithmic));
  }
  const Axis across(lines, 0, false);
  const Axis up(lines, 1, plot.logarithmic);
  append_axes(svg, plot, across, up);
  std::size_t legend_x = kLeft;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const char* colour = kColours[i % kColours.size()];
    append_format(svg, "<g fill=\"{}\">\n", colour);
    std::string path;
    for (const auto& point : lines[i]) {
      const double x = across.place(point[0], kLeft, kRight);
      const double y = up.place(point[1], kBottom, kTop);
      append_format(path, "{}{:.1f} {:.1f}", path.empty() ? 'M' : 'L', x, y);
      if (lines[i].size() <= kMostMarkers) {
        append_format(svg, R"(<circle cx="{:.1f}" cy="{:.1f}" r="2.5"/>)", x, y);
      }
    }
    if (const std::string& name = plot.lines[i].name; !path.empty() && !name.empty()) {
      append_text(svg, legend_x, kTop - 12, R"(font-weight="bold")", name);
      legend_x += 8 * name.size() + 12;
    }
    append_format(svg, "<path d=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"2\"/></g>\n",
                  path, colour);
  }
}

}  // namespace

std::string plot_svg(std::span<const Plot> plots) {
  std::string svg = formatted(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(font-family="sans-serif" font-size="13" fill="#333">)"
      "\n<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n",
      plots.size() * kWidth, kHeight);
  for (std::size_t i = 0; i < plots.size(); ++i) {
    append_format(svg, "<g transform=\"translate({})\">\n", i * kWidth);
    append_plot(svg, plots[i]);
    svg += "</g>\n";
  }
  return svg + "</svg>\n";
}

}  // namespace qixel
