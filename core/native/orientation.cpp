#include <libexif/exif-data.h>

#include <algorithm>
#include <cstring>

#include "native/containers.hpp"

namespace qixel::files {
namespace {

/// Copies the pixel at (x, y) to `start + x * along_x + y * along_y`. It goes by bands, so that a
/// quarter turn uses each cache line whole.
template <int kChannels>
void scatter(const ImageView& rows, std::uint8_t* start, std::ptrdiff_t along_x,
             std::ptrdiff_t along_y) {
  const int width = rows.width;
  for (int top = 0; top < rows.height; top += kTurnRows) {
    const int bottom = std::min(top + kTurnRows, rows.height);
    for (int x = 0; x < width; ++x) {
      const std::uint8_t* in = &rows.pixels[(std::size_t{1} * top * width + x) * kChannels];
      for (int y = top; y < bottom; ++y, in += width * kChannels) {
        std::memcpy(start + x * along_x + y * along_y, in, kChannels);
      }
    }
  }
}

}  // namespace

int orientation_of(ByteView exif) {
  if (exif.empty()) {
    return 1;
  }
  const std::string block = std::string("Exif\0\0", 6).append(text_of(exif));
  const std::unique_ptr<ExifData, void (*)(ExifData*)> data(
      exif_data_new_from_data(bytes_of(block).data(), block.size()), exif_data_unref);
  const ExifEntry* entry =
      data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) {
    return 1;
  }
  const int orientation = exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
  return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

void place_upright(const ImageView& rows, int first_row, int height, int orientation,
                   Image& image) {
  // The mirrors apply to the stored axes.
  const bool transposed = orientation >= 5;
  const bool mirror_x = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool mirror_y =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  image.width = transposed ? height : rows.width;
  image.height = transposed ? rows.width : height;
  image.channels = rows.channels;
  const std::ptrdiff_t pixel = image.channels;
  const std::ptrdiff_t line = pixel * image.width;
  image.pixels.resize(line * image.height);
  const std::ptrdiff_t step_x = transposed ? line : pixel;
  const std::ptrdiff_t step_y = transposed ? pixel : line;
  const std::ptrdiff_t start = (mirror_x ? rows.width - 1 : 0) * step_x +
                               (mirror_y ? height - 1 - first_row : first_row) * step_y;
  constexpr std::array kScatter{scatter<1>, scatter<2>, scatter<3>, scatter<4>};
  kScatter[image.channels - 1](rows, &image.pixels[start], mirror_x ? -step_x : step_x,
                               mirror_y ? -step_y : step_y);
}

}  // namespace qixel::files
