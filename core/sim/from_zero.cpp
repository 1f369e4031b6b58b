#include "sim/from_zero.hpp"

#include "base/simd.hpp"

#include <cmath>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/from_zero.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace qixel::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void half_angles_f32(std::span<const double> angles, float* cosines, float* sines) {
  // Whole turns are removed in double precision, so that large angles lose no accuracy.
  constexpr double kTurn = 2 * std::numbers::pi;
  constexpr double kRounder = 0x1.8p52;  // Adding this rounds to a whole number.
  for (std::size_t i = 0; i < angles.size(); ++i) {
    const double turns = angles[i] * (0.5 / kTurn);
    sines[i] = static_cast<float>((turns - ((turns + kRounder) - kRounder)) * kTurn);
  }
  const hn::CappedTag<float, kAngleBatch> d;
  for (std::size_t i = 0; i < angles.size(); i += hn::Lanes(d)) {
    const auto half = hn::LoadU(d, sines + i);
    hn::StoreU(hn::Cos(d, half), d, cosines + i);
    hn::StoreU(hn::Sin(d, half), d, sines + i);
  }
}

// Works downwards, so that nothing is overwritten before it is read.
template <class D>
HWY_INLINE void spread_apart(D d, hn::TFromD<D>* state, std::size_t size, std::size_t stride) {
  const std::size_t lanes = hn::Lanes(d);
  if (stride >= lanes) {
    for (std::size_t from = size; from > 0;) {
      from -= lanes;
      const std::size_t to = from + (from & ~(stride - 1));
      hn::StoreU(hn::LoadU(d, state + from), d, state + to);
      hn::StoreU(hn::Zero(d), d, state + to + stride);
    }
    return;
  }
  if constexpr (hn::MaxLanes(D{}) > 1) {
    const hn::RebindToUnsigned<D> du;
    const auto lane = hn::Iota(du, 0);
    const auto below = hn::Set(du, stride - 1);
    const auto source = hn::Or(hn::And(lane, below), hn::AndNot(below, hn::ShiftRight<1>(lane)));
    const auto lower = hn::IndicesFromVec(d, source);
    const auto upper = hn::IndicesFromVec(d, hn::Add(source, hn::Set(du, lanes / 2)));
    const auto is_one = hn::RebindMask(d, hn::TestBit(lane, hn::Set(du, stride)));
    for (std::size_t from = size; from > 0;) {
      from -= lanes;
      const auto old = hn::LoadU(d, state + from);
      auto* to = state + 2 * from;
      hn::StoreU(hn::IfThenZeroElse(is_one, hn::TableLookupLanes(old, lower)), d, to);
      hn::StoreU(hn::IfThenZeroElse(is_one, hn::TableLookupLanes(old, upper)), d, to + lanes);
    }
  }
}

template <class Real>
HWY_INLINE void add_wire(std::span<Real> state, std::size_t stride) {
  const hn::ScalableTag<Real> d;
  const std::size_t size = state.size() / 2;
  if (size >= hn::Lanes(d)) {
    spread_apart(d, state.data(), size, stride);
  } else {
    spread_apart(hn::CappedTag<Real, 1>{}, state.data(), size, stride);
  }
}

void add_wire_f32(std::span<float> state, std::size_t stride) {
  add_wire(state, stride);
}

void add_wire_f64(std::span<double> state, std::size_t stride) {
  add_wire(state, stride);
}

}  // namespace qixel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace qixel {

HWY_EXPORT(half_angles_f32);
HWY_EXPORT(add_wire_f32);
HWY_EXPORT(add_wire_f64);

void half_angles(std::span<const double> angles, float* cosines, float* sines) noexcept {
  HWY_DYNAMIC_DISPATCH(half_angles_f32)(angles, cosines, sines);
}

// Double precision is the reference for reported fidelities, so it takes the library's functions.
void half_angles(std::span<const double> angles, double* cosines, double* sines) noexcept {
  for (std::size_t i = 0; i < angles.size(); ++i) {
    cosines[i] = std::cos(angles[i] / 2);
    sines[i] = std::sin(angles[i] / 2);
  }
}

void add_wire(std::span<float> state, std::size_t stride) noexcept {
  HWY_DYNAMIC_DISPATCH(add_wire_f32)(state, stride);
}

void add_wire(std::span<double> state, std::size_t stride) noexcept {
  HWY_DYNAMIC_DISPATCH(add_wire_f64)(state, stride);
}

}  // namespace qixel
#endif
