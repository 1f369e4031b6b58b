// Blocks applied to whole states, with run-time choice of the instruction set.
#include "base/simd.hpp"

#include "sim/tape.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/blocks.cpp"
#include <hwy/foreach_target.h>

#include "sim/sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace qixel::HWY_NAMESPACE {

template <class Scalar>
HWY_INLINE RealOf<Scalar> part_of(Scalar value, int part) {
  return part == 0 ? std::real(value) : std::imag(value);
}

template <class Scalar>
HWY_INLINE bool is_diagonal(const Matrix4<Scalar>& matrix) {
  for (int i = 0; i < 16; ++i) {
    if (i % 5 != 0 && matrix[i] != Scalar{}) {
      return false;
    }
  }
  return true;
}

template <class Scalar>
struct Apply {
  const Matrix4<Scalar>& matrix;
  const RealOf<Scalar>* from;
  RealOf<Scalar>* to;

  template <class D, int kLaneBits, int kParts, bool kSwapsHalves>
  HWY_INLINE void operator()(const Sweep<D, kLaneBits, kParts, kSwapsHalves>& sweep) const {
    const auto entry = [this](int row, int column, int part) HWY_ATTR {
      const Scalar value = matrix[4 * row + column];
      return hn::Set(D{}, part_of(value, part));
    };
    // Imported circuits are full of controlled phases, which change a quarter of the amplitudes.
    if constexpr (std::is_same_v<Scalar, std::complex<double>>) {
      if (from == to && is_diagonal(matrix)) {
        constexpr double kRounding = 4e-16;
        const auto entries = sweep.spread(entry);
        QIXEL_UNROLL
        for (int v = 0; v < 4 >> kLaneBits; ++v) {
          double change = 0;
          for (int r = v << kLaneBits; r < (v + 1) << kLaneBits; ++r) {
            change += std::norm(matrix[5 * sweep.in_block(r)] - 1.0);
          }
          if (!(change <= kRounding * kRounding)) {
            sweep.scale(entries, v, to);
          }
        }
        return;
      }
    }
    sweep.apply(sweep.spread(entry), from, to);
  }
};

template <class Scalar>
struct Undo {
  const Matrix4<Scalar>& matrix;
  RealOf<Scalar>* state;
  bool undo_state;
  RealOf<Scalar>* cotangent;
  Matrix4<Scalar>& gradient;

  template <class D, int kLaneBits, int kParts, bool kSwapsHalves>
  HWY_INLINE void operator()(const Sweep<D, kLaneBits, kParts, kSwapsHalves>& sweep) const {
    const auto entry = [this](int row, int column, int part) HWY_ATTR {
      const Scalar value = matrix[4 * column + row];
      return hn::Set(D{}, part_of(std::conj(value), part));
    };
    const auto inverse = sweep.spread(entry);
    // Complex states have too many parts to undo both at once in registers.
    const auto sums = kParts == 1 && undo_state
                          ? sweep.template pull_back<true>(inverse, state, cotangent)
                          : sweep.template pull_back<false>(inverse, state, cotangent);
    QIXEL_UNROLL
    for (int i = 0; i < 16; ++i) {
      const int row = i / 4;
      const int column = i % 4;
      if (row > column || (row == column && kParts == 1)) {
        continue;
      }
      Scalar value = sweep.gradient(sums, row, column, 0);
      Scalar mirrored = -value;
      if constexpr (kParts == 2) {
        value.imag(sweep.gradient(sums, row, column, 1));
        mirrored.imag(value.imag());
      }
      gradient[4 * sweep.in_block(row) + sweep.in_block(column)] -= value;
      if (row != column) {
        gradient[4 * sweep.in_block(column) + sweep.in_block(row)] -= mirrored;
      }
    }
    if (kParts == 2 && undo_state) {
      sweep.apply(inverse, state, state);
    }
  }
};

