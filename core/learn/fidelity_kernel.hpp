// K(a, b) = |<a|b>|^2, multiplied over patches and raised to the number of copies.
#pragma once

#include "base/product.hpp"
#include "learn/family.hpp"

namespace qixel {

/// Holds the states of many "row" items, and compares a few "column" items at a time with them.
/// K(a, b) has the same bits whichever of the two is the row, and whatever else is in the batch.
///
/// States are held as their difference d from a black picture's state r, followed for each patch by
/// h = r.d + r.r / 2, so that <a|b> = d_a.d_b + h_a + h_b. Then black pixels and MCRQI's constant
/// amplitudes are zeros, which the product skips.
class FidelityKernel {
 public:
  explicit FidelityKernel(const Model& model);

  /// The bytes that so many rows take, with the columns and tiles beside them.
  double memory(std::size_t rows) const noexcept;
  /// How many columns make a short step.
  std::size_t columns_per_step() const noexcept;

  void set_rows(const Batch& rows, const ParallelFor& parallel_for);

  /// Takes columns from `first` on, and fills them down to the diagonal and their mirror image.
  /// The columns are the rows' own items. Returns the first column that is left.
  std::size_t fill_gram(Matrix<float> gram, std::size_t first, const ParallelFor& parallel_for);

  /// Writes sums[column][class] = sum over rows of weights[row][class] K(row, column).
  void weighted_sums(const Batch& columns, Matrix<const float> weights, std::span<double> sums,
                     const ParallelFor& parallel_for);

 private:
  Matrix<float> states(AlignedVector<float>& storage, std::size_t count) const;
  void read(const Batch& batch, Matrix<float> states, const ParallelFor& parallel_for) const;
  Matrix<float> transpose(Matrix<const float> states, const ParallelFor& parallel_for);
  void compute(std::size_t first_row, Matrix<const float> columns, Matrix<float> tile) const;

  std::size_t patch_size_;
  std::size_t patches_;
  int copies_;
  std::optional<Encoding> encoding_;
  AlignedVector<float> black_;
  Matrix<float> rows_;
  AlignedVector<float> row_storage_;
  AlignedVector<float> column_storage_;
  AlignedVector<float> transposed_storage_;
};

}  // namespace qixel
