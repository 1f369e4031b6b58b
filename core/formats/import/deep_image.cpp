// Pictures of 16 bits a sample.
#include <algorithm>

#include "formats/import/picture_array.hpp"

namespace qixel {
namespace {

/// The channels that are not alpha.
std::size_t colour_count(const DeepImageView& image) noexcept {
  return image.channels < 3 ? 1 : 3;
}

}  // namespace

formats::ValueRange formats::value_range(const DeepImageView& image) noexcept {
  std::uint16_t low = 65535;
  std::uint16_t high = 0;
  for (std::size_t pixel = 0; pixel < image.pixels.size(); pixel += image.channels) {
    for (const std::uint16_t value : image.pixels.subspan(pixel, colour_count(image))) {
      low = std::min(low, value);
      high = std::max(high, value);
    }
  }
  return {static_cast<double>(low), static_cast<double>(high)};
}

Image to_8_bits(const DeepImageView& image, std::optional<double> white) {
  const double full =
      white ? *white : formats::white_of_whole_numbers(formats::value_range(image).high);
  // The whole range keeps its high byte, as in Pillow, and so does alpha.
  Bytes bytes(image.pixels.size());
  std::transform(image.pixels.begin(), image.pixels.end(), bytes.begin(),
                 [](int value) { return value >> 8; });
  for (std::size_t pixel = 0; full != 65535 && pixel < bytes.size(); pixel += image.channels) {
    for (std::size_t i = pixel; i < pixel + colour_count(image); ++i) {
      bytes[i] = static_cast<std::uint8_t>(std::min(image.pixels[i] * 255 / full + 0.5, 255.0));
    }
  }
  return {image.width, image.height, image.channels, std::move(bytes)};
}

}  // namespace qixel
