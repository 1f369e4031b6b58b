// Ruled lines, by a Hough transform of the thin dark ridges.
#include <cmath>

#include "image/find_figure.hpp"

namespace qixel {
namespace {

float from_middle(const Plane& plane, int x) noexcept {
  const int middle = plane.width / 2;
  return static_cast<float>(x - middle);
}

constexpr int kRidgeReach = 5;      // The paper is looked for this far from a ruling's middle.
constexpr int kColumnStep = 4;      // Only every so many columns vote.
constexpr float kSteepest = 0.45F;  // About 24 degrees.

// y = middle + slope * (x - width / 2)
struct Ruling {
  float middle = 0;
  float slope = 0;
  int votes = 0;

  int row_at(int x, const Plane& plane) const noexcept {
    return static_cast<int>(std::lround(middle + slope * from_middle(plane, x)));
  }
};

// How much darker a pixel is than the paper on both sides, as a share of the paper's brightness.
float ridge_depth(const Plane& plane, int x, int y) noexcept {
  const float paper =
      std::min(plane.clamped(x, y - kRidgeReach), plane.clamped(x, y + kRidgeReach));
  return (paper - plane.clamped(x, y)) / std::max(paper, 0.3F);
}

float least_ridge_depth(const Plane& plane) {
  const Plane steps = make_plane(plane.width / 8, plane.height / 8, [&](int x, int y) {
    return std::abs(plane(8 * x, 8 * y) - plane(8 * x + 3, 8 * y));
  });
  return 0.025F + 4 * quantile(steps, 0.5);
}

// For each height at the middle column, the line through most ridge points; the best first.
std::vector<Ruling> vote_for_rulings(const Plane& plane, float least_depth) {
  std::vector<std::array<float, 2>> points;
  for (int y = 1; y + 1 < plane.height; ++y) {
    for (int x = 0; x < plane.width; x += kColumnStep) {
      if (plane(x, y) < plane(x, y - 1) && plane(x, y) <= plane(x, y + 1) &&
          ridge_depth(plane, x, y) > least_depth) {
        points.push_back({from_middle(plane, x), static_cast<float>(y)});
      }
    }
  }
  const int margin = plane.width / 4 + 2;
  std::vector<Ruling> best(plane.height + 2 * margin);
  std::vector<int> votes(best.size());
  const auto steps = static_cast<int>(kSteepest * static_cast<float>(plane.width) / 2);
  for (int step = -steps; step <= steps; ++step) {
    const float slope = kSteepest * static_cast<float>(step) / static_cast<float>(steps);
    std::fill(votes.begin(), votes.end(), 0);
    for (const auto [x, y] : points) {
      ++votes[std::lrint(y - slope * x) + margin];
    }
    for (int row = 1; row + 1 < std::ssize(votes); ++row) {
      // The middle row counts a little more, which centres the line on the ridge.
      const int sum = 3 * (votes[row - 1] + votes[row + 1]) + 4 * votes[row];
      if (sum > best[row].votes) {
        best[row] = {static_cast<float>(row - margin), slope, sum};
      }
    }
  }
  std::erase_if(best, [&](const Ruling& line) { return line.votes < plane.width / kColumnStep; });
  std::stable_sort(best.begin(), best.end(),
                   [](const Ruling& a, const Ruling& b) { return a.votes > b.votes; });
  return best;
}

struct RulingTrace {
  int columns = 0;            // In which the line is within the picture.
  std::vector<float> depths;  // Of those that have a ridge on it.
};

RulingTrace trace_ruling(const Plane& plane, const Ruling& line, float least_depth) {
  RulingTrace trace;
  for (int x = 0; x < plane.width; ++x) {
    if (const int y = line.row_at(x, plane); y >= 0 && y < plane.height) {
      ++trace.columns;
      const float depth = std::max(
          {ridge_depth(plane, x, y - 1), ridge_depth(plane, x, y), ridge_depth(plane, x, y + 1)});
      if (depth > least_depth) {
        trace.depths.push_back(depth);
      }
    }
  }
  return trace;
}

// A stroke survives where it is darker than the ruling, or goes on at both sides of it.
void paint_out(Plane& plane, const Ruling& line, float depth) {
  const auto depth_beside = [&](int distance) {
    std::vector<float> depths;
    for (int x = 0; x < plane.width; x += kColumnStep) {
      const int y = line.row_at(x, plane);
      depths.push_back(
          std::max(ridge_depth(plane, x, y - distance), ridge_depth(plane, x, y + distance)));
    }
    return quantile(std::move(depths), 0.75);
  };
  int reach = 2;
  while (reach <= kRidgeReach && depth_beside(reach) > 0.2F * depth) {
    ++reach;
  }
  for (int x = 0; x < plane.width; ++x) {
    const int middle = line.row_at(x, plane);
    const float bridge =
        std::max(plane.clamped(x, middle - reach), plane.clamped(x, middle + reach));
    for (int y = std::max(middle - reach + 1, 0); y < std::min(middle + reach, plane.height); ++y) {
      if (plane(x, y) > bridge * (1 - 1.3F * depth)) {
        plane(x, y) = std::max(plane(x, y), bridge);
      }
    }
  }
}

// A line is a ruling if it crosses the whole picture. Where the page does not fill the frame, it is
// one of several that are about equally long.
void erase_level_rulings(Plane& plane) {
  const float least_depth = least_ridge_depth(plane);
  const std::vector<Ruling> lines = vote_for_rulings(plane, least_depth);
  std::vector<Ruling> long_lines;
  for (const Ruling& line : lines) {
    const auto is_near = [&](const Ruling& other) {
      return std::abs(other.middle - line.middle) < 2 * kRidgeReach ||
             std::abs(other.slope - line.slope) > 0.15F;
    };
    if (4 * line.votes > 3 * lines.front().votes &&
        std::none_of(long_lines.begin(), long_lines.end(), is_near)) {
      long_lines.push_back(line);
    }
  }
  const bool is_ruled = long_lines.size() >= 4;
  for (const Ruling& line : lines) {
    RulingTrace trace = trace_ruling(plane, line, least_depth);
    const auto length = std::ssize(trace.depths);
    const bool is_long = is_ruled && 3 * line.votes > 2 * lines.front().votes;
    if (length > (is_long ? 0.35 : 0.88) * trace.columns) {
      paint_out(plane, line, quantile(std::move(trace.depths), 0.7));
    }
  }
}

}  // namespace

void erase_rulings(Plane& brightness) {
  constexpr int kLeastSide = 100;  // In a smaller picture, strokes are as thin as rulings.
  if (std::min(brightness.width, brightness.height) < kLeastSide) {
    return;
  }
  for (int turn = 0; turn < 2; ++turn) {
    erase_level_rulings(brightness);
    brightness = transposed(brightness);
  }
}

}  // namespace qixel
