#include <algorithm>
#include <cmath>

#include <qixel/image.hpp>

namespace qixel {
namespace {

// The median of the border's values.
int ground_level(int side, int channels, std::span<const std::uint8_t> pixels) {
  std::vector<std::uint8_t> border;
  for (int i = 0; i < side; ++i) {
    for (const int pixel : {i, (side - 1) * side + i, i * side, i * side + side - 1}) {
      border.push_back(pixels[std::size_t{1} * pixel * channels]);
    }
  }
  const auto middle = border.begin() + std::ssize(border) / 2;
  std::nth_element(border.begin(), middle, border.end());
  return *middle;
}

// Weighted sums over the pixels.
struct Moments {
  double mass = 0;
  double x = 0;
  double y = 0;
  double xy = 0;
  double yy = 0;
};

Moments moments_of(int side, int channels, std::span<const std::uint8_t> pixels, int ground) {
  Moments sums;
  const std::uint8_t* value = pixels.data();
  for (int y = 0; y < side; ++y) {
    double mass = 0;
    double moment = 0;
    for (int i = 0; i < side * channels; ++i) {
      const int weight = std::abs(*value++ - ground);
      const int x = i / channels;
      mass += weight;
      moment += weight * x;
    }
    sums = {sums.mass + mass, sums.x + moment, sums.y + mass * y, sums.xy + moment * y,
            sums.yy + mass * y * y};
  }
  return sums;
}

}  // namespace

void deskew(int side, int channels, std::span<std::uint8_t> pixels) {
  const int ground = ground_level(side, channels, pixels);
  const Moments sums = moments_of(side, channels, pixels, ground);
  if (sums.mass == 0) {
    return;
  }
  const double centre_x = sums.x / sums.mass;
  const double centre_y = sums.y / sums.mass;
  constexpr double kPixelVariance = 1.0 / 12;
  const double variance = sums.yy / sums.mass - centre_y * centre_y + kPixelVariance;
  const double shear =
      std::clamp((sums.xy / sums.mass - centre_x * centre_y) / variance, -1.0, 1.0);

  const std::vector source(pixels.begin(), pixels.end());
  const auto at = [&](int row, int column, int channel) -> double {
    const bool inside = row >= 0 && row < side && column >= 0 && column < side;
    return inside ? source[(std::size_t{1} * row * side + column) * channels + channel] : ground;
  };
  const double middle = (side - 1) / 2.0;
  auto to = pixels.begin();
  for (int row = 0; row < side; ++row) {
    const double y = centre_y + (row - middle);
    const double x = centre_x - middle + shear * (row - middle);
    const int top = static_cast<int>(std::floor(y));
    const int left = static_cast<int>(std::floor(x));
    for (int column = left; column < left + side; ++column) {
      for (int channel = 0; channel < channels; ++channel) {
        const auto along = [&](int line) {
          const double first = at(line, column, channel);
          return first + (x - left) * (at(line, column + 1, channel) - first);
        };
        const double upper = along(top);
        *to++ = static_cast<std::uint8_t>(std::rint(upper + (y - top) * (along(top + 1) - upper)));
      }
    }
  }
}

}  // namespace qixel
