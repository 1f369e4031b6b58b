// A 4x4 matrix as four rows. Baseline SIMD is wide enough for a row, so this needs no dispatch,
// only the vector type that GCC and Clang have on every platform.
#pragma once

#include <cstddef>
#include <cstring>

namespace qixel {

template <class Real>
struct Rows {
  using Row [[gnu::vector_size(4 * sizeof(Real))]] = Real;
  Row r0{1, 0, 0, 0};
  Row r1{0, 1, 0, 0};
  Row r2{0, 0, 1, 0};
  Row r3{0, 0, 0, 1};

  void load(const Real* from, std::size_t stride = 4) noexcept {
    std::memcpy(&r0, from, sizeof(Row));
    std::memcpy(&r1, from + stride, sizeof(Row));
    std::memcpy(&r2, from + 2 * stride, sizeof(Row));
    std::memcpy(&r3, from + 3 * stride, sizeof(Row));
  }

  void store(Real* to, std::size_t stride = 4) const noexcept {
    std::memcpy(to, &r0, sizeof(Row));
    std::memcpy(to + stride, &r1, sizeof(Row));
    std::memcpy(to + 2 * stride, &r2, sizeof(Row));
    std::memcpy(to + 3 * stride, &r3, sizeof(Row));
  }

  void transpose() noexcept {
    const Row a = __builtin_shufflevector(r0, r1, 0, 4, 1, 5);
    const Row b = __builtin_shufflevector(r2, r3, 0, 4, 1, 5);
    const Row c = __builtin_shufflevector(r0, r1, 2, 6, 3, 7);
    const Row d = __builtin_shufflevector(r2, r3, 2, 6, 3, 7);
    r0 = __builtin_shufflevector(a, b, 0, 1, 4, 5);
    r1 = __builtin_shufflevector(a, b, 2, 3, 6, 7);
    r2 = __builtin_shufflevector(c, d, 0, 1, 4, 5);
    r3 = __builtin_shufflevector(c, d, 2, 3, 6, 7);
  }
};

}  // namespace qixel
