// Figures on a plain ground, such as handwriting: how a set's pictures look, and redrawing the
// figure in a photo to look the same.
#pragma once

#include <optional>

#include <qixel/image.hpp>

namespace qixel {

/// One measure over a set: its median, and the values between which a picture is like the set.
struct Spread {
  double least = 0;
  double typical = 0;
  double most = 0;

  bool operator==(const Spread&) const = default;
};

/// Levels are in [0, 1], and lengths are shares of the picture's side.
struct FigureStyle {
  std::array<double, 3> ground{};  ///< Red, green and blue.
  std::array<double, 3> ink{};     ///< Where a figure is strongest.
  double ink_variety = 0;          ///< How much the hue of the ink differs between figures.
  double fill = 0;                 ///< The share of its bounding box that a typical figure covers.
  Spread backdrop;                 ///< How near a picture's border comes to `ground`.
  Spread contrast;                 ///< Of a figure's strongest pixel with the ground.
  Spread size;                     ///< The longer side of its bounding box.
  Spread stroke;                   ///< The width of its strokes times their contrast.
  Spread centre_x;                 ///< Its centre of mass.
  Spread centre_y;

  bool operator==(const FigureStyle&) const = default;
};

/// The members in order, for storing.
std::vector<double> to_numbers(const FigureStyle& style);
/// Throws unless they are a style's.
FigureStyle figure_style_from(std::span<const double> numbers);

/// Of prepared pictures, one after the other. Absent unless they are figures on one plain ground.
std::optional<FigureStyle> learn_figure_style(int side, int channels,
                                              std::span<const std::uint8_t> pixels);

/// White strokes on black, sized and centred as MNIST's digits are: for cleaning up a photo when
/// there is no model to match.
FigureStyle handwriting_style(int side) noexcept;

/// Whether a prepared picture could be one of those that the style was learnt from.
bool is_like(const FigureStyle& style, const ImageView& prepared);

enum class Match : std::uint8_t { alike, matched, no_figure };

/// `prepared` holds what `prepare` made of `original`. If that is unlike the style, this levels the
/// ground of the original, finds the figure anywhere in it, and redraws `prepared` with the style's
/// colours, size, stroke weight and centre of mass. `original` may view `prepared` itself.
Match match_figure(const FigureStyle& style, const ImageView& original, int side, int channels,
                   std::span<std::uint8_t> prepared);

/// What became of the pictures of a set.
struct MatchCounts {
  std::size_t matched = 0;
  std::size_t no_figure = 0;

  void add(Match match) noexcept {
    matched += match == Match::matched ? 1 : 0;
    no_figure += match == Match::no_figure ? 1 : 0;
  }
};

}  // namespace qixel
