#include "image/resize.hpp"

#include <algorithm>

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/resize.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace qixel::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Byte = std::uint8_t;

constexpr std::int32_t kHalf = 1 << (kWeightBits - 1);

HWY_INLINE Byte to_byte(std::int32_t sum) {
  return static_cast<Byte>(std::min(sum >> kWeightBits, 255));
}

template <int kChannels>
HWY_INLINE unsigned opaque_value(const Byte* pixel, int channel) {
  const unsigned value = pixel[kChannels < 3 ? 0 : channel];
  if constexpr (kChannels % 2 == 1) {
    return value;
  } else {
    const unsigned alpha = pixel[kChannels - 1];
    const unsigned blend = value * alpha + kBackground * (255 - alpha) + 128;
    return (blend + (blend >> 8)) >> 8;  // Divides by 255.
  }
}

// Plain loops, which the compiler vectorises for each target once it knows the pixel's size.
template <int kChannels>
void to_planes(const Byte* HWY_RESTRICT row, int width, int planes, Byte* HWY_RESTRICT out) {
  if (kChannels == 1 && planes == 1) {
    std::copy_n(row, width, out);
    return;
  }
  if (planes == 3) {
    for (int x = 0; x < width; ++x, row += kChannels) {
      out[x] = opaque_value<kChannels>(row, 0);
      out[width + x] = opaque_value<kChannels>(row, 1);
      out[2 * width + x] = opaque_value<kChannels>(row, 2);
    }
    return;
  }
  for (int x = 0; x < width; ++x, row += kChannels) {
    const unsigned red = opaque_value<kChannels>(row, 0);
    const unsigned green = opaque_value<kChannels>(row, 1);
    const unsigned blue = opaque_value<kChannels>(row, 2);
    // ITU-R 601 luma in 16-bit fixed point, as Pillow rounds it.
    out[x] = kChannels < 3 ? red : (19595 * red + 38470 * green + 7471 * blue + 0x8000) >> 16;
  }
}

template <class D>
HWY_INLINE hn::Vec<D> load_bytes(D d, const Byte* bytes) {
  return hn::PromoteTo(d, hn::LoadU(hn::Rebind<Byte, D>(), bytes));
}

// With so few taps, the inputs of eight outputs lie within 16 bytes, from which a shuffle picks.
template <int kTaps>
void filter_along_few(const Resize resize, const Byte* HWY_RESTRICT planes, int count,
                      Byte* HWY_RESTRICT out) {
  const hn::CappedTag<std::int32_t, 8> d;
  const hn::Rebind<Byte, decltype(d)> bytes;
  const std::size_t stride = resize.stride();
  for (int x = 0; x < resize.side; x += hn::Lanes(d)) {
    HWY_ALIGN std::int32_t offsets[8] = {};
    HWY_ALIGN std::int32_t weights[kTaps][8] = {};
    for (int lane = 0; lane < std::min<int>(hn::Lanes(d), resize.side - x); ++lane) {
      offsets[lane] = resize.first[x + lane] - resize.first[x];
      for (int tap = 0; tap < kTaps; ++tap) {
        weights[tap][lane] = resize.weights[(x + lane) * kTaps + tap];
      }
    }
    const Byte* in = planes + resize.first[x];
    for (int plane = 0; plane < count; ++plane, in += resize.square) {
      auto sum = hn::Set(d, kHalf);
      for (int tap = 0; tap < kTaps; ++tap) {
        const auto window = hn::LoadDup128(d, reinterpret_cast<const std::int32_t*>(in + tap));
        const auto values =
            hn::And(hn::TableLookupBytes(window, hn::Load(d, offsets)), hn::Set(d, 255));
        sum = hn::Add(sum, hn::Mul(values, hn::Load(d, weights[tap])));
      }
      hn::StoreU(hn::DemoteTo(bytes, hn::ShiftRight<kWeightBits>(sum)), bytes,
                 out + plane * stride + x);
    }
  }
}

