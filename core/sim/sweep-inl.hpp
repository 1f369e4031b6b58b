// The one kernel behind all simulation: a 4x4 matrix swept over a state, forwards or backwards.
//
// Number the four amplitudes that a block mixes r = 2 * (high bit) + (low bit). Then
//   out[r] = sum over d of M[r][r ^ d] * in[r ^ d].
// A bit is either an address bit, which picks one of several vectors, or, if its stride is shorter
// than a vector, a lane bit. Flipping the first kind names another register and flipping the second
// is a lane shuffle, so the same sixteen multiply-adds serve wherever the block sits.
//
// Highway includes this file once per target, hence the toggling guard.
#if defined(QIXEL_SIM_SWEEP_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef QIXEL_SIM_SWEEP_INL_HPP
#undef QIXEL_SIM_SWEEP_INL_HPP
#else
#define QIXEL_SIM_SWEEP_INL_HPP
#endif

#include <hwy/highway.h>

#include <utility>

#include <qixel/circuit.hpp>

// Fixed short loops must unroll, or their vectors would live in memory. With a sanitizer's checks
// in every copy, that would take minutes to compile.
#if HWY_IS_ASAN
#define QIXEL_UNROLL
#else
#define QIXEL_UNROLL _Pragma("GCC unroll 16")
#endif

HWY_BEFORE_NAMESPACE();
namespace qixel::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// AVX2's general shuffle takes as long as four multiply-adds on AMD's processors. So there, lanes
/// move only within a half of the vector, and the halves are swapped by an instruction of their
/// own.
inline constexpr bool kShufflesInHalves = HWY_TARGET == HWY_AVX2;
/// The lanes that one shuffle mixes.
template <class D>
inline constexpr std::size_t kReach = hn::MaxLanes(D{}) / (kShufflesInHalves ? 2 : 1);

/// Where a block sits in `count` states of `size` amplitudes, which follow each other.
struct Strides {
  HWY_INLINE Strides(WirePair wires, std::size_t amplitudes, std::size_t states = 1)
      : size(amplitudes),
        count(states),
        high(size >> (HWY_MIN(wires.first, wires.second) + 1)),
        low(size >> (HWY_MAX(wires.first, wires.second) + 1)),
        swapped(wires.first > wires.second) {}

  std::size_t size;
  std::size_t count;
  std::size_t high;
  std::size_t low;
  bool swapped;
};

/// D is the vector type's tag, kLaneBits how many of the block's two bits are lane bits, and
/// kParts 1 for a real state or 2 for a complex one. With kSwapsHalves, the higher lane bit tells
/// the halves of an AVX2 vector apart.
template <class D, int kLaneBits, int kParts, bool kSwapsHalves = false>
class Sweep {
 public:
  using Real = hn::TFromD<D>;
  using V = hn::Vec<D>;
  static constexpr int kVectors = 4 >> kLaneBits;
  static constexpr int kShuffles = 1 << kLaneBits;
  static constexpr std::size_t kLanes = hn::MaxLanes(D{});

  /// at[v][d] belongs to matrix entry (r, r ^ d), for the r that each lane of vector v holds.
  template <int kTerms>
  struct Table {
    V at[kVectors][4][kTerms];
  };
  /// A complex entry a + ib is held as a, a + b and b - a, for a product in three multiply-adds.
  using Entries = Table<2 * kParts - 1>;
  using Sums = Table<kParts>;

  /// Where the kind of Sweep settles a stride, a constant lets compilers choose fixed shuffles.
  HWY_INLINE explicit Sweep(const Strides& strides)
      : size_(strides.size),
        values_(strides.size * strides.count * kParts),
        high_(strides.high),
        low_(strides.low),
        swapped_(strides.swapped) {
    if constexpr (kLaneBits == 0) {  // Two address bits can stay in the block's own order.
      if (std::exchange(swapped_, false)) {
        std::swap(high_, low_);
      }
    } else if constexpr (kSwapsHalves) {
      (kLaneBits == 1 ? low_ : high_) = kLanes / 2;
    } else if constexpr (kReach<D> == 1 << kLaneBits) {
      high_ = kLaneBits == 2 ? 2 : high_;
      low_ = 1;
    }
  }

