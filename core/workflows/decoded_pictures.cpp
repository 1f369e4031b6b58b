// What decoding gives, as an array or as a sheet to look at.
#include <algorithm>
#include <cmath>

#include <qixel/preparation.hpp>
#include <qixel/workflows/decoding.hpp>

#include "base/text.hpp"

namespace qixel {
namespace {

Image enlarged(const ImageView& image, int zoom) {
  check_image_size(std::uint64_t{1} * image.width * zoom, std::uint64_t{1} * image.height * zoom);
  Image large{image.width * zoom, image.height * zoom, image.channels, {}};
  large.pixels.reserve(image.pixels.size() * zoom * zoom);
  for (std::size_t y = 0; std::cmp_less(y, large.height); ++y) {
    for (std::size_t x = 0; std::cmp_less(x, large.width); ++x) {
      const auto* pixel = &image.pixels[(y / zoom * image.width + x / zoom) * image.channels];
      large.pixels.insert(large.pixels.end(), pixel, pixel + image.channels);
    }
  }
  return large;
}

/// Finite even for equal pictures, so that one of those does not swamp a mean.
double bounded_psnr(ByteView a, ByteView b) {
  constexpr double kLeastError = 1.0 / 12;  // What rounding to 8 bits leaves.
  double squares = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    squares += (a[i] - b[i]) * (a[i] - b[i]);
  }
  return 10 *
         std::log10(255 * 255 / std::max(squares / static_cast<double>(a.size()), kLeastError));
}

/// The Bhattacharyya coefficient, unnormalised and summed over the first items.
double overlap_with_states(const MeasuredCounts& counts, const DataSet& data) {
  constexpr std::size_t kMostItems = 64;
  StateReader<double> reader(data);
  std::vector<double> states(state_size(data));
  double overlap = 0;
  for (std::size_t item = 0; item < std::min(counts.count(), kMostItems); ++item) {
    reader.read(item, states);
    const std::vector<double> weights = counts.weights(item);
    for (std::size_t i = 0; i < states.size(); ++i) {
      overlap += std::sqrt(weights[i]) * std::abs(states[i]);
    }
  }
  return overlap;
}

}  // namespace

void set_measured(MeasuredCounts& counts, const DataSet& data) {
  const std::size_t patches = patch_count(data);
  const std::size_t measured = counts.count() * counts.patches();
  if (counts.qubits != qubit_count(data) || measured != item_count(data) * patches) {
    fail("there are counts of {} with {}, for {} with {}", count_of(measured, "circuit"),
         count_of(counts.qubits, "bit"), count_of(item_count(data) * patches, "circuit"),
         count_of(qubit_count(data), "qubit"));
  }
  counts.table.shape = {item_count(data), patches, counts.table.shape[2]};
  counts.about = with_items(data, Vectors{});
  counts.about.length = data.encoding || data.length > 0 ? data.length : counts.table.shape[2];
  counts.signs_lost = data.preparation.brings_signs();
  if (!std::exchange(counts.order_known, true)) {
    const double as_read = overlap_with_states(counts, data);
    counts.reversed = !counts.reversed;
    counts.reversed = counts.reversed != (overlap_with_states(counts, data) <= as_read);
  }
}

MeasuredPicture measured_picture(const MeasuredCounts& counts, const Encoding& encoding,
                                 std::size_t item) {
  const std::span norms(counts.about.norms);
  if (!norms.empty() && norms.size() != counts.count() * encoding.patches) {
    fail("there must be a norm for each patch");
  }
  return decode_counts(
      encoding, counts.weights(item),
      norms.empty() ? norms : norms.subspan(item * encoding.patches, encoding.patches));
}

const Encoding& picture_encoding(const Decoded& decoded) {
  if (!decoded.encoding) {
    fail("these are vectors, not pictures; an .npy file takes their values");
  }
  return *decoded.encoding;
}

