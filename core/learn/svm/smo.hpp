// Sequential minimal optimisation: the dual problem of one two-class SVM, on a stored kernel
// matrix.
#pragma once

#include "base/product.hpp"

namespace qixel {

/// Maximise y.w - w.K w / 2 over weights w that keep their sum and stay within their bounds.
/// K has ones on its diagonal.
///
/// Arrays are padded to a multiple of kPadding with zeros, and rows of K with any finite values.
struct DualProblem {
  static constexpr std::size_t kPadding = 16;

  Matrix<const float> kernel;
  AlignedVector<float> weights;
  AlignedVector<float> lower;
  AlignedVector<float> upper;
  AlignedVector<float> residuals;  ///< y - K w, which is the gradient.
};

/// At the optimum, no weight that can rise has a larger residual than one that can fall, and the
/// SVM's bias lies between the two. Either is infinite if there is no such weight.
struct ResidualRange {
  float highest_rising = 0;
  float lowest_falling = 0;

  float gap() const noexcept { return highest_rising - lowest_falling; }
};

/// Moves up to `pairs` pairs of weights, stopping early at a gap of `tolerance`. Pairs are chosen
/// by second-order gain (Fan, Chen and Lin, 2005).
ResidualRange optimise_pairs(DualProblem& problem, float tolerance, std::size_t pairs) noexcept;

}  // namespace qixel
