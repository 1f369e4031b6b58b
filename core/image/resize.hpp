// The per-pixel work of preparing a picture.
#pragma once

#include <qixel/image.hpp>

namespace qixel {

/// Pillow's fixed point: a filter's weights sum to about 1 << kWeightBits.
inline constexpr int kWeightBits = 22;

/// A filter has two taps, four, or a multiple of this many, so that vectors divide it.
inline constexpr int kTapGroup = 16;

/// Rows that are filtered together.
inline constexpr int kBandRows = 32;

/// One filter serves both directions, since the crop is square. Taps past its edge weigh nothing.
struct Resize {
  int square = 0;
  int side = 0;
  int channels = 1;
  int taps = 0;
  const std::int32_t* first = nullptr;
  const std::int32_t* weights = nullptr;

  /// Of a plane of `side` values, in whole vectors.
  std::size_t stride() const noexcept { return (side + kTapGroup - 1) / kTapGroup * kTapGroup; }

  // Scratch memory holds a band of the crop, with a plane for each row and channel; then all rows
  // narrowed to `side`; then one finished row. The first two have room to read past their end.
  std::size_t band_size() const noexcept { return kBandRows * channels * square + taps + 16; }
  std::size_t narrowed_size() const noexcept { return (square + taps) * channels * stride(); }
  std::size_t scratch_size() const noexcept {
    return band_size() + narrowed_size() + channels * stride();
  }
};

void crop_and_resize(const ImageView& image, const Resize& resize, std::uint8_t* scratch,
                     std::uint8_t* prepared) noexcept;

}  // namespace qixel
