#include "encoding/amplitudes.hpp"

#include "base/simd.hpp"

#include <array>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "encoding/amplitudes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace qixel::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// sin(pi v / 510) in odd powers of v: a minimax fit, nudged so that 255 rounds to exactly 1 with
// and without fused multiply-add. It is within 1.2e-7.
constexpr auto kSineTerms = [] {
  const std::array by_share{1.570796318, -0.6459637106, 0.07968967892, -0.004673766617, 0.00015156};
  std::array<float, by_share.size()> terms{};
  double power = 255;
  for (std::size_t i = 0; i < terms.size(); ++i, power *= 255 * 255) {
    terms[i] = static_cast<float>(by_share[i] / power);
  }
  return terms;
}();

template <class D>
HWY_INLINE hn::Vec<D> scaled_sine(D d, hn::Vec<D> value, float scale) {
  const auto square = hn::Mul(value, value);
  auto sum = hn::Set(d, scale * kSineTerms.back());
  for (std::size_t i = kSineTerms.size() - 1; i-- > 0;) {
    sum = hn::MulAdd(sum, square, hn::Set(d, scale * kSineTerms[i]));
  }
  return hn::Mul(sum, value);
}

template <class D>
HWY_INLINE void write_amplitudes(D d, std::span<const std::uint8_t> values, float scale,
                                 float* cosines, float* sines) {
  for (std::size_t i = 0; i < values.size(); i += hn::Lanes(d)) {
    const auto bytes = hn::LoadU(hn::Rebind<std::uint8_t, D>{}, values.data() + i);
    const auto value = hn::ConvertTo(d, hn::PromoteTo(hn::RebindToSigned<D>{}, bytes));
    hn::StoreU(scaled_sine(d, hn::Sub(hn::Set(d, 255), value), scale), d, cosines + i);
    hn::StoreU(scaled_sine(d, value, scale), d, sines + i);
  }
}

void amplitudes_f32(std::span<const std::uint8_t> values, float scale, float* cosines,
                    float* sines) {
  if (const hn::ScalableTag<float> d; values.size() >= hn::Lanes(d)) {
    write_amplitudes(d, values, scale, cosines, sines);
  } else {
    write_amplitudes(hn::CappedTag<float, 1>{}, values, scale, cosines, sines);
  }
}

}  // namespace
}  // namespace qixel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace qixel {
namespace {

// The Taylor series of the cosine (first_power 0) or sine (1), exact to rounding up to pi / 4.
constexpr double taylor(double x, int first_power) {
  double sum = 1;
  for (int power = 20 + first_power; power > 1; power -= 2) {
    sum = 1 - sum * x * x / (power * (power - 1));
  }
  return first_power == 1 ? sum * x : sum;
}

// In double precision a table is faster than a polynomial. Read backwards, it gives the cosine.
constexpr std::array<double, 256> kSines = [] {
  std::array<double, 256> sines{};
  for (int value = 0; value < 128; ++value) {
    sines[value] = taylor(std::numbers::pi / 2 * value / 255, 1);
    sines[255 - value] = taylor(std::numbers::pi / 2 * value / 255, 0);
  }
  return sines;
}();

}  // namespace

HWY_EXPORT(amplitudes_f32);

void to_amplitudes(std::span<const std::uint8_t> values, float scale, float* cosines,
                   float* sines) noexcept {
  HWY_DYNAMIC_DISPATCH(amplitudes_f32)(values, scale, cosines, sines);
}

void to_amplitudes(std::span<const std::uint8_t> values, double scale, double* cosines,
                   double* sines) noexcept {
  for (const std::uint8_t value : values) {
    *cosines++ = scale * kSines[255 - value];
    *sines++ = scale * kSines[value];
  }
}

}  // namespace qixel
#endif
