// One channel of a picture in floating point, and the filters that finding a figure needs.
#pragma once

#include <algorithm>
#include <vector>

namespace qixel {

/// The pixels from (left, top) up to, and without, (right, bottom).
struct Box {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  int width() const noexcept { return right - left; }
  int height() const noexcept { return bottom - top; }
  int size() const noexcept { return std::max(width(), height()); }
  bool contains(const Box& other) const noexcept {
    return left <= other.left && top <= other.top && right >= other.right && bottom >= other.bottom;
  }
  /// With a margin on every side, as far as a picture of this size has room.
  Box widened(int margin, int most_right, int most_bottom) const noexcept {
    return {std::max(left - margin, 0), std::max(top - margin, 0),
            std::min(right + margin, most_right), std::min(bottom + margin, most_bottom)};
  }
};

struct Plane {
  Plane() = default;
  Plane(int columns, int rows)
      : width(columns), height(rows), values(static_cast<std::size_t>(columns) * rows) {}

  float& operator()(int x, int y) noexcept { return values[y * width + x]; }
  const float& operator()(int x, int y) const noexcept { return values[y * width + x]; }
  /// Beyond an edge, the value at that edge.
  float clamped(int x, int y) const noexcept {
    return (*this)(std::clamp(x, 0, width - 1), std::clamp(y, 0, height - 1));
  }
  /// Bilinear, with the centre of the first pixel at (0.5, 0.5).
  float interpolated(float x, float y) const noexcept;

  int width = 0;
  int height = 0;
  std::vector<float> values;
};

template <class Function>
Plane make_plane(int width, int height, Function value_at) {
  Plane plane(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      plane(x, y) = value_at(x, y);
    }
  }
  return plane;
}

Plane cropped(const Plane& plane, const Box& box);
Plane transposed(const Plane& plane);
/// One minus each value.
Plane inverted(Plane plane);
/// By the binomial filter of 3x3.
Plane smoothed(const Plane& plane);
/// The morphological closing: fills in whatever is dark and narrower than a square of
/// 2 * radius + 1 pixels, and keeps slopes and steps.
Plane closed(const Plane& plane, int radius);
/// From each pixel to the outline at `level`, in pixels; negative where the values are above it.
Plane signed_distances(const Plane& plane, float level);

/// The value that this share of the values lies below. There is at least one.
template <class Value>
Value quantile(std::vector<Value> values, double share) {
  const auto nth = values.begin() + static_cast<std::ptrdiff_t>(share * (values.size() - 1) + 0.25);
  std::nth_element(values.begin(), nth, values.end());
  return *nth;
}

/// The same from a few thousand of a plane's values.
float quantile(const Plane& plane, double share);

}  // namespace qixel
