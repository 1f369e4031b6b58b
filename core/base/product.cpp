// A tile of c stays in registers while a panel of b, kept in the first-level cache, streams by.
#include "base/product.hpp"

#include "base/rows.hpp"
#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace qixel::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// A tile is two vectors wide, and as high as 32 or 16 registers allow.
constexpr int kTileRows = HWY_TARGET == HWY_AVX3 || HWY_ARCH_ARM_A64 ? 8 : 6;
// Rows of a panel: at most 32 KiB.
constexpr std::size_t kPanelDepth = 256;
// Rows of a that meet all panels before the next do: at most 512 KiB, for the second-level cache.
constexpr std::size_t kBandRows = 264;

/// Holds a copy of a panel.
template <class Real>
struct Room {
  alignas(64) Real values[kPanelDepth * 2 * hn::MaxLanes(hn::ScalableTag<Real>{})];
};

template <int kRows, int kVectors, class D, class Real>
HWY_INLINE void multiply_tile(const Factor<Real>& a, const Factor<Real>& panel,
                              const Matrix<Real>& c, std::size_t first_row, Write write) {
  const D d;
  const std::size_t lanes = hn::Lanes(d);
  hn::Vec<D> sums[kRows][kVectors];
  for (auto& row : sums) {
    for (auto& sum : row) {
      sum = hn::Zero(d);
    }
  }
  const Real* from_a = &a(first_row, 0);
  for (std::size_t k = 0; k < panel.rows; ++k) {
    hn::Vec<D> from_b[kVectors];
    for (int v = 0; v < kVectors; ++v) {
      from_b[v] = hn::LoadU(d, &panel(k, 0) + v * lanes);
    }
    const std::size_t offset = k * a.column_stride;
    for (int row = 0; row < kRows; ++row) {
      const auto factor = hn::Set(d, (from_a + row * a.row_stride)[offset]);
      for (int v = 0; v < kVectors; ++v) {
        sums[row][v] = hn::MulAdd(factor, from_b[v], sums[row][v]);
      }
    }
  }
  Real* const corner = &c(first_row, 0);
  const std::size_t stride = c.row_stride;
#pragma GCC unroll 8
  for (int row = 0; row < kRows; ++row) {
    for (int v = 0; v < kVectors; ++v) {
      Real* to = corner + row * stride + v * lanes;
      const auto sum = sums[row][v];
      hn::StoreU(write == Write::add ? hn::Add(sum, hn::LoadU(d, to)) : sum, d, to);
    }
  }
}

/// Covers the rows from `row` on with tiles, and what is left over with lower ones.
template <int kRows, int kVectors, class D, class Real>
void multiply_rows(const Factor<Real>& a, const Factor<Real>& panel, const Matrix<Real>& c,
                   std::size_t row, Write write) {
  for (; row + kRows <= c.rows; row += kRows) {
    multiply_tile<kRows, kVectors, D>(a, panel, c, row, write);
  }
  if constexpr (kRows > 1) {
    if (row < c.rows) {
      multiply_rows<(kRows > 4 ? 4 : 1), kVectors, D>(a, panel, c, row, write);
    }
  }
}

/// Covers the columns from `column` on with panels, and what is left over with narrower ones.
template <int kVectors, std::size_t kLanes, class Real>
void multiply_columns(const Factor<Real>& a, const Factor<Real>& b, const Matrix<Real>& c,
                      std::size_t column, Write write, Room<Real>& room) {
  using D = hn::CappedTag<Real, kLanes>;
  constexpr std::size_t kWidth = kVectors * kLanes;
  for (; column + kWidth <= c.columns; column += kWidth) {
    Factor<Real> panel = b.some_columns(column, kWidth);
    const Matrix<Real> packed{room.values, b.rows, kWidth};
    if (b.column_stride != 1) {
      copy(panel, packed);
      panel = packed;
    } else if (b.row_stride > 2 * kWidth && a.rows > 2 * std::size_t{kTileRows}) {
      // Packing pays if the rows lie far apart and several tiles will use them.
      for (std::size_t k = 0; k < b.rows; ++k) {
        for (std::size_t i = 0; i < kWidth; i += kLanes) {
          hn::StoreU(hn::LoadU(D{}, &panel(k, 0) + i), D{}, &packed(k, i));
        }
      }
      panel = packed;
    }
    multiply_rows<kTileRows, kVectors, D>(a, panel, c.some_columns(column, kWidth), 0, write);
  }
  if constexpr (kWidth > 1) {
    constexpr std::size_t kNarrower = kVectors > 1 ? kLanes : kLanes > 4 ? 4 : 1;
    if (column < c.columns) {
      multiply_columns<1, kNarrower>(a, b, c, column, write, room);
    }
  }
}

