#include "encoding/tally.hpp"

#include <cmath>
#include <numeric>

namespace qixel {
namespace {

// A blur is this many passes of the filter (w, 1 - 2w, w), with w at most a quarter.
int blur_passes(float variance) noexcept {
  return static_cast<int>(std::ceil(2 * variance));
}

}  // namespace

Tally binned(const Tally& tally) {
  const auto halved = [](const Plane& plane) {
    return make_plane(plane.width / 2, plane.height / 2, [&](int x, int y) {
      return plane(2 * x, 2 * y) + plane(2 * x + 1, 2 * y) + plane(2 * x, 2 * y + 1) +
             plane(2 * x + 1, 2 * y + 1);
    });
  };
  return {halved(tally.trials), halved(tally.sums), halved(tally.squares)};
}

double total(const Plane& plane) noexcept {
  return std::reduce(plane.values.begin(), plane.values.end(), 0.0,
                     [](double a, double b) { return a + b; });
}

Plane blurred(Plane plane, float variance) {
  const int passes = blur_passes(variance);
  const int width = plane.width;
  std::vector<float> above(width);
  std::vector<float> mixed(width + 2);
  for (int pass = 0; pass < passes; ++pass) {
    const float outer = variance / static_cast<float>(2 * passes);
    const float inner = 1 - 2 * outer;
    std::copy_n(&plane(0, 0), width, above.begin());
    for (int y = 0; y < plane.height; ++y) {
      float* row = &plane(0, y);
      const float* below = y + 1 < plane.height ? row + width : row;
      for (int x = 0; x < width; ++x) {
        mixed[x + 1] = inner * row[x] + outer * (above[x] + below[x]);
      }
      mixed.front() = mixed[1];
      mixed.back() = mixed[width];
      std::copy_n(row, width, above.begin());
      for (int x = 0; x < width; ++x) {
        row[x] = inner * mixed[x + 1] + outer * (mixed[x] + mixed[x + 2]);
      }
    }
  }
  return plane;
}

float central_weight(float variance) {
  const int middle = blur_passes(variance);
  Plane line(2 * middle + 1, 1);
  line(middle, 0) = 1;
  const float weight = blurred(std::move(line), variance)(middle, 0);
  return weight * weight;
}

}  // namespace qixel
