// The preconditioner: how far each block's parameters move the state.
#if defined(QIXEL_COMPILE_METRIC_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef QIXEL_COMPILE_METRIC_INL_HPP
#undef QIXEL_COMPILE_METRIC_INL_HPP
#else
#define QIXEL_COMPILE_METRIC_INL_HPP
#endif

#include <algorithm>

#include "compile/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace qixel::HWY_NAMESPACE {

/// The state of a picture is close to a product, so about half of a block's six directions barely
/// move it, and plain L-BFGS crawls along them. Dividing by the diagonal blocks of the
/// Gauss-Newton matrix cuts the iterations needed about fourfold.
///
/// Such a block is [[1, C], [C^T, 1]], where C_ab = -trace(P_a Q_b density).
class Metric {
 public:
  void measure(BlockTable<1>& cnots, BlockTable<8>& halves,
               std::span<const Matrix4<float>> densities) {
    densities_.reset(densities.size());
    inverses_.reset(densities.size());
    for (std::size_t block = 0; block < densities.size(); ++block) {
      for (int entry = 0; entry < 16; ++entry) {
        densities_.at(block, entry) = densities[block][entry];
      }
    }
    // A long circuit fits faint detail, for which the weakest directions matter.
    const float damping = std::clamp(0.15F / densities.size(), 0.0005F, 0.005F);
    for (std::size_t pack = 0; pack < inverses_.packs(); ++pack) {
      invert(cnots.pack(pack)[0], halves.pack(pack), densities_.pack(pack), damping,
             inverses_.pack(pack));
    }
  }

  /// out = metric^-1 in. They may be the same.
  HWY_INLINE void solve(VecPointer in, VecPointer out) {
    for (std::size_t pack = 0; pack < inverses_.packs(); ++pack) {
      const VecPointer inverse = inverses_.pack(pack);
      Vec sums[kParameters];
      QIXEL_UNROLL
      for (int row = 0; row < kParameters; ++row) {
        sums[row] = splat(0);
        QIXEL_UNROLL
        for (int k = 0; k < kParameters; ++k) {
          sums[row] =
              hn::MulAdd(inverse[kParameters * row + k], in[kParameters * pack + k], sums[row]);
        }
      }
      QIXEL_UNROLL
      for (int row = 0; row < kParameters; ++row) {
        out.set(kParameters * pack + row, sums[row]);
      }
    }
  }

 private:
  static void invert(Vec cnots, VecPointer halves, VecPointer density, float damping,
                     VecPointer m) {
    const auto at = [](int row, int column) { return kParameters * row + column; };
    for (int i = 0; i < kParameters; ++i) {
      m.set(at(i, i), splat(1 + damping));
    }
    for (int term = 0; term < 64; ++term) {
      const QuaternionEntry p = kQuaternionMatrices[0][term / 4];
      const QuaternionEntry q = kQuaternionMatrices[1][term % 16];
      if (p.part != 0 && q.part != 0) {
        const Vec sum = hn::NegMulAdd(splat(p.sign * q.sign), density[term / 16 * 4 + term % 4],
                                      m[at(p.part - 1, q.part + 2)]);
        m.set(at(p.part - 1, q.part + 2), sum);
        m.set(at(q.part + 2, p.part - 1), sum);
      }
    }
    // With one CNOT, a quaternion's y turns it about q j q^-1, and z is unused; with none, y too.
    const auto free = hn::Gt(cnots, splat(1));
    for (int i = 0; i < kParameters; ++i) {
      const int y = i < 3 ? 4 : 1;
      const VecPointer q = halves + (i < 3 ? 4 : 0);
      const Vec along_j = m[at(i, y)];
      const Vec along_k = m[at(i, y + 1)];
      const Vec turned = along_j + splat(2) * (along_k * (q[2] * q[3] + q[0] * q[1]) -
                                               along_j * (q[1] * q[1] + q[3] * q[3]));
      m.set(at(i, y), hn::IfThenElse(free, along_j, cnots * turned));
      m.set(at(i, y + 1), hn::IfThenElseZero(free, along_k));
      m.set(at(y, i), m[at(i, y)]);
      m.set(at(y + 1, i), m[at(i, y + 1)]);
    }
    // Gauss-Jordan in place. The matrix is positive definite, so it needs no pivoting.
    for (int k = 0; k < kParameters; ++k) {
      const Vec reciprocal = hn::Div(splat(1), m[at(k, k)]);
      m.set(at(k, k), splat(1));
      for (int j = 0; j < kParameters; ++j) {
        m.set(at(k, j), hn::Mul(m[at(k, j)], reciprocal));
      }
      for (int other = 1; other < kParameters; ++other) {
        const int i = (k + other) % kParameters;
        const Vec factor = m[at(i, k)];
        m.set(at(i, k), splat(0));
        for (int j = 0; j < kParameters; ++j) {
          m.set(at(i, j), hn::NegMulAdd(factor, m[at(k, j)], m[at(i, j)]));
        }
      }
    }
  }

  BlockTable<16> densities_;
  BlockTable<kParameters * kParameters> inverses_;
};

}  // namespace qixel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