template <class Real>
void multiply_all(const Factor<Real>& a, const Factor<Real>& b, const Matrix<Real>& c,
                  Write write) {
  constexpr std::size_t kLanes = hn::MaxLanes(hn::ScalableTag<Real>{});
  Room<Real> room;
  for (std::size_t row = 0; row < a.rows; row += kBandRows) {
    const std::size_t rows = std::min(kBandRows, a.rows - row);
    for (std::size_t k = 0; k < a.columns; k += kPanelDepth) {
      const std::size_t depth = std::min(kPanelDepth, a.columns - k);
      multiply_columns<2, kLanes>(a.some_rows(row, rows).some_columns(k, depth),
                                  b.some_rows(k, depth), c.some_rows(row, rows), 0,
                                  k == 0 ? write : Write::add, room);
    }
  }
}

template <class Real>
Real dot_all(const Real* a, const Real* b, std::size_t size) {
  const hn::ScalableTag<Real> d;
  const std::size_t lanes = hn::Lanes(d);
  auto even = hn::Zero(d);
  auto odd = hn::Zero(d);
  std::size_t i = 0;
  for (; i + 2 * lanes <= size; i += 2 * lanes) {
    even = hn::MulAdd(hn::LoadU(d, a + i), hn::LoadU(d, b + i), even);
    odd = hn::MulAdd(hn::LoadU(d, a + i + lanes), hn::LoadU(d, b + i + lanes), odd);
  }
  Real sum = hn::GetLane(hn::SumOfLanes(d, hn::Add(even, odd)));
  for (; i < size; ++i) {
    sum += a[i] * b[i];
  }
  return sum;
}

}  // namespace

// Highway dispatches on plain functions only.
void multiply_f32(Factor<float> a, Factor<float> b, Matrix<float> c, Write write) {
  multiply_all(a, b, c, write);
}

void multiply_f64(Factor<double> a, Factor<double> b, Matrix<double> c, Write write) {
  multiply_all(a, b, c, write);
}

float dot_f32(const float* a, const float* b, std::size_t size) {
  return dot_all(a, b, size);
}

double dot_f64(const double* a, const double* b, std::size_t size) {
  return dot_all(a, b, size);
}

}  // namespace qixel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace qixel {

HWY_EXPORT(multiply_f32);
HWY_EXPORT(multiply_f64);
HWY_EXPORT(dot_f32);
HWY_EXPORT(dot_f64);

void transpose_squares(Matrix<const float> from, Matrix<float> to) noexcept {
  constexpr std::size_t kBand = 32;  // Keeps both sides in the cache.
  for (std::size_t first = 0; first < from.rows; first += kBand) {
    for (std::size_t column = 0; column < from.columns; column += 4) {
      for (std::size_t row = first; row < std::min(first + kBand, from.rows); row += 4) {
        Rows<float> square;
        square.load(from.data + row * from.row_stride + column, from.row_stride);
        square.transpose();
        square.store(to.data + column * to.row_stride + row, to.row_stride);
      }
    }
  }
}

template <>
void multiply(Factor<float> a, Factor<float> b, Matrix<float> c, Write write) noexcept {
  HWY_DYNAMIC_DISPATCH(multiply_f32)(a, b, c, write);
}

template <>
void multiply(Factor<double> a, Factor<double> b, Matrix<double> c, Write write) noexcept {
  HWY_DYNAMIC_DISPATCH(multiply_f64)(a, b, c, write);
}

template <>
float dot(const float* a, const float* b, std::size_t size) noexcept {
  return HWY_DYNAMIC_DISPATCH(dot_f32)(a, b, size);
}

template <>
double dot(const double* a, const double* b, std::size_t size) noexcept {
  return HWY_DYNAMIC_DISPATCH(dot_f64)(a, b, size);
}

}  // namespace qixel
#endif
