// The one decomposition behind the tensor models and principal components.
#pragma once

#include "base/product.hpp"

namespace qixel {

struct PrincipalAxes {
  std::vector<float> variances;  ///< Largest first; none is negative.
  std::vector<float> axes;       ///< Orthonormal columns, each with its largest entry positive.
};

/// The `count` leading eigenpairs of a symmetric matrix of second moments.
PrincipalAxes principal_axes(Matrix<const float> moments, std::size_t count);

}  // namespace qixel
