// K(a, b) = |<a|b>|^2, multiplied over patches and raised to the number of copies.
#pragma once

#include "learn/svm/packed_states.hpp"

namespace qixel {

/// Holds the states of many "row" items, and compares a few "column" items at a time with them.
/// K(a, b) has the same bits whichever of the two is the row, and whatever else is in the batch.
/// It is fastest when neighbours in a batch are black in the same places.
class FidelityKernel {
 public:
  explicit FidelityKernel(const Model& model);

  /// The bytes that so many rows take, with the columns beside them.
  double memory(std::size_t rows) const noexcept;
  /// How many columns make a short step.
  std::size_t columns_per_step() const noexcept;

  /// The set must outlive their use. Call `read_rows` next, until it says that none are left.
  void set_rows(const DataSet& data, std::vector<std::size_t> items);
  bool read_rows(const ParallelFor& parallel_for);

  /// Takes columns from `first` on, and fills them down to the diagonal and their mirror image.
  /// Returns the first column that is left.
  std::size_t fill_gram(Matrix<float> gram, std::size_t first, const ParallelFor& parallel_for);

  /// Writes sums[column][class] = sum over rows of weights[row][class] K(row, column).
  void weighted_sums(const Batch& columns, Matrix<const float> weights, std::span<double> sums,
                     const ParallelFor& parallel_for);

 private:
  double amplitudes_;  // Per item.
  int copies_;
  const DataSet* row_data_ = nullptr;
  std::vector<std::size_t> row_items_;
  PackedStates rows_;
  PackedStates columns_;
};

}  // namespace qixel
