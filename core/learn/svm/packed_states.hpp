// States laid out for computing many overlaps at once, skipping what is black in either picture.
#pragma once

#include "base/product.hpp"
#include "learn/family.hpp"

namespace qixel {

/// A state is held as its difference d from a black picture's state r, with h = r.d + r.r / 2 for
/// each patch, so that <a|b> = d_a.d_b + h_a + h_b. Black pixels are then zeros.
///
/// A *pack* is `width` states, interleaved. Its amplitudes come in *groups*: the cosines and sines
/// of two neighbouring pixels. A mask tells which groups are not zero throughout the pack.
class PackedStates {
 public:
  static constexpr std::size_t kGroup = 4;
  /// The widths of a tile of results, which every SIMD target can divide among its registers.
  static constexpr std::size_t kRowWidth = 12;
  static constexpr std::size_t kColumnWidth = 32;

  PackedStates(const Model& model, std::size_t width);

  /// The bytes that so many states take.
  double memory(std::size_t count) const noexcept;
  /// Drops the states, to hold so many others.
  void reset(std::size_t count);
  /// Reads a short run of those, and says whether any are left.
  bool read_more(const Batch& batch, const ParallelFor& parallel_for);
  /// Both, to the end.
  void read(const Batch& batch, const ParallelFor& parallel_for);

  std::size_t count() const noexcept { return count_; }
  std::size_t patches() const noexcept { return patches_; }
  std::size_t mask_words() const noexcept { return (groups_ + 63) / 64; }

  struct Patch {
    const float* terms;         ///< h, by state.
    const float* differences;   ///< [group][amplitude][state].
    const std::uint64_t* mask;  ///< A bit for each group.
    std::size_t
        pack_stride;  ///< To the same value of the next pack. An unused pack follows the last.
  };
  Patch patch(std::size_t pack, std::size_t patch) const noexcept {
    const float* terms = &values_[(pack * patches_ + patch) * patch_values()];
    return {terms, terms + width_, &masks_[(pack * patches_ + patch) * mask_words()],
            patches_ * patch_values()};
  }

 private:
  std::size_t patch_values() const noexcept { return (1 + groups_ * kGroup) * width_; }
  /// `states` has a row for each state of the pack, and is used up.
  void pack_patch(Matrix<float> states, std::size_t index);

  std::size_t width_;
  std::size_t patch_size_;
  std::size_t patches_;
  std::size_t groups_;  // Per patch.
  std::optional<Encoding> encoding_;
  std::size_t count_ = 0;
  std::size_t packs_read_ = 0;
  AlignedVector<float> black_;  // One patch.
  AlignedVector<float> values_;
  std::vector<std::uint64_t> masks_;
};

/// Writes the fidelity of each row from `first_row` on with each column, multiplied over the
/// patches and raised to the power `copies`. `first_row` starts a pack. A value's bits do not
/// depend on which state is the row, nor on the other states.
void fidelities(const PackedStates& rows, std::size_t first_row, const PackedStates& columns,
                int copies, Matrix<float> values) noexcept;

}  // namespace qixel