Array decoded_array(const Decoded& decoded) {
  const std::size_t count = decoded.count;
  if (!decoded.encoding) {
    return borrow_array(decoded.values,
                        {count, decoded.values.size() / std::max<std::size_t>(count, 1)});
  }
  const std::size_t side = decoded.encoding->side;
  return borrow_array(decoded.pixels, decoded.encoding->channels == 1
                                          ? Shape{count, side, side}
                                          : Shape{count, side, side, 3});
}

Image picture_sheet(const Decoded& decoded, const SheetOptions& options) {
  check_fields(options);
  const Encoding& encoding = picture_encoding(decoded);
  Image sheet =
      contact_sheet(decoded.pixels, encoding.side, encoding.channels, options.columns.value_or(0));
  return options.zoom > 1 ? enlarged(sheet.view(), options.zoom.value_or(1)) : std::move(sheet);
}

Comparison compare_with_originals(const Decoded& decoded, const DataSet& originals,
                                  const SheetOptions& options) {
  check_fields(options);
  const Encoding& encoding = picture_encoding(decoded);
  const int side = encoding.side;
  const std::size_t channels = encoding.channels;
  const std::size_t count = decoded.count;
  if (!originals.encoding || originals.encoding->side != side ||
      originals.encoding->channels != encoding.channels) {
    fail("the originals must be pictures of the same size and channels");
  }
  if (item_count(originals) < count || count == 0) {
    fail("there are {} for {}", count_of(item_count(originals), "original"),
         count_of(count, "picture"));
  }
  Decoding decoding(originals, {});
  while (decoding.step()) {
  }
  Bytes before = decoding.result().pixels;

  constexpr int kPictureWidth = 256;
  constexpr int kSheetWidth = 1600;
  constexpr std::uint8_t kGround = 255;
  const auto square =
      static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(count) / 2)));
  const std::size_t columns =
      std::min<std::size_t>(options.columns.value_or(static_cast<int>(square)), count);
  const int zoom = options.zoom.value_or(
      std::max(1, std::min(kPictureWidth, kSheetWidth / 2 / static_cast<int>(columns)) / side));
  // A thin line within a pair, and a wide one between pairs.
  const std::size_t shown = std::size_t{1} * side * zoom;
  const std::size_t seam = 1 + shown / 128;
  const std::size_t gap = 3 * seam + shown / 16;
  const std::size_t width = columns * (2 * shown + seam + gap) - gap;
  const std::size_t height = (count + columns - 1) / columns * (shown + gap) - gap;
  check_image_size(width, height);
  Comparison comparison{{static_cast<int>(width), static_cast<int>(height), encoding.channels,
                         Bytes(width * height * channels, kGround)}};
  const std::size_t size = picture_size(encoding);
  for (std::size_t item = 0; item < count; ++item) {
    const std::span original = std::span(before).subspan(item * size, size);
    if (decoded.deskewed && !originals.preparation.deskew) {
      deskew(side, encoding.channels, original);
    }
    const std::array<ByteView, 2> pair{original,
                                       std::span(decoded.pixels).subspan(item * size, size)};
    comparison.mean_psnr += bounded_psnr(pair[0], pair[1]) / static_cast<double>(count);
    std::size_t left = item % columns * (2 * shown + seam + gap);
    for (const ByteView pixels : pair) {
      const Image large = enlarged({side, side, encoding.channels, pixels}, zoom);
      for (std::size_t row = 0; row < shown; ++row) {
        const std::size_t y = item / columns * (shown + gap) + row;
        std::copy_n(&large.pixels[row * shown * channels], shown * channels,
                    &comparison.sheet.pixels[(y * width + left) * channels]);
      }
      left += shown + seam;
    }
  }
  return comparison;
}

ReadOptions options_for_originals(ReadOptions options, const std::optional<Encoding>& encoding,
                                  std::size_t count, std::optional<std::size_t> index) {
  options.encoding = encoding;
  options.as = encoding ? options.as : ItemKind::vectors;
  options.limit = index ? options.limit : count;
  return options;
}

}  // namespace qixel
