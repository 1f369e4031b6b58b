// Pictures, and their preparation for encoding.
#pragma once

#include <qixel/base.hpp>

namespace qixel {

/// 8-bit pixels, row by row, channels interleaved: grey (1), grey and alpha (2), RGB (3), RGBA (4).
struct ImageView {
  int width = 0;
  int height = 0;
  int channels = 1;
  std::span<const std::uint8_t> pixels;
};

/// An ImageView that owns its pixels.
struct Image {
  int width = 0;
  int height = 0;
  int channels = 1;
  std::vector<std::uint8_t> pixels;

  ImageView view() const noexcept { return {width, height, channels, pixels}; }
};

/// The grey level that shows through transparent pixels: white, so that dark drawings survive.
inline constexpr std::uint8_t kBackground = 255;

/// The longest side of a prepared picture.
inline constexpr int kMaxSide = 1024;

/// Lays the picture over kBackground, converts it to grey (1 channel) or RGB (3), crops the largest
/// centred square and resizes it to `side`, equal to Pillow's bilinear filter to the bit.
Image prepare(const ImageView& image, int side, int channels);

/// `prepare` for many pictures, keeping its filter and buffers while their size stays the same.
/// Use one object per thread.
class Preparer {
 public:
  Preparer(int side, int channels);

  /// Writes side * side * channels values.
  void prepare(const ImageView& image, std::span<std::uint8_t> prepared);

 private:
  void make_filter(int square);

  int side_;
  int channels_;
  int square_ = 0;
  int taps_ = 0;
  std::vector<std::int32_t> first_;    // Per output: the first input that it reads.
  std::vector<std::int32_t> weights_;  // Per output: `taps_` of them.
  std::vector<std::uint8_t> scratch_;
};

/// Shears a figure on a dark or light ground upright, and moves its centre of mass to the middle.
void deskew(int side, int channels, std::span<std::uint8_t> pixels);

/// Peak signal-to-noise ratio in dB between values in [0, 1], capped at 100 for equal pictures.
double psnr(std::span<const float> a, std::span<const float> b) noexcept;

}  // namespace qixel
