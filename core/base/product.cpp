// A tile of c stays in registers while a panel of b, kept in the first-level cache, streams by.
#include "base/product.hpp"

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/product.cpp"
#include <hwy/cache_control.h>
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

/// Some columns of b, and for each of their rows the offset of its partner in a row of a.
template <class Real, bool kListed>
struct Panel {
  Factor<Real> b;
  const std::size_t* offsets = nullptr;
  /// Where in each row of a to fetch ahead, since skipping leaves the processor no pattern to see.
  std::size_t ahead = 0;

  HWY_INLINE std::size_t offset(std::size_t k, const Factor<Real>& a) const {
    return kListed ? offsets[k] : k * a.column_stride;
  }
};

template <class Real>
struct Room {
  alignas(64) Real values[kPanelDepth * 2 * hn::MaxLanes(hn::ScalableTag<Real>{})];
  std::size_t offsets[kPanelDepth];
  std::size_t columns_ahead;  // Of a, in the block after this one.
};

template <int kRows, int kVectors, class D, class Real, bool kListed>
HWY_INLINE void multiply_tile(const Factor<Real>& a, const Panel<Real, kListed>& panel,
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
  if constexpr (kListed) {
    for (int row = 0; row < kRows; ++row) {
      for (std::size_t i = 0; i < kVectors * lanes; i += 64 / sizeof(Real)) {
        hwy::Prefetch(from_a + row * a.row_stride + panel.ahead + i);
      }
    }
  }
  for (std::size_t k = 0; k < panel.b.rows; ++k) {
    hn::Vec<D> from_b[kVectors];
    for (int v = 0; v < kVectors; ++v) {
      from_b[v] = hn::LoadU(d, &panel.b(k, 0) + v * lanes);
    }
    const std::size_t offset = panel.offset(k, a);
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
template <int kRows, int kVectors, class D, class Real, bool kListed>
void multiply_rows(const Factor<Real>& a, const Panel<Real, kListed>& panel, const Matrix<Real>& c,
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

/// Copies a panel of two vectors into `room`, leaving out the rows that are all zero.
template <class D, class Real>
Panel<Real, true> pack(const Factor<Real>& a, const Factor<Real>& b, Room<Real>& room) {
  const D d;
  const hn::RebindToUnsigned<D> bits;
  std::size_t kept = 0;
  for (std::size_t k = 0; k < b.rows; ++k) {
    const auto first = hn::LoadU(d, &b(k, 0));
    const auto second = hn::LoadU(d, &b(k, 0) + hn::Lanes(d));
    hn::Store(first, d, room.values + kept * b.columns);
    hn::Store(second, d, room.values + kept * b.columns + hn::Lanes(d));
    room.offsets[kept] = k * a.column_stride;
    const auto either = hn::Or(hn::BitCast(bits, first), hn::BitCast(bits, second));
    kept += hn::AllTrue(bits, hn::Eq(either, hn::Zero(bits))) ? 0 : 1;
  }
  return {{room.values, kept, b.columns}, room.offsets};
}

/// Covers the columns from `column` on with panels, and what is left over with narrower ones.
template <int kVectors, std::size_t kLanes, class Real>
void multiply_columns(const Factor<Real>& a, const Factor<Real>& b, const Matrix<Real>& c,
                      std::size_t column, Write write, Room<Real>& room) {
  using D = hn::CappedTag<Real, kLanes>;
  constexpr std::size_t kWidth = kVectors * kLanes;
  for (; column + kWidth <= c.columns; column += kWidth) {
    Panel<Real, false> panel{b.some_columns(column, kWidth)};
    const Matrix<Real> results = c.some_columns(column, kWidth);
    if (b.column_stride != 1) {
      const Matrix<Real> transposed{room.values, b.rows, kWidth};
      copy(panel.b, transposed);
      panel.b = transposed;
    } else if constexpr (kVectors == 2) {
      // Packing pays if the rows lie far apart and several tiles will use them.
      if (b.row_stride > 2 * kWidth && a.rows > 2 * std::size_t{kTileRows}) {
        Panel<Real, true> packed = pack<D>(a, panel.b, room);
        if (a.column_stride == 1 && column + kWidth <= room.columns_ahead) {
          packed.ahead = a.columns + column;
        }
        multiply_rows<kTileRows, 2, D>(a, packed, results, 0, write);
        continue;
      }
    }
    multiply_rows<kTileRows, kVectors, D>(a, panel, results, 0, write);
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
      room.columns_ahead = std::min(kPanelDepth, a.columns - k - depth);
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
