// States to pixels.
#include <limits>
#include <numeric>
#include <type_traits>

#include <qixel/encoding.hpp>

#include "base/simd.hpp"
#include "encoding/tiles.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "encoding/decode.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace qixel::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// 2 atan(t) / pi on [-1, 1], in odd powers of t: a minimax fit, within 2.4e-8.
constexpr std::array kArctangentTerms{0.6366193494F,   -0.212184483F,  0.1269837697F,
                                      -0.08854502586F, 0.06138397174F, -0.03559465781F,
                                      0.01391822019F,  -0.00258116817F};

// Whether the amplitudes are mostly negative, unlike a picture's. There are at least eight vectors.
template <class D>
bool is_negated(D d, const float* state, std::size_t size) {
  const std::size_t lanes = hn::Lanes(d);
  auto sums = hn::Zero(d);
  for (const float* at = state; at < state + size; at += 8 * lanes) {
    const auto pair = [&](std::size_t i) HWY_ATTR {
      return hn::Add(hn::LoadU(d, at + i * lanes), hn::LoadU(d, at + (i + 1) * lanes));
    };
    sums = hn::Add(sums, hn::Add(hn::Add(pair(0), pair(2)), hn::Add(pair(4), pair(6))));
  }
  float sum = hn::GetLane(hn::SumOfLanes(d, sums));
  for (std::size_t i = 0; sum == 0 && i < size; ++i) {
    sum = state[i];
  }
  return sum < 0;
}

// The tangent of an angle measured from the diagonal, which lies within [-1, 1] once the angle is
// clamped to the first quadrant. A sine that is not positive, NaN included, means black.
template <class D>
HWY_INLINE hn::Vec<D> diagonal_tangent(D d, hn::Vec<D> cosine, hn::Vec<D> sine) {
  const auto least = hn::Set(d, std::numeric_limits<float>::min());
  cosine = hn::IfThenElse(hn::Gt(cosine, least), cosine, least);
  sine = hn::IfThenElseZero(hn::Gt(sine, hn::Zero(d)), sine);
  return hn::Div(hn::Sub(sine, cosine), hn::Add(sine, cosine));
}

// From that tangent to a value, less half of the range.
template <class D>
HWY_INLINE hn::Vec<D> from_grey(D d, hn::Vec<D> tangent, float range) {
  const auto square = hn::Mul(tangent, tangent);
  const auto fourth = hn::Mul(square, square);
  const auto pair = [&](std::size_t i) HWY_ATTR {
    return hn::MulAdd(square, hn::Set(d, range * kArctangentTerms[i + 1]),
                      hn::Set(d, range * kArctangentTerms[i]));
  };
  const auto high = hn::MulAdd(hn::MulAdd(pair(6), fourth, pair(4)), fourth, pair(2));
  return hn::Mul(hn::MulAdd(high, fourth, pair(0)), tangent);
}

template <class D>
HWY_INLINE void store_value(D d, hn::Vec<D> tangent, float* to) {
  constexpr float kRange = 1 + 4e-7F;  // Overshoots, so that black and white come out exactly.
  const auto value = hn::Add(from_grey(d, tangent, kRange), hn::Set(d, 0.5F));
  hn::StoreU(hn::Min(hn::Max(value, hn::Zero(d)), hn::Set(d, 1)), d, to);
}

template <class D>
HWY_INLINE void store_value(D d, hn::Vec<D> tangent, std::uint8_t* to) {
  constexpr float kRounder =
      0x1p23F;  // Adding this leaves the nearest whole number in the low bits.
  const auto value = hn::Add(from_grey(d, tangent, 255), hn::Set(d, 127.5F));
  const auto bits = hn::BitCast(hn::RebindToUnsigned<D>{}, hn::Add(value, hn::Set(d, kRounder)));
  const hn::Rebind<std::uint8_t, D> bytes;
  hn::StoreU(hn::TruncateTo(bytes, bits), bytes, to);
}

