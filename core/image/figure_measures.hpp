// The measures of one prepared picture that a FigureStyle summarises.
#pragma once

#include <qixel/figure_style.hpp>

namespace qixel {

using Colour = std::array<double, 3>;

/// As in FigureStyle. All are zero for a picture that is all ground.
struct FigureMeasures {
  double backdrop = 0;
  double border = 0;  ///< As `backdrop`, which takes its plainest part, for a good third of it.
  double contrast = 0;
  double size = 0;
  double stroke = 0;
  double centre_x = 0;
  double centre_y = 0;
  double fill = 0;
  Colour ink{};
};

/// The picture is square, and grey or RGB.
FigureMeasures measure_figure(const ImageView& picture, const Colour& ground);

/// The median of each channel along the picture's edges.
Colour border_colour(const ImageView& picture);

/// Whether the figures are areas, such as clothes, whose outline must not be moved as a stroke's
/// is.
inline bool has_solid_figures(const FigureStyle& style) noexcept {
  return style.fill > 0.41;
}

}  // namespace qixel