// Narrows or widens `count` planes of `square` values each to `side`.
void filter_along(const Resize resize, const Byte* HWY_RESTRICT planes, int count,
                  Byte* HWY_RESTRICT out) {
  if (resize.taps < kTapGroup) {
    const auto few = resize.taps == 2 ? filter_along_few<2> : filter_along_few<4>;
    return few(resize, planes, count, out);
  }
  const hn::CappedTag<std::int32_t, kTapGroup> d;
  for (; count > 0; --count, planes += resize.square, out += resize.stride()) {
    const std::int32_t* weights = resize.weights;
    for (int x = 0; x < resize.side; ++x, weights += resize.taps) {
      const Byte* in = planes + resize.first[x];
      auto sum = hn::Zero(d);
      for (int tap = 0; tap < resize.taps; tap += hn::Lanes(d)) {
        sum = hn::Add(sum, hn::Mul(load_bytes(d, in + tap), hn::LoadU(d, weights + tap)));
      }
      out[x] = to_byte(kHalf + hn::GetLane(hn::SumOfLanes(d, sum)));
    }
  }
}

// Mixes `taps` rows of `width` values into one.
void filter_down(const Byte* rows, std::size_t width, const std::int32_t* weights, int taps,
                 Byte* HWY_RESTRICT out) {
  const hn::CappedTag<std::int32_t, kTapGroup> d;
  const hn::Rebind<Byte, decltype(d)> bytes;
  for (std::size_t x = 0; x < width; x += hn::Lanes(d)) {
    auto sum = hn::Set(d, kHalf);
    for (int tap = 0; tap < taps; ++tap) {
      sum = hn::Add(sum, hn::Mul(load_bytes(d, rows + tap * width + x), hn::Set(d, weights[tap])));
    }
    hn::StoreU(hn::DemoteTo(bytes, hn::ShiftRight<kWeightBits>(sum)), bytes, out + x);
  }
}

void from_planes(const Resize resize, const Byte* HWY_RESTRICT planes, Byte* HWY_RESTRICT row) {
  if (resize.channels == 1) {
    std::copy_n(planes, resize.side, row);
    return;
  }
  for (int x = 0; x < resize.side; ++x, row += 3) {
    row[0] = planes[x];
    row[1] = planes[resize.stride() + x];
    row[2] = planes[2 * resize.stride() + x];
  }
}

void crop_and_resize_kernel(const ImageView& image, const Resize& resize, Byte* scratch,
                            Byte* prepared) {
  constexpr std::array kToPlanes{to_planes<1>, to_planes<2>, to_planes<3>, to_planes<4>};
  const std::size_t top = (image.height - resize.square) / 2;
  const std::size_t left = (image.width - resize.square) / 2;
  const std::size_t width = resize.stride() * resize.channels;
  Byte* narrowed = scratch + resize.band_size();
  for (int first = 0; first < resize.square; first += kBandRows) {
    const int rows = std::min(kBandRows, resize.square - first);
    for (int y = 0; y < rows; ++y) {
      const Byte* row = &image.pixels[((top + first + y) * image.width + left) * image.channels];
      kToPlanes[image.channels - 1](row, resize.square, resize.channels,
                                    scratch + y * resize.channels * resize.square);
    }
    filter_along(resize, scratch, rows * resize.channels, narrowed + first * width);
  }
  Byte* mixed = narrowed + resize.narrowed_size();
  for (int y = 0; y < resize.side; ++y) {
    filter_down(narrowed + resize.first[y] * width, width, resize.weights + y * resize.taps,
                resize.taps, mixed);
    from_planes(resize, mixed, prepared + y * resize.side * resize.channels);
  }
}

}  // namespace
}  // namespace qixel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace qixel {

HWY_EXPORT(crop_and_resize_kernel);

void crop_and_resize(const ImageView& image, const Resize& resize, std::uint8_t* scratch,
                     std::uint8_t* prepared) noexcept {
  HWY_DYNAMIC_DISPATCH(crop_and_resize_kernel)(image, resize, scratch, prepared);
}

}  // namespace qixel
#endif