template <class Scalar>
void forward(std::span<const Block<Scalar>> blocks, States<Scalar> input, std::size_t step) {
  RealOf<Scalar>* state = input.data;
  for (const Block<Scalar>& block : blocks) {
    const Strides strides(block.wires, input.amplitudes, input.count);
    with_sweep<RealOf<Scalar>, kPartsOf<Scalar>>(strides,
                                                 Apply<Scalar>{block.matrix, state, state + step});
    state += step;
  }
}

template <class Scalar>
void backward(std::span<const Block<Scalar>> blocks, States<Scalar> input, std::size_t step,
              RealOf<Scalar>* cotangent, Matrix4<Scalar>* gradients) {
  for (std::size_t i = blocks.size(); i-- > 0;) {
    const Strides strides(blocks[i].wires, input.amplitudes, input.count);
    RealOf<Scalar>* state = input.data + (i + 1) * step;
    with_sweep<RealOf<Scalar>, kPartsOf<Scalar>>(
        strides, Undo<Scalar>{blocks[i].matrix, state, step == 0, cotangent, gradients[i]});
  }
}

// Highway dispatches on plain functions only, so each scalar type gets a named pair.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define QIXEL_FOR_EACH_SCALAR(DEFINE) \
  DEFINE(float, f32)                  \
  DEFINE(double, f64) DEFINE(std::complex<float>, c32) DEFINE(std::complex<double>, c64)

#define QIXEL_NAME_KERNELS(Scalar, tag)                                                          \
  void forward_##tag(std::span<const Block<Scalar>> blocks, States<Scalar> input,                \
                     std::size_t step) {                                                         \
    forward(blocks, input, step);                                                                \
  }                                                                                              \
  void backward_##tag(std::span<const Block<Scalar>> blocks, States<Scalar> input,               \
                      std::size_t step, RealOf<Scalar>* cotangent, Matrix4<Scalar>* gradients) { \
    backward(blocks, input, step, cotangent, gradients);                                         \
  }
QIXEL_FOR_EACH_SCALAR(QIXEL_NAME_KERNELS)

}  // namespace qixel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace qixel {

#define QIXEL_EXPORT_KERNELS(Scalar, tag)                                                          \
  HWY_EXPORT(forward_##tag);                                                                       \
  HWY_EXPORT(backward_##tag);                                                                      \
  template <>                                                                                      \
  void sweep_forward(std::span<const Block<Scalar>> blocks, States<Scalar> input,                  \
                     std::size_t step) noexcept {                                                  \
    HWY_DYNAMIC_DISPATCH(forward_##tag)(blocks, input, step);                                      \
  }                                                                                                \
  template <>                                                                                      \
  void sweep_backward(std::span<const Block<Scalar>> blocks, States<Scalar> input,                 \
                      std::size_t step, std::span<RealOf<Scalar>> cotangent,                       \
                      std::span<Matrix4<Scalar>> gradients) noexcept {                             \
    HWY_DYNAMIC_DISPATCH(backward_##tag)(blocks, input, step, cotangent.data(), gradients.data()); \
  }                                                                                                \
  template <>                                                                                      \
  void apply_blocks(std::span<const Block<Scalar>> blocks,                                         \
                    std::span<RealOf<Scalar>> state) noexcept {                                    \
    sweep_forward(blocks, States<Scalar>(state), 0);                                               \
  }                                                                                                \
  template <>                                                                                      \
  void adjoint_blocks(std::span<const Block<Scalar>> blocks, std::span<RealOf<Scalar>> state,      \
                      std::span<RealOf<Scalar>> cotangent,                                         \
                      std::span<Matrix4<Scalar>> gradients) noexcept {                             \
    sweep_backward(blocks, States<Scalar>(state), 0, cotangent, gradients);                        \
  }
QIXEL_FOR_EACH_SCALAR(QIXEL_EXPORT_KERNELS)
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace qixel
#endif
