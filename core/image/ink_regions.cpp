// Levelling the paper, and telling the figure from shadows, specks and the edge of the page.
#include <cmath>

#include "image/find_figure.hpp"

namespace qixel {
namespace {

constexpr float kFaintestInk = 0.05F;
// Contrast is relative to the paper, as a shadow dims both; but not so far as to amplify noise.
constexpr float kDarkestPaper = 0.35F;

struct Levelled {
  const Plane& brightness;
  bool solid;
  Plane paper;
  Plane ink;
  float noise = 0;  // What is stronger than this is not the paper's grain.
};

Levelled level_paper(const Plane& brightness, int radius, bool solid) {
  Levelled page{brightness, solid, closed(brightness, radius), {}};
  page.ink = make_plane(brightness.width, brightness.height, [&](int x, int y) {
    return (page.paper(x, y) - brightness(x, y)) / std::max(page.paper(x, y), kDarkestPaper);
  });
  // The closing follows the grain's brightest points. Low quantiles are paper in any picture.
  const float low = quantile(page.ink, 0.05);
  const float grain = quantile(page.ink, 0.25) - low;
  for (float& value : page.ink.values) {
    value = std::max(value - low - 1.7F * grain, 0.0F);
  }
  page.noise = std::max(4 * grain, kFaintestInk);
  return page;
}

// Pixels above a level that touch each other.
struct Blob {
  std::vector<int> pixels;
  Box box;
  float peak = 0;
  double score = 0;
  bool at_edge = false;
};

float squared_slope(const Plane& plane, int x, int y) noexcept {
  const float across = plane.clamped(x + 1, y) - plane.clamped(x - 1, y);
  const float down = plane.clamped(x, y + 1) - plane.clamped(x, y - 1);
  return across * across + down * down;
}

// Ink has a sharp outline all round. A shadow's is soft, and where the closing cuts a corner off
// the page or the desk, part of the outline is in the paper's estimate and not in the picture.
void assess(const Levelled& page, Blob& blob) {
  constexpr double kEdgeDiscount = 0.25;
  constexpr double kSpotDiscount = 0.4;
  const int width = page.ink.width;
  std::vector<float> strengths;
  blob.box = {width, page.ink.height, 0, 0};
  for (const int pixel : blob.pixels) {
    const int x = pixel % width;
    const int y = pixel / width;
    blob.box = {std::min(blob.box.left, x), std::min(blob.box.top, y),
                std::max(blob.box.right, x + 1), std::max(blob.box.bottom, y + 1)};
    blob.score += squared_slope(page.brightness, x, y) - 2 * squared_slope(page.paper, x, y);
    strengths.push_back(page.ink(x, y));
  }
  blob.peak = quantile(std::move(strengths), 0.9);
  blob.at_edge = blob.box.left == 0 || blob.box.top == 0 || blob.box.right == width ||
                 blob.box.bottom == page.ink.height;
  blob.score *= blob.at_edge ? kEdgeDiscount : 1;
  const bool is_spot = blob.pixels.size() > 0.5 * blob.box.size() * blob.box.size();
  blob.score *= is_spot && !page.solid ? kSpotDiscount : 1;
}

// The best first.
std::vector<Blob> blobs_above(const Levelled& page, float level) {
  Plane left = page.ink;
  std::vector<Blob> blobs;
  for (int start = 0; start < std::ssize(left.values); ++start) {
    if (left.values[start] <= level) {
      continue;
    }
    Blob& blob = blobs.emplace_back();
    blob.pixels = {start};
    left.values[start] = 0;
    for (std::size_t next = 0; next < blob.pixels.size(); ++next) {
      const int column = blob.pixels[next] % left.width;
      const int row = blob.pixels[next] / left.width;
      const Box around = Box{column, row, column + 1, row + 1}.widened(1, left.width, left.height);
      for (int y = around.top; y < around.bottom; ++y) {
        for (int x = around.left; x < around.right; ++x) {
          if (left(x, y) > level) {
            left(x, y) = 0;
            blob.pixels.push_back(y * left.width + x);
          }
        }
      }
    }
    assess(page, blob);
  }
  std::stable_sort(blobs.begin(), blobs.end(),
                   [](const Blob& a, const Blob& b) { return a.score > b.score; });
  return blobs;
}

// Such as the bar of a 5, or the rest of a stroke where the pen skipped. A part is about as sharp
// as the main one, and the larger it is the further off it may lie.
bool belongs_to(const Blob& part, const Blob& main, const InkRegion& region) {
  const auto sharpness = [](const Blob& blob) { return blob.score / blob.pixels.size(); };
  const Box& box = region.box;
  const int gap = std::max({part.box.left - box.right, box.left - part.box.right,
                            part.box.top - box.bottom, box.top - part.box.bottom});
  const double share = part.score / std::max(region.score, main.score);
  return sharpness(part) > 0.15 * sharpness(main) && (main.at_edge || !part.at_edge) &&
         gap < std::min(1.0, 2 * share + 0.05) * box.size();
}

}  // namespace

std::optional<InkRegion> find_ink(const Plane& brightness, int radius, bool solid) {
  const float edge_level = solid ? 0.12F : 0.35F;  // Of the strongest ink.
  const Levelled page = level_paper(brightness, radius, solid);
  std::vector<Blob> blobs = blobs_above(page, page.noise);
  if (blobs.empty()) {
    return std::nullopt;
  }
  blobs = blobs_above(page, std::max(page.noise, edge_level * blobs.front().peak));
  const Blob& main = blobs.front();
  if (main.score <= 0 || main.peak < 1.5F * page.noise) {
    return std::nullopt;
  }

  InkRegion region{main.box, Plane(brightness.width, brightness.height)};
  std::vector<bool> taken(blobs.size());
  for (bool grew = true; std::exchange(grew, false);) {
    for (std::size_t i = 0; i < blobs.size(); ++i) {
      const Blob& blob = blobs[i];
      if (taken[i] || !belongs_to(blob, main, region)) {
        continue;
      }
      taken[i] = grew = true;
      Box& box = region.box;
      box = {std::min(box.left, blob.box.left), std::min(box.top, blob.box.top),
             std::max(box.right, blob.box.right), std::max(box.bottom, blob.box.bottom)};
      region.score += blob.score;
      region.area += static_cast<double>(blob.pixels.size());
      for (const int pixel : blob.pixels) {
        region.ink.values[pixel] = page.ink.values[pixel] / main.peak;
      }
    }
  }

  double midtone = 0;
  for (const int pixel : main.pixels) {
    midtone += (page.paper.values[pixel] + brightness.values[pixel]) / 2 / main.pixels.size();
  }
  const Box around = region.box.widened(region.box.size() / 2, brightness.width, brightness.height);
  region.is_on_paper = quantile(cropped(brightness, around), 0.6) > midtone;

  double outline = 1;
  for (int y = region.box.top; y < region.box.bottom; ++y) {
    for (int x = region.box.left; x < region.box.right; ++x) {
      const bool begins = region.ink.clamped(x - 1, y) == 0 || region.ink.clamped(x, y - 1) == 0;
      outline += region.ink(x, y) > 0 && begins ? 1 : 0;
    }
  }
  region.stroke = region.area / outline;
  for (std::size_t i = 0; i < blobs.size(); ++i) {
    region.clutter += taken[i] ? 0 : std::max(blobs[i].score, 0.0) / region.score;
  }
  return region;
}

}  // namespace qixel