  /// Translates a row or column, which here has the high bit first, to the block's own.
  HWY_INLINE int in_block(int r) const { return swapped_ && (r == 1 || r == 2) ? 3 - r : r; }

  /// Spreads a matrix, given as entry(row, column, part) -> vector, over the lanes.
  template <class Entry>
  HWY_INLINE Entries spread(Entry entry) const {
    Entries entries;
    QIXEL_UNROLL
    for (int i = 0; i < 4 * kVectors; ++i) {
      V* slot = entries.at[i / 4][i % 4];
      QIXEL_UNROLL
      for (int k = 0; k < kShuffles * kParts; ++k) {
        const int r = (i / 4 << kLaneBits) + k / kParts;
        const V value = entry(in_block(r), in_block(r ^ (i % 4)), k % kParts);
        slot[k % kParts] =
            k < kParts ? value : hn::IfThenElse(lanes_of(r), value, slot[k % kParts]);
      }
      if constexpr (kParts == 2) {
        slot[2] = hn::Sub(slot[1], slot[0]);
        slot[1] = hn::Add(slot[1], slot[0]);
      }
    }
    return entries;
  }

  /// `to` may be `from`.
  HWY_INLINE void apply(const Entries& matrix, const Real* from, Real* to) const {
    if constexpr (kLaneBits == 2 && kParts == 1) {
      // Flipping the high bit of a partial sum, and not of its two terms, saves a shuffle.
      const V(&m)[4][1] = matrix.at[0];
      const V even = flipped(m[2][0], 2);
      const V odd = flipped(m[3][0], 2);
      for (std::size_t i = 0; i < values_; i = next(i)) {
        const V x = hn::LoadU(D{}, from + i);
        const V y = flipped(x, 1);
        const V far = flipped(hn::MulAdd(odd, y, hn::Mul(even, x)), 2);
        hn::StoreU(hn::MulAdd(m[1][0], y, hn::MulAdd(m[0][0], x, far)), D{}, to + i);
      }
      return;
    }
    for (std::size_t i = 0; i < values_; i = next(i)) {
      multiply(matrix, load(from + i), to + i);
    }
  }

  /// Applies a diagonal matrix to a complex state, but only in vector v of each step.
  HWY_INLINE void scale(const Entries& matrix, int v, Real* state) const {
    const V* m = matrix.at[v][0];
    for (std::size_t i = 0; i < values_; i = next(i)) {
      Real* at = state + i + offset(v);
      const V re = hn::LoadU(D{}, at);
      const V im = hn::LoadU(D{}, at + size_);
      const V shared = hn::Mul(m[0], hn::Add(re, im));
      hn::StoreU(hn::NegMulAdd(m[1], im, shared), D{}, at);
      hn::StoreU(hn::MulAdd(m[2], re, shared), D{}, at + size_);
    }
  }

  /// Applies `inverse` to the cotangent and, with kUndoState, to the state. Returns the sums of
  /// state * conj(cotangent) before that, to be read with `gradient`.
  template <bool kUndoState>
  HWY_INLINE Sums pull_back(const Entries& inverse, Real* HWY_RESTRICT state,
                            Real* HWY_RESTRICT cotangent) const {
    Sums sums = zeros();
    for (std::size_t i = 0; i < values_; i = next(i)) {
      const Group c = load(cotangent + i);
      const Group s = load(state + i);
      accumulate(s, c, sums);  // This way round, only `c` is needed in all its shuffles.
      multiply(inverse, c, cotangent + i);
      if constexpr (kUndoState) {
        multiply(inverse, s, state + i);
      }
    }
    return sums;
  }

  /// One part of entry (row, column) of s c^H - c s^H.
  HWY_INLINE Real gradient(const Sums& sums, int row, int column, int part) const {
    V lanes = sums.at[row >> kLaneBits][row ^ column][part];
    if (kLaneBits > 0 || row == column) {
      const V lower = sums.at[column >> kLaneBits][row ^ column][part];
      const V own = hn::IfThenElseZero(lanes_of(row), lanes);
      const V mirrored = hn::IfThenElseZero(lanes_of(column), lower);
      lanes = part == 0 ? hn::Sub(own, mirrored) : hn::Add(own, mirrored);
    }
    return hn::GetLane(hn::SumOfLanes(D{}, lanes));
  }

