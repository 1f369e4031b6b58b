// From a photo at any resolution to its figure: a search of the whole frame, then a closer look.
#include "image/find_figure.hpp"

#include <cmath>

namespace qixel {
namespace {

using ColourPlanes = std::array<Plane, 3>;

constexpr int kSearchSide = 640;  // A larger picture is averaged down to at most this.
constexpr int kSmallFigure = 64;  // A figure of fewer pixels is sought again at more resolution.

// What shows through transparent pixels: white, unless the drawing itself is light.
int backing_of(const ImageView& image) {
  if (image.channels % 2 == 1) {
    return kBackground;
  }
  double opacity = 0;
  double light = 0;
  double count = 0;
  const std::size_t stride = (image.pixels.size() / image.channels >> 18 | 1) * image.channels;
  for (std::size_t at = 0; at < image.pixels.size(); at += stride, ++count) {
    const double alpha = image.pixels[at + image.channels - 1] / 255.0;
    opacity += alpha;
    light += alpha * image.pixels[at + (image.channels == 4 ? 1 : 0)] / 255;
  }
  return opacity < 0.6 * count && light > 0.6 * opacity ? 0 : kBackground;
}

// The means of squares of `factor` pixels; those at the far edges may be cut short.
ColourPlanes averaged(const ImageView& image, const Box& box, int factor) {
  const int channels = image.channels;
  const int backing = backing_of(image);
  ColourPlanes planes;
  planes.fill(Plane((box.width() + factor - 1) / factor, (box.height() + factor - 1) / factor));
  std::vector<std::uint32_t> sums(static_cast<std::size_t>(box.width()) * channels);
  for (int y = 0; y < planes[0].height; ++y) {
    const int rows = std::min(factor, box.height() - y * factor);
    std::fill(sums.begin(), sums.end(), 0);
    for (std::size_t row = box.top + y * factor, end = row + rows; row < end; ++row) {
      const std::uint8_t* from = &image.pixels[(row * image.width + box.left) * channels];
      if (channels % 2 == 1) {
        std::transform(sums.begin(), sums.end(), from, sums.begin(), std::plus<>());
        continue;
      }
      for (std::size_t at = 0; at < sums.size(); at += channels) {
        const int alpha = from[at + channels - 1];
        for (int k = 0; k < channels - 1; ++k) {
          sums[at + k] += (from[at + k] * alpha + backing * (255 - alpha)) / 255;
        }
      }
    }
    for (int x = 0; x < planes[0].width; ++x) {
      const int columns = std::min(factor, box.width() - x * factor);
      const float scale = 1 / (255.0F * static_cast<float>(rows) * static_cast<float>(columns));
      for (int k = 0; k < 3; ++k) {
        const std::uint32_t* first = &sums[std::size_t{1} * x * factor * channels];
        std::uint64_t sum = 0;
        for (int column = 0; column < columns; ++column) {
          sum += first[column * channels + (channels < 3 ? 0 : k)];
        }
        planes[k](x, y) = scale * static_cast<float>(sum);
      }
    }
  }
  return planes;
}

struct Sighting {
  ColourPlanes colour;
  Plane brightness;  // Inverted if need be, so that the figure is dark.
  bool is_dark = true;
  InkRegion region;
};

bool is_writing(const InkRegion& region) noexcept {
  return region.is_on_paper && 4 * region.stroke < region.box.size();
}

// Dark strokes on paper win even against the paper's own outline on a desk. The holes in a figure
// stand out too, but their outline is only a part of the figure's. So is that of the wedge between
// two light strokes, which looks like a stroke itself.
bool dark_wins(const InkRegion& dark, const InkRegion& light) noexcept {
  const bool is_wedge = is_writing(light) && light.box.contains(dark.box) &&
                        2 * light.area < light.box.width() * light.box.height();
  return (is_writing(dark) && !is_wedge ? 50 : 1) * dark.score > light.score;
}

// A narrow closing follows the shadows best, and a wide one is needed for a bold figure.
std::optional<InkRegion> best_dark_region(const Plane& brightness, bool solid) {
  constexpr int kLeastPhotoSide = 100;
  constexpr double kWideGain = 1.4;
  const int side = std::max(brightness.width, brightness.height);
  auto wide = find_ink(brightness, solid ? side / 2 : side / 7 + 1, solid);
  if (solid || side < kLeastPhotoSide) {
    return wide;
  }
  auto narrow = find_ink(brightness, side / 40, solid);
  if (!wide || !narrow) {
    return wide ? wide : narrow;
  }
  // What is as large and as full as this is a sheet of paper on a desk.
  const bool is_sheet = wide->area > 0.12 * brightness.width * brightness.height &&
                        wide->area > 0.6 * wide->box.width() * wide->box.height();
  return !is_sheet && wide->score > kWideGain * narrow->score ? wide : narrow;
}

std::optional<Sighting> search_frame(ColourPlanes colour, bool solid) {
  constexpr int kLeastSmoothedSide = 200;
  const auto& [red, green, blue] = colour;
  Plane luma(red.width, red.height);
  for (std::size_t i = 0; i < luma.values.size(); ++i) {
    luma.values[i] = 0.299F * red.values[i] + 0.587F * green.values[i] + 0.114F * blue.values[i];
  }
  if (std::max(luma.width, luma.height) >= kLeastSmoothedSide) {
    luma = smoothed(luma);
  }
  Plane unruled = luma;
  for (int turn = 0; turn < 2 && !solid; ++turn) {
    erase_rulings(unruled);
    unruled = inverted(std::move(unruled));
  }
  // If nothing is left without the rulings, the figure was itself a line across the frame.
  for (Plane* plane : {&unruled, &luma}) {
    Plane negative = inverted(*plane);
    auto dark = best_dark_region(*plane, solid);
    auto light = best_dark_region(negative, solid);
    if (light && !(dark && dark_wins(*dark, *light))) {
      return Sighting{std::move(colour), std::move(negative), false, std::move(*light)};
    }
    if (dark) {
      return Sighting{std::move(colour), std::move(*plane), true, std::move(*dark)};
    }
  }
  return std::nullopt;
}

int factor_for(const Box& box) noexcept {
  return (box.size() - 1) / kSearchSide + 1;
}

}  // namespace

std::optional<Figure> find_figure(const ImageView& image, bool solid) {
  constexpr int kLeastSize = 4;
  constexpr double kMostClutter = 1;
  const Box frame{0, 0, image.width, image.height};
  const int factor = factor_for(frame);
  auto seen = search_frame(averaged(image, frame, factor), solid);
  if (seen && factor > 1 && seen->region.box.size() < kSmallFigure) {
    const auto [left, top, right, bottom] = seen->region.box;
    const Box figure{left * factor, top * factor, right * factor, bottom * factor};
    const Box near = figure.widened(2 * figure.size(), image.width, image.height);
    seen =
        search_frame(averaged(image, near, std::max(factor_for(near), figure.size() / 100)), solid);
  }
  if (!seen) {
    return std::nullopt;
  }

  // Now that the strokes' width is known, the paper can be followed more closely.
  const int size = seen->region.box.size();
  const Box near =
      seen->region.box.widened(size / 2, seen->brightness.width, seen->brightness.height);
  const int radius =
      solid ? size : static_cast<int>(std::max(2 * seen->region.stroke, size / 10.0)) + 2;
  const auto region = find_ink(cropped(seen->brightness, near), radius, solid);
  if (!region || region->box.size() < kLeastSize || region->clutter > kMostClutter) {
    return std::nullopt;
  }
  Figure figure{cropped(region->ink, region->box), {}};
  for (int k = 0; k < 3; ++k) {
    const Plane around = cropped(seen->colour[k], near);
    const float white = seen->is_dark ? std::max(quantile(around, 0.75), 0.1F) : 1;
    figure.colour[k] = cropped(around, region->box);
    for (float& value : figure.colour[k].values) {
      value = std::min(value / white, 1.0F);
    }
  }
  return figure;
}

}  // namespace qixel
