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

/// D is the vector type's tag, kLaneBits how many of the block's two bits are lane bits, and
/// kParts 1 for a real state or 2 for a complex one.
template <class D, int kLaneBits, int kParts>
class Sweep {
 public:
  using Real = hn::TFromD<D>;
  using V = hn::Vec<D>;
  static constexpr int kVectors = 4 >> kLaneBits;
  static constexpr int kShuffles = 1 << kLaneBits;
  static constexpr std::size_t kLanes = hn::MaxLanes(D{});

  /// at[v][d] belongs to matrix entry (r, r ^ d), for the r that each lane of vector v holds.
  struct Entries {
    V at[kVectors][4][kParts];
  };

  /// `size` amplitudes, in which the block's bits have the strides `high` > `low`.
  HWY_INLINE Sweep(std::size_t size, std::size_t high, std::size_t low)
      : size_(size), high_(high), low_(low) {
    if constexpr (kLaneBits > 0) {
      const hn::RebindToUnsigned<D> du;
      for (int e = 0; e < kShuffles; ++e) {
        const auto flips = hn::Set(du, ((e & 2) != 0 ? high : 0) | ((e & 1) != 0 ? low : 0));
        shuffles_[e] = hn::IndicesFromVec(D{}, hn::Xor(hn::Iota(du, 0), flips));
      }
    }
  }

  /// Spreads a matrix, given as entry(row, column, part) -> vector, over the lanes.
  template <class Entry>
  HWY_INLINE Entries spread(Entry entry) const {
    Entries entries;
    QIXEL_UNROLL
    for (int r = 0; r < 4; ++r) {
      QIXEL_UNROLL
      for (int i = 0; i < 4 * kParts; ++i) {
        V& slot = entries.at[r >> kLaneBits][i % 4][i / 4];
        const V value = entry(r, r ^ (i % 4), i / 4);
        slot = r % kShuffles == 0 ? value : hn::IfThenElse(lanes_of(r), value, slot);
      }
    }
    return entries;
  }

  /// `to` may be `from`.
  HWY_INLINE void apply(const Entries& matrix, const Real* from, Real* to) const {
    for (std::size_t i = 0; i < size_; i = next(i)) {
      multiply(matrix, load(from + i), to + i);
    }
  }

  /// Applies `inverse` to the cotangent and, with kUndoState, to the state. Returns the sums of
  /// state * conj(cotangent) before that, to be read with `gradient`.
  template <bool kUndoState>
  HWY_INLINE Entries pull_back(const Entries& inverse, Real* HWY_RESTRICT state,
                               Real* HWY_RESTRICT cotangent) const {
    Entries sums = zeros();
    for (std::size_t i = 0; i < size_; i = next(i)) {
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

  /// One part of entry (row, column) of s c^H - c s^H, still to be summed over the lanes.
  HWY_INLINE V gradient(const Entries& sums, int row, int column, int part) const {
    const V upper = sums.at[row >> kLaneBits][row ^ column][part];
    const V lower = sums.at[column >> kLaneBits][row ^ column][part];
    if (kLaneBits == 0 && row != column) {
      return upper;
    }
    const V own = hn::IfThenElseZero(lanes_of(row), upper);
    const V mirrored = hn::IfThenElseZero(lanes_of(column), lower);
    return part == 0 ? hn::Sub(own, mirrored) : hn::Add(own, mirrored);
  }

  /// The real state's reduced density matrix on the block's wires.
  HWY_INLINE void density(const Real* HWY_RESTRICT state, Real* HWY_RESTRICT matrix) const {
    Entries sums = zeros();
    for (std::size_t i = 0; i < size_; i = next(i)) {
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
        matrix[4 * row + column] = matrix[4 * column + row] = hn::GetLane(hn::SumOfLanes(D{}, own));
      }
    }
  }

 private:
  // The vectors that one step mixes, each in all of its shuffles.
  struct Group {
    V at[kVectors][kShuffles][kParts];
  };

  static HWY_INLINE Entries zeros() {
    Entries entries;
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

  // The next index whose address bits are 0.
  HWY_INLINE std::size_t next(std::size_t index) const {
    const std::size_t address_bits = offset(kVectors - 1);
    return ((index | address_bits) + kLanes) & ~address_bits;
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
          group.at[v][e][part] = hn::TableLookupLanes(group.at[v][0][part], shuffles_[e]);
        }
      }
    }
    return group;
  }

  HWY_INLINE void multiply(const Entries& matrix, const Group& in, Real* to) const {
    QIXEL_UNROLL
    for (int v = 0; v < kVectors; ++v) {
      V re = hn::Zero(D{});
      V im = hn::Zero(D{});
      QIXEL_UNROLL
      for (int source = 0; source < 4; ++source) {
        const V* m = matrix.at[v][source ^ (v << kLaneBits)];
        const V* x = in.at[source >> kLaneBits][source % kShuffles];
        re = source == 0 ? hn::Mul(m[0], x[0]) : hn::MulAdd(m[0], x[0], re);
        if constexpr (kParts == 2) {
          re = hn::NegMulAdd(m[1], x[1], re);
          im = source == 0 ? hn::Mul(m[0], x[1]) : hn::MulAdd(m[0], x[1], im);
          im = hn::MulAdd(m[1], x[0], im);
        }
      }
      hn::StoreU(re, D{}, to + offset(v));
      if constexpr (kParts == 2) {
        hn::StoreU(im, D{}, to + offset(v) + size_);
      }
    }
  }

  // Only the anti-Hermitian part is wanted. So the real diagonal is skipped and, where whole
  // vectors mirror each other, they share a sum: six registers in place of sixteen.
  HWY_INLINE void accumulate(const Group& left, const Group& right, Entries& sums) const {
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
  std::size_t high_;
  std::size_t low_;
  decltype(hn::SetTableIndices(D{},
                               static_cast<hwy::MakeSigned<Real>*>(nullptr))) shuffles_[kShuffles];
};

/// Where a block sits in a state of `size` amplitudes.
struct Strides {
  HWY_INLINE Strides(WirePair wires, std::size_t size)
      : high(size >> (HWY_MIN(wires.first, wires.second) + 1)),
        low(size >> (HWY_MAX(wires.first, wires.second) + 1)),
        swapped(wires.first > wires.second) {}

  /// Translates a Sweep's row or column, which puts the high bit first, to the block's own.
  HWY_INLINE int in_block(int r) const { return swapped && (r == 1 || r == 2) ? 3 - r : r; }

  std::size_t high;
  std::size_t low;
  bool swapped;
};

/// Calls `action` with the Sweep that suits these strides.
template <class Real, int kParts, class Action>
HWY_INLINE void with_sweep(std::size_t size, const Strides& strides, Action action) {
  const auto [high, low, swapped] = strides;
  using D = hn::ScalableTag<Real>;
  constexpr std::size_t kLanes = hn::MaxLanes(D{});
  if (low >= kLanes) {
    return action(Sweep<D, 0, kParts>(size, high, low));
  }
  if constexpr (kLanes >= 2) {
    if (high >= kLanes) {
      return action(Sweep<D, 1, kParts>(size, high, low));
    }
  }
  if constexpr (kLanes >= 4) {
    if (size >= kLanes) {
      return action(Sweep<D, 2, kParts>(size, high, low));
    }
  }
  if constexpr (kLanes > 4) {
    action(Sweep<hn::CappedTag<Real, 1>, 0, kParts>(size, high, low));  // Less than a vector.
  }
}

}  // namespace qixel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
