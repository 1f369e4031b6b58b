#include <png.h>

#include <algorithm>
#include <csetjmp>

#include "native/containers.hpp"

namespace qixel {
namespace {

struct PngDecoder {
  ByteView unread;
  std::string error;
  png_structp png = nullptr;
  png_infop info = nullptr;

  explicit PngDecoder(ByteView bytes) : unread(bytes) {}
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png, &info, nullptr); }
};

void on_png_error(png_structp png, png_const_charp message) {
  static_cast<PngDecoder*>(png_get_error_ptr(png))->error = message;
  png_longjmp(png, 1);
}

void on_read(png_structp png, png_bytep out, std::size_t count) {
  ByteView& unread = static_cast<PngDecoder*>(png_get_io_ptr(png))->unread;
  if (count > unread.size()) {
    png_error(png, "it is truncated");
  }
  std::copy_n(unread.begin(), count, out);
  unread = unread.subspan(count);
}

/// libpng reports errors by longjmp, so nothing that needs destroying may be made in here.
/// Samples are taken as stored: the simplified API would apply gamma, which Pillow does not.
bool read_png_rows(PngDecoder& decoder, Image& image) {
  png_structp png = decoder.png;
  if (setjmp(png_jmpbuf(png)) != 0) {
    return false;
  }
  const std::size_t packed = decoder.unread.size();
  png_set_read_fn(png, &decoder, on_read);
  png_read_info(png, decoder.info);
  image.width = static_cast<int>(png_get_image_width(png, decoder.info));
  image.height = static_cast<int>(png_get_image_height(png, decoder.info));
  check_image_size(image.width, image.height);
  // Deflate packs 1,032 to 1 at most.
  if (png_get_rowbytes(png, decoder.info) * image.height / 1032 > packed) {
    png_error(png, "it is truncated");
  }
  png_set_expand(png);
  const int passes = png_set_interlace_handling(png);
  png_read_update_info(png, decoder.info);
  image.channels = png_get_channels(png, decoder.info);
  const std::size_t row_size = png_get_rowbytes(png, decoder.info);
  image.pixels.resize(row_size * image.height);
  for (int row = 0; row < passes * image.height; ++row) {
    png_read_row(png, &image.pixels[row % image.height * row_size], nullptr);
  }
  return true;
}

}  // namespace

std::vector<std::uint16_t> files::decode_png(ByteView bytes, Image& image) {
  PngDecoder decoder(bytes);
  decoder.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoder, on_png_error,
                                       [](png_structp, png_const_charp) {});
  decoder.info = png_create_info_struct(decoder.png);
  if (decoder.info == nullptr) {
    throw std::bad_alloc();
  }
  if (!read_png_rows(decoder, image)) {
    fail("the PNG file is damaged: " + decoder.error);
  }
  png_uint_32 size = 0;
  png_bytep exif = nullptr;
  png_get_eXIf_1(decoder.png, decoder.info, &size, &exif);
  const auto turn = [orientation = orientation_of({exif, size})](Image& turned) {
    if (orientation > 1) {
      const Image stored = std::exchange(turned, {});
      place_upright(stored.view(), 0, stored.height, orientation, turned);
    }
  };
  std::vector<std::uint16_t> samples;
  if (png_get_bit_depth(decoder.png, decoder.info) < 16) {
    turn(image);
    return samples;
  }
  // The high bytes and the low ones are turned as a picture each.
  samples.resize(image.pixels.size() / 2);
  Image low{image.width, image.height, image.channels, Bytes(samples.size())};
  for (std::size_t i = 0; i < samples.size(); ++i) {
    low.pixels[i] = image.pixels[2 * i + 1];
    image.pixels[i] = image.pixels[2 * i];
  }
  turn(image);
  turn(low);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    samples[i] = image.pixels[i] << 8 | low.pixels[i];
  }
  return samples;
}

Bytes png_bytes(const ImageView& image) {
  constexpr std::array<png_uint_32, 4> kFormats{PNG_FORMAT_GRAY, PNG_FORMAT_GA, PNG_FORMAT_RGB,
                                                PNG_FORMAT_RGBA};
  check_image_size(image.width, image.height);
  if (image.channels < 1 || image.channels > 4 ||
      std::ssize(image.pixels) != std::int64_t{image.width} * image.height * image.channels) {
    fail("the pixels do not fill the picture");
  }
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = image.width;
  png.height = image.height;
  png.format = kFormats[image.channels - 1];
  Bytes bytes(PNG_IMAGE_PNG_SIZE_MAX(png));
  png_alloc_size_t size = bytes.size();
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr) ==
      0) {
    fail(std::string("cannot write: ") + png.message);
  }
  bytes.resize(size);
  return bytes;
}

void write_png(OutputFile& file, const ImageView& image) {
  file.write(about_file(file.path(), [&] { return png_bytes(image); }));
  file.commit();
}

}  // namespace qixel