  /// The real state's reduced density matrix on the block's wires.
  HWY_INLINE void density(const Real* HWY_RESTRICT state, Real* HWY_RESTRICT matrix) const {
    Sums sums = zeros();
    for (std::size_t i = 0; i < values_; i = next(i)) {
      const Group s = load(state + i);
      QIXEL_UNROLL
      for (int k = 0; k < 4 * kVectors; ++k) {
        V& sum = sums.at[k / 4][k % 4][0];
        sum = hn::MulAdd(s.at[k / 4][0][0], s.at[k / 4 ^ (k % 4 >> kLaneBits)][k % kShuffles][0],
                         sum);
      }
    }
    for (int row = 0; row < 4; ++row) {
      for (int column = row; column < 4; ++column) {
        const V own = hn::IfThenElseZero(lanes_of(row), sums.at[row >> kLaneBits][row ^ column][0]);
        matrix[4 * in_block(row) + in_block(column)] =
            matrix[4 * in_block(column) + in_block(row)] = hn::GetLane(hn::SumOfLanes(D{}, own));
      }
    }
  }

 private:
  // The vectors that one step mixes, each in all of its shuffles.
  struct Group {
    V at[kVectors][kShuffles][kParts];
  };

  static HWY_INLINE Sums zeros() {
    Sums entries;
    QIXEL_UNROLL
    for (int i = 0; i < 4 * kVectors * kParts; ++i) {
      entries.at[i / (4 * kParts)][i % 4][i / 4 % kParts] = hn::Zero(D{});
    }
    return entries;
  }

  // The lanes whose lane bits agree with amplitude number r.
  HWY_INLINE hn::Mask<D> lanes_of(int r) const {
    const hn::RebindToUnsigned<D> du;
    const std::size_t all = (kLaneBits == 2 ? high_ : 0) | (kLaneBits >= 1 ? low_ : 0);
    const std::size_t set = ((r & 2) != 0 ? high_ : 0) | ((r & 1) != 0 ? low_ : 0);
    const auto bits = hn::And(hn::Iota(du, 0), hn::Set(du, all));
    return hn::RebindMask(D{}, hn::Eq(bits, hn::Set(du, set & all)));
  }

  HWY_INLINE std::size_t offset(int vector) const {
    const int r = vector << kLaneBits;
    return ((r & 2) != 0 ? high_ : 0) + ((r & 1) != 0 ? low_ : 0);
  }

  // The next index of a real part whose address bits are 0.
  HWY_INLINE std::size_t next(std::size_t index) const {
    const std::size_t address_bits = offset(kVectors - 1) + (kParts - 1) * size_;
    return ((index | address_bits) + kLanes) & ~address_bits;
  }

  // Flips the lane bits of amplitude number r. Compilers take the tables out of the loops.
  HWY_INLINE V flipped(V vector, int r) const {
    const std::size_t bits = ((r & 2) != 0 ? high_ : 0) | ((r & 1) != 0 ? low_ : 0);
    if constexpr (kShufflesInHalves) {
      constexpr int kHalf = kSwapsHalves ? kShuffles / 2 : 0;
      vector = (r & kHalf) != 0 ? hn::SwapAdjacentBlocks(vector) : vector;
      const hn::Repartition<std::uint8_t, D> bytes;
      const auto from = hn::Xor(hn::Iota(bytes, 0), hn::Set(bytes, bits * sizeof(Real)));
      const auto table = hn::And(from, hn::Set(bytes, 15));
      return r == kHalf ? vector
                        : hn::BitCast(D{}, hn::TableLookupBytes(hn::BitCast(bytes, vector), table));
    } else {
      const hn::RebindToUnsigned<D> du;
      const auto from = hn::Xor(hn::Iota(du, 0), hn::Set(du, bits));
      return hn::TableLookupLanes(vector, hn::IndicesFromVec(D{}, from));
    }
  }

