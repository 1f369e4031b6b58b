// The SVM's inner loop: a tile of overlaps stays in registers while two packs stream by.
#include "base/simd.hpp"

#include <bit>

#include "learn/svm/packed_states.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/svm/fidelities.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace qixel::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Patch = PackedStates::Patch;

constexpr std::size_t kHeight = PackedStates::kRowWidth;
constexpr std::size_t kWidth = PackedStates::kColumnWidth;
// The part of a tile that fits in 32 or 16 registers is two vectors wide, and this high.
constexpr std::size_t kPartRows = HWY_TARGET == HWY_AVX3 || HWY_ARCH_ARM_A64 ? 12 : 6;
// At most 256 KiB of a pack of columns, to stay in the second-level cache.
constexpr std::size_t kWordsPerPass = 8;
constexpr std::size_t kBandPacks = 10;

struct Tile {
  alignas(64) float at[kHeight][kWidth];
};

template <std::size_t kStates>
HWY_INLINE void prefetch_group(const float* group) {
  constexpr std::size_t kLine = 64 / sizeof(float);
  for (std::size_t i = 0; i < PackedStates::kGroup * kStates; i += kLine) {
    hwy::Prefetch(group + i);
  }
}

/// Adds the products of the groups in mask words `first` to `end` to the part from (top, left) on.
/// They are summed apart first, since a running total would round away a large picture's terms.
HWY_NOINLINE void add_products(const Patch& rows, const Patch& columns, std::size_t first,
                               std::size_t end, std::size_t top, std::size_t left, Tile& tile) {
  const hn::CappedTag<float, kWidth / 2> d;
  const std::size_t lanes = hn::Lanes(d);
  hn::Vec<decltype(d)> sums[2 * kPartRows];
#pragma GCC unroll 24
  for (std::size_t i = 0; i < 2 * kPartRows; ++i) {
    sums[i] = hn::Zero(d);
  }
  for (std::size_t word = first; word < end; ++word) {
    for (std::uint64_t both = rows.mask[word] & columns.mask[word]; both != 0; both &= both - 1) {
      const std::size_t k = (64 * word + std::countr_zero(both)) * PackedStates::kGroup;
      const float* a = rows.differences + k * kHeight + top;
      const float* b = columns.differences + k * kWidth + left;
      // Skipping leaves the processor no pattern to see, so fetch what is likely to come next.
      // Narrower vectors are already limited by their loads.
      if constexpr (HWY_TARGET == HWY_AVX3) {
        prefetch_group<kHeight>(a + rows.pack_stride);
        prefetch_group<kWidth>(b + 2 * PackedStates::kGroup * kWidth);
      }
#pragma GCC unroll 4
      for (std::size_t i = 0; i < PackedStates::kGroup; ++i, a += kHeight, b += kWidth) {
        const auto b0 = hn::Load(d, b);
        const auto b1 = hn::Load(d, b + lanes);
#pragma GCC unroll 12
        for (std::size_t row = 0; row < kPartRows; ++row) {
          const auto factor = hn::Set(d, a[row]);
          sums[2 * row] = hn::MulAdd(factor, b0, sums[2 * row]);
          sums[2 * row + 1] = hn::MulAdd(factor, b1, sums[2 * row + 1]);
        }
      }
    }
  }
#pragma GCC unroll 24
  for (std::size_t i = 0; i < 2 * kPartRows; ++i) {
    float* total = &tile.at[top + i / 2][left + i % 2 * lanes];
    hn::Store(hn::Add(hn::Load(d, total), sums[i]), d, total);
  }
}

/// Multiplies `product` by the squares of the overlaps whose sums of products are in `sums`.
void multiply_in(const Patch& rows, const Patch& columns, const Tile& sums, Tile& product) {
  for (std::size_t row = 0; row < kHeight; ++row) {
    for (std::size_t column = 0; column < kWidth; ++column) {
      const float overlap = sums.at[row][column] + (rows.terms[row] + columns.terms[column]);
      product.at[row][column] *= overlap * overlap;
    }
  }
}

void write_power(const Tile& product, int power, Matrix<float> values) {
  Tile result = product;
  for (int i = 1; i < power; ++i) {
    for (std::size_t row = 0; row < kHeight; ++row) {
      for (std::size_t column = 0; column < kWidth; ++column) {
        result.at[row][column] *= product.at[row][column];
      }
    }
  }
  for (std::size_t row = 0; row < values.rows; ++row) {
    std::copy_n(result.at[row], values.columns, &values(row, 0));
  }
}

/// One pack of columns against up to `kBandPacks` packs of rows.
void compute_band(const PackedStates& rows, std::size_t first_pack, const PackedStates& columns,
                  std::size_t column_pack, int copies, Matrix<float> values) {
  const std::size_t packs = (values.rows + kHeight - 1) / kHeight;
  const std::size_t part_columns = 2 * hn::Lanes(hn::CappedTag<float, kWidth / 2>{});
  Tile sums[kBandPacks];
  Tile products[kBandPacks];
  for (std::size_t patch = 0; patch < rows.patches(); ++patch) {
    const Patch right = columns.patch(column_pack, patch);
    std::fill_n(sums, packs, Tile{});
    for (std::size_t word = 0; word < rows.mask_words(); word += kWordsPerPass) {
      const std::size_t end = std::min(word + kWordsPerPass, rows.mask_words());
      for (std::size_t pack = 0; pack < packs; ++pack) {
        for (std::size_t left = 0; left < values.columns; left += part_columns) {
          for (std::size_t top = 0; top < kHeight; top += kPartRows) {
            add_products(rows.patch(first_pack + pack, patch), right, word, end, top, left,
                         sums[pack]);
          }
        }
      }
    }
    for (std::size_t pack = 0; pack < packs; ++pack) {
      for (std::size_t row = 0; row < kHeight && patch == 0; ++row) {
        std::fill_n(products[pack].at[row], kWidth, 1.0F);
      }
      multiply_in(rows.patch(first_pack + pack, patch), right, sums[pack], products[pack]);
    }
  }
  for (std::size_t top = 0; top < values.rows; top += kHeight) {
    write_power(products[top / kHeight], copies,
                values.some_rows(top, std::min(kHeight, values.rows - top)));
  }
}

void compute_fidelities(const PackedStates& rows, std::size_t first_row,
                        const PackedStates& columns, int copies, Matrix<float> values) {
  for (std::size_t top = 0; top < values.rows; top += kBandPacks * kHeight) {
    const Matrix<float> band =
        values.some_rows(top, std::min(kBandPacks * kHeight, values.rows - top));
    for (std::size_t left = 0; left < band.columns; left += kWidth) {
      compute_band(rows, (first_row + top) / kHeight, columns, left / kWidth, copies,
                   band.some_columns(left, std::min(kWidth, band.columns - left)));
    }
  }
}

}  // namespace
}  // namespace qixel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace qixel {

HWY_EXPORT(compute_fidelities);

void fidelities(const PackedStates& rows, std::size_t first_row, const PackedStates& columns,
                int copies, Matrix<float> values) noexcept {
  HWY_DYNAMIC_DISPATCH(compute_fidelities)(rows, first_row, columns, copies, values);
}

}  // namespace qixel
#endif
