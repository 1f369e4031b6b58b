#include <algorithm>
#include <csetjmp>
#include <cstdio>

// These need <cstdio> first, and this order.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "native/containers.hpp"

namespace qixel::files {
namespace {

/// Real files have about ten, and each costs a pass over the picture.
constexpr int kMaxScans = 500;

struct Decoder {
  jpeg_decompress_struct jpeg{};
  jpeg_error_mgr errors{};
  jpeg_progress_mgr progress{};
  std::jmp_buf escape{};
  std::array<char, JMSG_LENGTH_MAX> message{};
  Image band;  // Rows that wait to be turned.

  Decoder() = default;
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() { jpeg_destroy_decompress(&jpeg); }
};

Decoder& decoder_of(j_common_ptr jpeg) {
  return *static_cast<Decoder*>(jpeg->client_data);
}

void on_error(j_common_ptr jpeg) {
  jpeg->err->format_message(jpeg, decoder_of(jpeg).message.data());
  std::longjmp(decoder_of(jpeg).escape, 1);
}

/// On these warnings libjpeg would make up the missing pixels.
void on_message(j_common_ptr jpeg, int level) {
  const int code = jpeg->err->msg_code;
  if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER ||
                    code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC)) {
    on_error(jpeg);
  }
}

void on_progress(j_common_ptr jpeg) {
  Decoder& decoder = decoder_of(jpeg);
  if (decoder.jpeg.input_scan_number > kMaxScans) {
    std::snprintf(decoder.message.data(), decoder.message.size(), "over %d scans", kMaxScans);
    std::longjmp(decoder.escape, 1);
  }
}

int find_orientation(const jpeg_decompress_struct& jpeg) {
  constexpr std::string_view kExif("Exif\0\0", 6);
  for (auto* marker = jpeg.marker_list; marker != nullptr; marker = marker->next) {
    const ByteView block(marker->data, marker->data_length);
    if (text_of(block).starts_with(kExif)) {
      return orientation_of(block.subspan(kExif.size()));
    }
  }
  return 1;
}

/// Memory is touched only as rows arrive, so a header's promise alone costs little.
void read_rows(jpeg_decompress_struct& jpeg, int count, Image& rows) {
  rows.width = static_cast<int>(jpeg.output_width);
  rows.height = count;
  rows.channels = jpeg.output_components;
  const std::size_t row_size = static_cast<std::size_t>(rows.width) * rows.channels;
  rows.pixels.clear();
  rows.pixels.reserve(row_size * count);
  for (int done = 0; done < count; ++done) {
    rows.pixels.resize(row_size * (done + 1));
    JSAMPROW row = &rows.pixels[row_size * done];
    jpeg_read_scanlines(&jpeg, &row, 1);
  }
}

/// libjpeg reports errors by longjmp, so nothing that needs destroying may be made in here.
bool decode(Decoder& decoder, ByteView bytes, Image& image) {
  jpeg_decompress_struct& jpeg = decoder.jpeg;
  jpeg.err = jpeg_std_error(&decoder.errors);
  jpeg.client_data = &decoder;
  decoder.errors.error_exit = on_error;
  decoder.errors.emit_message = on_message;
  decoder.progress.progress_monitor = on_progress;
  if (setjmp(decoder.escape) != 0) {
    return false;
  }
  jpeg_create_decompress(&jpeg);
  jpeg.progress = &decoder.progress;
  jpeg_mem_src(&jpeg, bytes.data(), bytes.size());
  jpeg_save_markers(&jpeg, JPEG_APP0 + 1, 0xFFFF);
  jpeg_read_header(&jpeg, TRUE);
  check_image_size(jpeg.image_width, jpeg.image_height);
  jpeg_start_decompress(&jpeg);
  const auto height = static_cast<int>(jpeg.output_height);
  const int orientation = find_orientation(jpeg);
  if (orientation == 1) {
    read_rows(jpeg, height, image);
  }
  for (int row = 0; orientation > 1 && row < height; row += kTurnRows) {
    read_rows(jpeg, std::min(kTurnRows, height - row), decoder.band);
    place_upright(decoder.band.view(), row, height, orientation, image);
  }
  return true;
}

/// JPEG stores inks inverted, as Adobe does: 255 is no ink.
void cmyk_to_rgb(Image& image) {
  const std::size_t count = image.pixels.size() / 4;
  for (std::size_t i = 0; i < count; ++i) {
    const int key = image.pixels[4 * i + 3];
    for (std::size_t k = 0; k < 3; ++k) {
      image.pixels[3 * i + k] = (image.pixels[4 * i + k] * key + 127) / 255;
    }
  }
  image.channels = 3;
  image.pixels.resize(3 * count);
}

}  // namespace

void decode_jpeg(ByteView bytes, Image& image) {
  Decoder decoder;
  if (!decode(decoder, bytes, image)) {
    fail(std::string("the JPEG file is truncated or damaged: ") + decoder.message.data());
  }
  if (image.channels == 4) {
    cmyk_to_rgb(image);
  }
}

}  // namespace qixel::files
