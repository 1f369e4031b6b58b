#include "image/plane.hpp"

#include <cmath>
#include <numbers>

namespace qixel {
namespace {

// Each row becomes the extreme of itself and the next `length - 1`, by doubling the reach.
template <class Pick>
void pick_downwards(Plane& plane, int length, Pick pick) {
  for (int reach = 1; reach < length;) {
    const int step = std::min(reach, length - reach);
    const auto later = plane.values.begin() + step * plane.width;
    std::transform(later, plane.values.end(), plane.values.begin(), plane.values.begin(), pick);
    reach += step;
  }
  plane.height -= length - 1;
  plane.values.resize(static_cast<std::size_t>(plane.width) * plane.height);
}

Plane with_edge_rows_repeated(const Plane& plane, int count) {
  Plane padded(plane.width, plane.height + 2 * count);
  for (int y = 0; y < padded.height; ++y) {
    std::copy_n(&plane(0, std::clamp(y - count, 0, plane.height - 1)), plane.width, &padded(0, y));
  }
  return padded;
}

// Chamfer distances to the pixels that hold zero.
void spread_distances(Plane& distances) {
  constexpr float kDiagonal = std::numbers::sqrt2_v<float>;
  for (int pass = 0; pass < 2; ++pass) {
    for (int y = 0; y < distances.height; ++y) {
      for (int x = 0; x < distances.width; ++x) {
        const float straight = std::min(distances.clamped(x - 1, y), distances.clamped(x, y - 1));
        const float oblique =
            std::min(distances.clamped(x - 1, y - 1), distances.clamped(x + 1, y - 1));
        distances(x, y) = std::min({distances(x, y), straight + 1, oblique + kDiagonal});
      }
    }
    std::reverse(distances.values.begin(), distances.values.end());
  }
}

}  // namespace

float Plane::interpolated(float x, float y) const noexcept {
  const float left = std::floor(x - 0.5F);
  const float top = std::floor(y - 0.5F);
  const auto along = [&](int row) {
    const float first = clamped(static_cast<int>(left), row);
    return first + (x - 0.5F - left) * (clamped(static_cast<int>(left) + 1, row) - first);
  };
  const float upper = along(static_cast<int>(top));
  return upper + (y - 0.5F - top) * (along(static_cast<int>(top) + 1) - upper);
}

Plane cropped(const Plane& plane, const Box& box) {
  return make_plane(box.width(), box.height(),
                    [&](int x, int y) { return plane(box.left + x, box.top + y); });
}

Plane transposed(const Plane& plane) {
  return make_plane(plane.height, plane.width, [&](int x, int y) { return plane(y, x); });
}

Plane inverted(Plane plane) {
  for (float& value : plane.values) {
    value = 1 - value;
  }
  return plane;
}

Plane smoothed(const Plane& plane) {
  const auto down_and_turned = [](const Plane& from) {
    const Plane rows = with_edge_rows_repeated(from, 1);
    return make_plane(from.height, from.width, [&](int y, int x) {
      return (rows(x, y) + 2 * rows(x, y + 1) + rows(x, y + 2)) / 4;
    });
  };
  return down_and_turned(down_and_turned(plane));
}

Plane closed(const Plane& plane, int radius) {
  const auto larger = [](float a, float b) { return std::max(a, b); };
  const auto smaller = [](float a, float b) { return std::min(a, b); };
  const int length = 2 * radius + 1;
  Plane rows = with_edge_rows_repeated(plane, 2 * radius);
  pick_downwards(rows, length, larger);
  Plane columns = with_edge_rows_repeated(transposed(rows), 2 * radius);
  pick_downwards(columns, length, larger);
  pick_downwards(columns, length, smaller);
  rows = transposed(columns);
  pick_downwards(rows, length, smaller);
  return rows;
}

Plane signed_distances(const Plane& plane, float level) {
  const auto distances_to = [&](bool above) {
    Plane distances = make_plane(plane.width, plane.height, [&](int x, int y) {
      return (plane(x, y) > level) == above ? 0.0F : 1e6F;
    });
    spread_distances(distances);
    return distances;
  };
  const Plane outside = distances_to(true);
  const Plane inside = distances_to(false);
  return make_plane(plane.width, plane.height, [&](int x, int y) {
    return outside(x, y) > 0 ? outside(x, y) - 0.5F : 0.5F - inside(x, y);
  });
}

float quantile(const Plane& plane, double share) {
  const std::size_t stride = plane.values.size() / 4096 | 1;
  std::vector<float> sample;
  for (std::size_t i = 0; i < plane.values.size(); i += stride) {
    sample.push_back(plane.values[i]);
  }
  return quantile(std::move(sample), share);
}

}  // namespace qixel