// Two short loops overlap their iterations better than one long chain would.
template <class D, class Value>
void decode_patch(D d, const Tiles& tiles, const float* state, Value* pixels) {
  const std::size_t sine_offset = tiles.geometry.sine_offset;
  const auto sign = hn::Set(d, is_negated(d, state, 2 * sine_offset) ? -0.0F : 0.0F);
  tiles.for_each([&](const Tiles::Tile& tile) HWY_ATTR {
    HWY_ALIGN float tangents[Tiles::kMostPixels];
    HWY_ALIGN Value values[Tiles::kMostPixels];
    const std::size_t size = tiles.size;
    const float* cosines = state + tile.first_cosine;
    const float* sines = cosines + sine_offset;
    for (std::size_t i = 0; i < size; i += hn::Lanes(d)) {
      hn::Store(diagonal_tangent(d, hn::Xor(hn::LoadU(d, cosines + i), sign),
                                 hn::Xor(hn::LoadU(d, sines + i), sign)),
                d, tangents + i);
    }
    for (std::size_t i = 0; i < size; i += hn::Lanes(d)) {
      store_value(d, hn::Load(d, tangents + i), values + i);
    }
    tiles.copy(tile, pixels, static_cast<const Value*>(values));
  });
}

template <class Value>
void decode_patches(const Encoding& encoding, const float* states, Value* pixels) {
  for (int patch = 0; patch < encoding.patches; ++patch) {
    const Tiles tiles(encoding, patch);
    const float* state = states + std::size_t{2} * tiles.geometry.sine_offset * patch;
    if (const hn::ScalableTag<float> d; tiles.size >= 4 * hn::Lanes(d)) {
      decode_patch(d, tiles, state, pixels);
    } else {
      decode_patch(hn::CappedTag<float, 1>{}, tiles, state, pixels);
    }
  }
}

void decode_floats(const Encoding& encoding, const float* states, float* pixels) {
  decode_patches(encoding, states, pixels);
}

void decode_bytes(const Encoding& encoding, const float* states, std::uint8_t* pixels) {
  decode_patches(encoding, states, pixels);
}

}  // namespace
}  // namespace qixel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace qixel {

HWY_EXPORT(decode_floats);
HWY_EXPORT(decode_bytes);

namespace {

template <class Value>
void decode_amplitudes(const Encoding& encoding, const float* state, Value* pixels,
                       std::span<const double> norms) {
  constexpr bool kBytes = sizeof(Value) == 1;
  constexpr float kWhite = kBytes ? 255 : 1;
  for (int patch = 0; patch < encoding.patches; ++patch) {
    const Tiles tiles(encoding, patch);
    const float* end = state + encoding.channels * tiles.geometry.addresses;
    const bool negated = std::reduce(state, end) < 0;
    float scale = kWhite;
    if (norms.empty()) {
      scale /= negated ? *std::min_element(state, end) : *std::max_element(state, end);
    } else {
      scale *= static_cast<float>(negated ? -norms[patch] : norms[patch]);
    }
    tiles.for_each([&](const Tiles::Tile& tile) {
      std::array<Value, Tiles::kMostPixels> values;
      std::transform(state + tile.first_cosine, state + tile.first_cosine + tiles.size,
                     values.begin(), [&](float amplitude) {
                       const float value = std::min(kWhite, std::max(0.0F, scale * amplitude));
                       return static_cast<Value>(kBytes ? value + 0.5F : value);
                     });
      tiles.copy(tile, pixels, std::as_const(values).data());
    });
    state += tiles.geometry.state_size;
  }
}

}  // namespace

void decode(const Encoding& encoding, std::span<const float> states, std::span<float> pixels,
            std::span<const double> norms) noexcept {
  if (encoding.kind == EncodingKind::amplitude) {
    return decode_amplitudes(encoding, states.data(), pixels.data(), norms);
  }
  HWY_DYNAMIC_DISPATCH(decode_floats)(encoding, states.data(), pixels.data());
}

void decode(const Encoding& encoding, std::span<const float> states, std::span<std::uint8_t> pixels,
            std::span<const double> norms) noexcept {
  if (encoding.kind == EncodingKind::amplitude) {
    return decode_amplitudes(encoding, states.data(), pixels.data(), norms);
  }
  HWY_DYNAMIC_DISPATCH(decode_bytes)(encoding, states.data(), pixels.data());
}

}  // namespace qixel
#endif
