// Redrawing a figure until it measures as a style's typical one does.
#include <cmath>

#include "image/find_figure.hpp"

namespace qixel {
namespace {

// Lengths are shares of the picture's side.
struct Pose {
  double size = 0;  // Of the figure as it was found.
  double x = 0.5;   // Of the middle of its box.
  double y = 0.5;
  double thickening = 0;  // Added to each side of a stroke.
  double gain = 1;        // Of a solid figure's contrast.
};

double colour_distance(const Colour& a, const Colour& b) noexcept {
  return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
}

class FigurePainter {
 public:
  FigurePainter(const Figure& figure, const FigureStyle& style)
      : figure_(figure),
        style_(style),
        solid_(has_solid_figures(style)),
        size_(std::max(figure.ink.width, figure.ink.height)),
        zoom_(kLeastDetail / size_ + 1),
        margin_(size_ / 4 + 2),
        ink_(style.ink) {
    Plane padded(figure.ink.width + 2 * margin_, figure.ink.height + 2 * margin_);
    for (int y = 0; y < figure.ink.height; ++y) {
      std::copy_n(&figure.ink(0, y), figure.ink.width, &padded(margin_, margin_ + y));
    }
    field_ = make_plane(zoom_ * padded.width, zoom_ * padded.height, [&](int x, int y) {
      return padded.interpolated((x + 0.5F) / zoom_, (y + 0.5F) / zoom_);
    });
    if (!solid_) {
      field_ = signed_distances(field_, kOutlineLevel);
    }
    choose_ink();
  }

  /// Whether the figure keeps its own colours, since the style's figures differ in theirs.
  bool keeps_colour() const noexcept { return keeps_colour_; }

  Image paint(const Pose& pose, int side, int channels) const {
    const int detail = std::max(side, kLeastDetail);
    Image canvas{detail, detail, 3, std::vector<std::uint8_t>(std::size_t{3} * detail * detail)};
    const double step = size_ / (pose.size * detail);  // Pixels of the figure to one of these.
    auto to = canvas.pixels.begin();
    for (int row = 0; row < detail; ++row) {
      const auto y =
          static_cast<float>((row + 0.5 - pose.y * detail) * step + figure_.ink.height / 2.0);
      for (int column = 0; column < detail; ++column) {
        const auto x =
            static_cast<float>((column + 0.5 - pose.x * detail) * step + figure_.ink.width / 2.0);
        const double value = field_.interpolated((x + margin_) * zoom_, (y + margin_) * zoom_);
        const bool own = solid_ && keeps_colour_;
        const double cover = solid_ ? (own ? 8 : 1) * value
                                    : 0.5 + pose.thickening * detail - value / (zoom_ * step);
        for (int k = 0; k < 3; ++k) {
          const double ground = style_.ground[k];
          const double ink = own ? figure_.colour[k].interpolated(x, y) : ink_[k];
          const double level = ground + std::clamp(cover, 0.0, 1.0) * pose.gain * (ink - ground);
          *to++ = static_cast<std::uint8_t>(std::lrint(255 * std::clamp(level, 0.0, 1.0)));
        }
      }
    }
    return prepare(canvas.view(), side, channels);
  }

 private:
  static constexpr int kLeastDetail = 128;
  static constexpr float kOutlineLevel = 0.3F;

  void choose_ink() {
    constexpr double kLeastVariety = 0.1;
    constexpr double kLeastContrast = 0.3;
    Colour own{};
    double total = 0;
    for (std::size_t i = 0; i < figure_.ink.values.size(); ++i) {
      const double weight = std::pow(figure_.ink.values[i], 4);
      total += weight;
      for (int k = 0; k < 3; ++k) {
        own[k] += weight * figure_.colour[k].values[i];
      }
    }
    own = {own[0] / total, own[1] / total, own[2] / total};
    keeps_colour_ =
        style_.ink_variety > kLeastVariety && colour_distance(own, style_.ground) > kLeastContrast;
    if (keeps_colour_) {
      ink_ = own;
    } else if (colour_distance(ink_, style_.ground) < style_.contrast.typical / 2) {
      // The median of several colours can be the ground's own.
      ink_.fill(style_.ground[1] < 0.5 ? 1 : 0);
    }
  }

  const Figure& figure_;
  const FigureStyle& style_;
  bool solid_;
  int size_;
  int zoom_;
  int margin_;
  Colour ink_;
  bool keeps_colour_ = false;
  Plane field_;  // With the margin, and zoomed: a solid figure's ink, or the distance to a stroke.
};

// Each round measures the drawing as the training pictures were measured, so that whatever a small
// picture's blur does to the measures, it does to both.
Image redraw(const Figure& figure, const FigureStyle& style, int side, int channels) {
  constexpr int kRounds = 5;
  constexpr double kMostThinning = 0.15;  // Of a stroke's width, on each side; more breaks it.
  const FigurePainter painter(figure, style);
  const double longest = std::max(figure.ink.width, figure.ink.height);
  const bool solid = has_solid_figures(style);
  Pose pose{.size = style.size.typical, .thickening = solid ? 0 : style.stroke.typical / 4};
  for (int round = 0; round < kRounds; ++round) {
    const FigureMeasures now =
        measure_figure(painter.paint(pose, side, channels).view(), style.ground);
    if (now.contrast == 0) {
      break;
    }
    double size = pose.size + style.size.typical - now.size;
    if (!solid) {
      const double width = now.stroke / now.contrast - 2 * pose.thickening;
      const double wanted = pose.thickening + (style.stroke.typical - now.stroke) / 2;
      const double thickening =
          std::clamp(wanted, -kMostThinning * std::max(width, 0.0), style.size.typical / 8);
      size -= 2 * (thickening - pose.thickening);
      pose.thickening = thickening;
    }
    pose.size = std::clamp(size, style.size.typical / 2, 1.0);
    if (solid && !painter.keeps_colour()) {
      pose.gain = std::min(pose.gain * style.contrast.typical / now.contrast, 2.0);
    }
    // The figure stays within the picture, even if its centre of mass then falls short.
    const auto moved = [&](double middle, double by, int extent) {
      const double half = pose.size * extent / longest / 2;
      return std::clamp(middle + by, half, 1 - half);
    };
    pose.x = moved(pose.x, style.centre_x.typical - now.centre_x, figure.ink.width);
    pose.y = moved(pose.y, style.centre_y.typical - now.centre_y, figure.ink.height);
  }
  return painter.paint(pose, side, channels);
}

}  // namespace

Match match_figure(const FigureStyle& style, const ImageView& original, int side, int channels,
                   std::span<std::uint8_t> prepared) {
  if (prepared.size() != std::size_t{1} * side * side * channels) {
    fail("the buffer for a prepared picture must hold side * side * channels values");
  }
  if (is_like(style, {side, side, channels, prepared})) {
    return Match::alike;
  }
  // A thumbnail that differs only in polarity loses nothing.
  const bool is_thumbnail = std::max(original.width, original.height) <= std::max(side, 64);
  Image redrawn{side, side, channels, {prepared.begin(), prepared.end()}};
  for (std::uint8_t& value : redrawn.pixels) {
    value = 255 - value;
  }
  if (!is_thumbnail || !is_like(style, redrawn.view())) {
    const std::optional<Figure> figure = find_figure(original, has_solid_figures(style));
    if (!figure) {
      return Match::no_figure;
    }
    redrawn = redraw(*figure, style, side, channels);
  }
  std::copy(redrawn.pixels.begin(), redrawn.pixels.end(), prepared.begin());
  return Match::matched;
}

}  // namespace qixel
