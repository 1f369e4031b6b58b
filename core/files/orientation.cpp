#include <libexif/exif-data.h>

#include <algorithm>
#include <cstring>

#include "files/containers.hpp"

namespace qixel::files {
namespace {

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
  return exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
}

/// Fills `turned` from the pixels at `start + row * down + column * across`. It goes by tiles, so
/// that a quarter turn uses each cache line whole.
template <int kChannels>
void gather(const std::uint8_t* start, std::ptrdiff_t across, std::ptrdiff_t down, Image& turned) {
  constexpr int kTile = 64;
  const int width = turned.width;
  for (int top = 0; top < turned.height; top += kTile) {
    for (int left = 0; left < width; left += kTile) {
      for (int row = top; row < std::min(top + kTile, turned.height); ++row) {
        std::uint8_t* out = &turned.pixels[std::size_t{kChannels} * row * width];
        for (int column = left; column < std::min(left + kTile, width); ++column) {
          std::memcpy(out + kChannels * column, start + row * down + column * across, kChannels);
        }
      }
    }
  }
}

}  // namespace

Image upright(Image image, ByteView exif) {
  const int orientation = orientation_of(exif);
  if (orientation < 2 || orientation > 8) {
    return image;
  }
  // The mirrors apply to the stored axes.
  const bool transposed = orientation >= 5;
  const bool mirror_x = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool mirror_y =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Image turned{transposed ? image.height : image.width, transposed ? image.width : image.height,
               image.channels, Bytes(image.pixels.size())};
  const std::ptrdiff_t pixel = image.channels;
  const std::ptrdiff_t row = pixel * image.width;
  const std::uint8_t* start =
      &image.pixels[(mirror_x ? row - pixel : 0) + (mirror_y ? (image.height - 1) * row : 0)];
  const std::ptrdiff_t along_x = mirror_x ? -pixel : pixel;
  const std::ptrdiff_t along_y = mirror_y ? -row : row;
  constexpr std::array kGather{gather<1>, gather<2>, gather<3>, gather<4>};
  kGather[image.channels - 1](start, transposed ? along_y : along_x, transposed ? along_x : along_y,
                              turned);
  return turned;
}

}  // namespace qixel::files