  HWY_INLINE Group load(const Real* from) const {
    Group group;
    QIXEL_UNROLL
    for (int i = 0; i < kVectors * kParts; ++i) {
      const int v = i / kParts;
      const int part = i % kParts;
      group.at[v][0][part] = hn::LoadU(D{}, from + offset(v) + part * size_);
      if constexpr (kLaneBits > 0) {
        QIXEL_UNROLL
        for (int e = 1; e < kShuffles; ++e) {
          group.at[v][e][part] = flipped(group.at[v][0][part], e);
        }
      }
    }
    return group;
  }

  HWY_INLINE void multiply(const Entries& matrix, const Group& in, Real* to) const {
    QIXEL_UNROLL
    for (int v = 0; v < kVectors; ++v) {
      V re = hn::Zero(D{});
      QIXEL_UNROLL
      for (int source = 0; source < 4; ++source) {
        const V* m = matrix.at[v][source ^ (v << kLaneBits)];
        const V* x = in.at[source >> kLaneBits][source % kShuffles];
        const V sum = kParts == 2 ? hn::Add(x[0], x[kParts - 1]) : x[0];
        re = source == 0 ? hn::Mul(m[0], sum) : hn::MulAdd(m[0], sum, re);
      }
      if constexpr (kParts == 2) {
        V im = re;
        QIXEL_UNROLL
        for (int source = 0; source < 4; ++source) {
          const V* m = matrix.at[v][source ^ (v << kLaneBits)];
          const V* x = in.at[source >> kLaneBits][source % kShuffles];
          re = hn::NegMulAdd(m[1], x[1], re);
          im = hn::MulAdd(m[2], x[0], im);
        }
        hn::StoreU(im, D{}, to + offset(v) + size_);
      }
      hn::StoreU(re, D{}, to + offset(v));
    }
  }

  // Only the anti-Hermitian part is wanted. So the real diagonal is skipped and, where whole
  // vectors mirror each other, they share a sum: six registers in place of sixteen.
  HWY_INLINE void accumulate(const Group& left, const Group& right, Sums& sums) const {
    QIXEL_UNROLL
    for (int i = 0; i < 4 * kVectors; ++i) {
      const int v = i / 4;
      const int d = i % 4;
      const int partner = v ^ (d >> kLaneBits);
      const bool mirrored = kLaneBits == 0 && partner < v;
      const V* a = left.at[v][0];
      const V* b = right.at[partner][d % kShuffles];
      V* sum = sums.at[mirrored ? partner : v][d];
      QIXEL_UNROLL
      for (int part = 0; part < kParts; ++part) {
        if (d != 0) {
          sum[0] = mirrored ? hn::NegMulAdd(a[part], b[part], sum[0])
                            : hn::MulAdd(a[part], b[part], sum[0]);
        }
      }
      if constexpr (kParts == 2) {
        sum[1] = hn::NegMulAdd(a[0], b[1], hn::MulAdd(a[1], b[0], sum[1]));
      }
    }
  }

  std::size_t size_;
  std::size_t values_;
  std::size_t high_;
  std::size_t low_;
  bool swapped_;
};

/// Calls `action` with the Sweep that suits these strides.
template <class Real, int kParts, class Action>
HWY_INLINE void with_sweep(const Strides& strides, Action action) {
  using D = hn::ScalableTag<Real>;
  constexpr std::size_t kLanes = hn::MaxLanes(D{});
  if (strides.low >= kLanes) {
    return action(Sweep<D, 0, kParts>(strides));
  }
  if constexpr (kShufflesInHalves) {
    if (strides.low == kLanes / 2) {
      return action(Sweep<D, 1, kParts, true>(strides));
    }
    if (strides.high == kLanes / 2) {
      return action(Sweep<D, 2, kParts, true>(strides));
    }
  }
  if constexpr (kLanes >= 2) {
    if (strides.high >= kLanes) {
      return action(Sweep<D, 1, kParts>(strides));
    }
  }
  if constexpr (kReach<D> >= 4) {
    if (strides.size >= kLanes) {
      return action(Sweep<D, 2, kParts>(strides));
    }
  }
  if constexpr (kLanes > 4) {
    action(Sweep<hn::CappedTag<Real, 1>, 0, kParts>(strides));  // Less than a vector.
  }
}

}  // namespace qixel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
