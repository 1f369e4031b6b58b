// Line plots as SVG.
#pragma once

#include <qixel/base.hpp>

namespace qixel {

/// Points that are not finite are left out, and so is a line that has no others.
struct PlotLine {
  std::string name;  ///< For the legend; may be empty.
  std::vector<double> x;
  std::vector<double> y;
};

struct Plot {
  std::string x_label;
  std::string y_label;
  std::vector<PlotLine> lines;
  bool logarithmic = false;  ///< Of the y axis, which then leaves out values of 0 and below.
};

/// One picture with the plots side by side. Any text is safe.
std::string plot_svg(std::span<const Plot> plots);

}  // namespace qixel
