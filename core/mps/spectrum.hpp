// The Schmidt decomposition at one bond, by way of a reduced density matrix.
#pragma once

#include <span>
#include <vector>

#include "base/task.hpp"

namespace qixel {

enum class End : bool { left, right };

/// The reduced density matrix of the index of this `dimension` at one end of the state: the left
/// is the most significant.
Task find_end_density(std::span<const double> state, End end, std::size_t dimension,
                      std::vector<double>& density);

/// From the density matrix of some wires at that end, the one without the innermost of them.
std::vector<double> without_inner_wire(std::span<const double> density, End end);

/// Its eigenvalues. Rounding can make the least of them negative.
Task find_weights(std::span<const double> density, std::vector<double>& weights);

/// The eigenvectors of that density matrix as rows, from the heaviest to the lightest.
std::vector<double> end_basis(std::span<const double> state, End end, std::size_t dimension);

/// Rewrites that index in the basis of the first `kept` rows of `vectors`.
std::vector<double> project_end(std::span<const double> state, End end, std::size_t dimension,
                                std::span<const double> vectors, std::size_t kept);

/// Undoes `project_end` at the left end, as far as that is possible.
std::vector<double> expand_left(std::span<const double> state, std::size_t dimension,
                                std::span<const double> vectors, std::size_t kept);

}  // namespace qixel
