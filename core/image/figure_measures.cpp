#include "image/figure_measures.hpp"

#include <cmath>

#include "image/plane.hpp"

namespace qixel {
namespace {

using Levels = std::vector<std::uint8_t>;

Levels border_of(std::span<const std::uint8_t> values, int side, int channels) {
  Levels border(4 * static_cast<std::size_t>(side));
  for (int i = 0; i < side; ++i) {
    border[4 * i] = values[i * channels];
    border[4 * i + 1] = values[((side - 1) * side + i) * channels];
    border[4 * i + 2] = values[i * side * channels];
    border[4 * i + 3] = values[(i * side + side - 1) * channels];
  }
  return border;
}

// Per pixel, the largest difference from the ground in any channel. A row and a value of zeros
// follow, so that every pixel has a neighbour below and to its right.
Levels strengths_of(const ImageView& picture, const Colour& ground) {
  const int count = picture.width * picture.height;
  Levels strengths(count + picture.width + 1);
  const auto add_channel = [&, to = strengths.data()](int channel, auto channels) {
    const auto level = static_cast<int>(std::lround(255 * ground[channel]));
    const std::uint8_t* from = picture.pixels.data() + channel;
    for (int i = 0; i < count; ++i) {
      to[i] = std::max(to[i], static_cast<std::uint8_t>(std::abs(from[i * channels] - level)));
    }
  };
  if (picture.channels == 1) {
    add_channel(0, std::integral_constant<int, 1>{});
  } else {
    for (int channel = 0; channel < 3; ++channel) {
      add_channel(channel, std::integral_constant<int, 3>{});
    }
  }
  return strengths;
}

// From the first crossing of `level` to the last, between pixels where it falls between them.
double extent_above(const Levels& profile, double level) {
  const auto margin = [level](auto begin, auto end) {
    const auto first = std::find_if(begin, end, [level](int value) { return value > level; });
    return first == begin ? 0 : (first - begin) + 0.5 - (*first - level) / (*first - first[-1]);
  };
  return static_cast<double>(profile.size()) - margin(profile.begin(), profile.end()) -
         margin(profile.rbegin(), profile.rend());
}

}  // namespace

Colour border_colour(const ImageView& picture) {
  Colour colour{};
  for (int channel = 0; channel < 3; ++channel) {
    const auto values = picture.pixels.subspan(channel % picture.channels);
    colour[channel] = quantile(border_of(values, picture.width, picture.channels), 0.5) / 255.0;
  }
  return colour;
}

FigureMeasures measure_figure(const ImageView& picture, const Colour& ground) {
  constexpr int kHazeRatio = 16;  // What is this much fainter than the figure is ground.
  constexpr double kOutlineLevel = 0.3;
  const int side = picture.width;
  Levels strengths = strengths_of(picture, ground);
  const Levels border = border_of(strengths, side, 1);
  FigureMeasures measures{quantile(border, 0.05) / 255.0, quantile(border, 0.35) / 255.0};
  std::uint8_t peak = 0;
  for (const std::uint8_t strength : strengths) {
    peak = std::max(peak, strength);
  }
  if (peak == 0) {
    return measures;
  }
  for (std::uint8_t& strength : strengths) {
    strength = strength > peak / kHazeRatio ? strength : 0;
  }

  Levels row_peaks(side);
  Levels column_peaks(side);
  double mass = 0;
  double outline = 0;  // The total variation: the outline's length times the contrast.
  for (int y = 0; y < side; ++y) {
    const std::uint8_t* row = &strengths[y * side];
    std::uint8_t* columns = column_peaks.data();
    std::uint8_t row_peak = 0;
    int row_mass = 0;
    int moment = 0;
    int slopes = 0;
    for (int x = 0; x < side; ++x) {
      const int across = std::abs(row[x + 1] - row[x]);
      const int down = std::abs(row[x + side] - row[x]);
      slopes += 5 * std::max(across, down) + 2 * std::min(across, down);  // 5 hypot, within 8%.
      row_mass += row[x];
      moment += row[x] * x;
      row_peak = std::max(row_peak, row[x]);
      columns[x] = std::max(columns[x], row[x]);
    }
    row_peaks[y] = row_peak;
    mass += row_mass;
    outline += slopes / 5.0;
    measures.centre_x += moment;
    measures.centre_y += static_cast<double>(row_mass) * y;
  }

  const double width = extent_above(column_peaks, kOutlineLevel * peak);
  const double height = extent_above(row_peaks, kOutlineLevel * peak);
  measures.contrast = peak / 255.0;
  measures.size = std::max(width, height) / side;
  measures.stroke = 2 * mass / outline * measures.contrast / side;
  measures.centre_x = (measures.centre_x / mass + 0.5) / side;
  measures.centre_y = (measures.centre_y / mass + 0.5) / side;
  measures.fill = std::min(mass / (peak * width * height), 1.0);
  const auto strongest = std::find(strengths.begin(), strengths.end(), peak) - strengths.begin();
  for (int channel = 0; channel < 3; ++channel) {
    measures.ink[channel] =
        picture.pixels[strongest * picture.channels + channel % picture.channels] / 255.0;
  }
  return measures;
}

}  // namespace qixel
