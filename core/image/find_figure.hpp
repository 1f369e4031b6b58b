// Finding one figure on unevenly lit paper.
#pragma once

#include "image/figure_measures.hpp"
#include "image/plane.hpp"

namespace qixel {

/// A figure, cut to its bounding box.
struct Figure {
  Plane ink;                    ///< 0 on the ground and about 1 where the figure is strongest.
  std::array<Plane, 3> colour;  ///< As under a light that makes paper white.
};

/// Dark on light or light on dark, anywhere in the frame. Absent if nothing stands out.
std::optional<Figure> find_figure(const ImageView& image, bool solid);

/// Paints out the dark lines of ruled or squared paper, and keeps the strokes that cross them.
void erase_rulings(Plane& brightness);

/// What stands out as darker than the paper around it.
struct InkRegion {
  Box box;
  Plane ink;         ///< As in Figure, for the whole plane.
  double score = 0;  ///< Grows with the length, contrast and sharpness of its outline.
  /// Most of what lies around it is paper, unlike a hole in a figure of the other polarity.
  bool is_on_paper = false;
  double area = 0;     ///< In pixels.
  double stroke = 0;   ///< The mean width, in pixels.
  double clutter = 0;  ///< The score of all other ink, over its own.
};

/// The best such region that is nowhere wider than 2 * radius, with its detached parts.
std::optional<InkRegion> find_ink(const Plane& brightness, int radius, bool solid);

}  // namespace qixel
