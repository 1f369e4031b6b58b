#include <algorithm>
#include <cmath>
#include <numeric>

#include <qixel/image.hpp>

#include "base/text.hpp"
#include "image/resize.hpp"

namespace qixel {
namespace {

void check(const ImageView& image) {
  const auto size = [&] {
    return std::to_string(image.width) + "x" + std::to_string(image.height);
  };
  if (image.width < 1 || image.height < 1) {
    fail("a picture of " + size() + " has no pixels");
  }
  if (image.channels < 1 || image.channels > 4) {
    fail("a picture has 1 to 4 channels, not {}", image.channels);
  }
  const std::uint64_t values = std::uint64_t{1} * image.width * image.height * image.channels;
  if (values != image.pixels.size()) {
    fail("a picture of {}x{} has {} values, not {}", size(), image.channels, values,
         image.pixels.size());
  }
}

}  // namespace

Preparer::Preparer(int side, int channels) : side_(side), channels_(channels) {
  if (side < 1 || side > kMaxSide) {
    fail("size must be from 1 to {}, not {}", kMaxSide, side);
  }
  if (channels != 1 && channels != 3) {
    fail("channels must be 1 or 3, not {}", channels);
  }
}

// A triangle, widened when shrinking so that it averages. Equality with Pillow depends on rounding
// as it does, so the order of these operations matters.
void Preparer::make_filter(int square) {
  const double scale = static_cast<double>(square) / side_;
  const double radius = std::max(scale, 1.0);
  const double slope = 1 / radius;
  const auto needed = static_cast<int>(std::ceil(2 * radius));
  const int group = needed <= 4 ? 2 : kTapGroup;
  taps_ = (needed + group - 1) / group * group;
  first_.resize(side_);
  weights_.assign(side_ * taps_, 0);
  std::vector<double> heights;
  for (int out = 0; out < side_; ++out) {
    const double centre = (out + 0.5) * scale;
    first_[out] = std::max(static_cast<int>(std::lround(centre - radius)), 0);
    const int end =
        std::min({static_cast<int>(std::lround(centre + radius)), square, first_[out] + taps_});
    heights.clear();
    for (int in = first_[out]; in < end; ++in) {
      heights.push_back(std::max(1 - std::abs((in - centre + 0.5) * slope), 0.0));
    }
    const double total = std::accumulate(heights.begin(), heights.end(), 0.0);
    std::transform(heights.begin(), heights.end(), &weights_[out * taps_], [&](double height) {
      // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is how Pillow rounds.
      return static_cast<std::int32_t>(0.5 + height / total * (1 << kWeightBits));
    });
  }
  square_ = square;
}

void Preparer::prepare(const ImageView& image, std::span<std::uint8_t> prepared) {
  check(image);
  if (prepared.size() != std::size_t{1} * side_ * side_ * channels_) {
    fail("the buffer for a prepared picture must hold side * side * channels values");
  }
  if (image.width == side_ && image.height == side_ && image.channels == channels_) {
    std::copy(image.pixels.begin(), image.pixels.end(), prepared.begin());
    return;
  }
  if (const int square = std::min(image.width, image.height); square != square_) {
    make_filter(square);
  }
  const Resize resize{square_, side_, channels_, taps_, first_.data(), weights_.data()};
  scratch_.resize(resize.scratch_size());
  crop_and_resize(image, resize, scratch_.data(), prepared.data());
}

Image prepare(const ImageView& image, int side, int channels) {
  Preparer preparer(side, channels);
  Image prepared{side, side, channels, std::vector<std::uint8_t>(side * side * channels)};
  preparer.prepare(image, prepared.pixels);
  return prepared;
}

}  // namespace qixel
