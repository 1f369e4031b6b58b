#include <algorithm>
#include <cmath>

#include <qixel/formats.hpp>

namespace qixel {

Image contact_sheet(std::span<const std::uint8_t> pixels, int side, int channels, int columns) {
  constexpr std::uint8_t kLineGrey = 128;
  check(Encoding{side, channels});
  const std::size_t row_size = static_cast<std::size_t>(side) * channels;
  const std::size_t count = pixels.size() / (row_size * side);
  if (count == 0 || count * row_size * side != pixels.size()) {
    fail("a contact sheet needs one or more whole pictures");
  }
  const auto square = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(count))));
  const std::size_t across = columns > 0 ? std::min<std::size_t>(columns, count) : square;
  const std::size_t pitch = side + 1;
  const std::size_t width = across * pitch - 1;
  const std::size_t height = (count + across - 1) / across * pitch - 1;
  check_image_size(width, height);
  Image sheet{static_cast<int>(width), static_cast<int>(height), channels,
              Bytes(width * height * channels, kLineGrey)};
  for (std::size_t row = 0; row < count * side; ++row) {
    const std::size_t picture = row / side;
    const std::size_t y = picture / across * pitch + row % side;
    const std::size_t x = picture % across * pitch;
    std::copy_n(&pixels[row * row_size], row_size, &sheet.pixels[(y * width + x) * channels]);
  }
  return sheet;
}

}  // namespace qixel
