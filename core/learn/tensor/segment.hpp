// A segment's sites contracted into one matrix. That is done once for a whole batch, and leaves
// each item a few large products in place of one per site.
#pragma once

#include "learn/tensor/tensor_chain.hpp"

namespace qixel {

/// With a the outer bond, b the inner one and S the segment's physical indices (for an MPO, all
/// first legs and then all second legs), the matrix is [a][S b], or [S a][b] if it closes.
template <class Real>
class SegmentMatrix {
 public:
  /// The chain and the segment must outlive it.
  SegmentMatrix(const TensorChain& chain, const Segment& segment);

  /// Values that it holds, at most, per entry of the matrix.
  static constexpr double kCopies = 7;

  void contract(const Model& model);

  Matrix<const Real> matrix() const noexcept { return {matrix_.data(), rows_, columns_}; }
  /// Absent for an arm's first segment, whose input is always 1.
  Matrix<const Real> transposed() const noexcept { return {transposed_.data(), columns_, rows_}; }

  /// Given the rows that were multiplied by the matrix and the derivative by each result, writes
  /// the derivative by each of its sites to `by_site`, which is indexed like the chain.
  void differentiate(Factor<Real> inputs, Factor<Real> cotangents,
                     std::span<double* const> by_site);

 private:
  /// The first sites contracted, as [a][each site's legs in turn] by the bond that follows.
  Matrix<Real> prefix(std::size_t sites) noexcept;
  /// One site, as its outer bond by [legs][inner bond].
  Matrix<Real> site(std::size_t index) noexcept;

  const TensorChain& chain_;
  const Segment& segment_;
  std::size_t rows_;
  std::size_t columns_;
  std::vector<std::size_t> bonds_;
  std::vector<std::size_t> place_of_;  // In the matrix, of each row of the last prefix.
  std::vector<AlignedVector<Real>> sites_;
  std::vector<AlignedVector<Real>> prefixes_;
  AlignedVector<Real> matrix_;
  AlignedVector<Real> transposed_;
  std::array<AlignedVector<Real>, 3> scratch_;
};

}  // namespace qixel
