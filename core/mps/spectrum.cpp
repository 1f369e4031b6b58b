#include "mps/spectrum.hpp"

#include <Eigen/Eigenvalues>

#include "base/product.hpp"

namespace qixel {
namespace {

using View = Matrix<const double>;

// A state's row is its most significant, or left, end.
View with_rows(std::span<const double> values, std::size_t rows) {
  return {values.data(), rows, values.size() / rows};
}

std::size_t dimension_of(std::span<const double> density) {
  return std::lround(std::sqrt(density.size()));
}

// Eigenvalues come in increasing order.
auto solve(std::span<const double> density, int what) {
  const auto size = static_cast<Eigen::Index>(dimension_of(density));
  return Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>(
      Eigen::Map<const Eigen::MatrixXd>(density.data(), size, size), what);
}

}  // namespace

std::vector<double> end_density(std::span<const double> state, End end, std::size_t dimension) {
  const View matrix = end == End::left ? with_rows(state, dimension)
                                       : with_rows(state, state.size() / dimension).transposed();
  return product<double>(matrix, matrix.transposed());
}

std::vector<double> without_inner_wire(std::span<const double> density, End end) {
  const View wide = with_rows(density, dimension_of(density));
  const std::size_t size = wide.rows / 2;
  const std::size_t step = end == End::left ? 2 : 1;
  const std::size_t inner = end == End::left ? 1 : size;
  std::vector<double> narrow(size * size);
  for (std::size_t row = 0; row < size; ++row) {
    for (std::size_t column = 0; column < size; ++column) {
      narrow[row * size + column] =
          wide(step * row, step * column) + wide(step * row + inner, step * column + inner);
    }
  }
  return narrow;
}

std::vector<double> weights_of(std::span<const double> density) {
  const Eigen::VectorXd weights = solve(density, Eigen::EigenvaluesOnly).eigenvalues().cwiseMax(0);
  return {weights.begin(), weights.end()};
}

std::vector<double> end_basis(std::span<const double> state, End end, std::size_t dimension) {
  const auto solver = solve(end_density(state, end, dimension), Eigen::ComputeEigenvectors);
  std::vector<double> vectors;
  vectors.reserve(dimension * dimension);
  for (std::size_t k = dimension; k-- > 0;) {
    const double* vector = solver.eigenvectors().data() + k * dimension;
    vectors.insert(vectors.end(), vector, vector + dimension);
  }
  return vectors;
}

std::vector<double> project_end(std::span<const double> state, End end, std::size_t dimension,
                                std::span<const double> vectors, std::size_t kept) {
  const View basis{vectors.data(), kept, dimension};
  return end == End::left
             ? product<double>(basis, with_rows(state, dimension))
             : product<double>(with_rows(state, state.size() / dimension), basis.transposed());
}

std::vector<double> expand_left(std::span<const double> state, std::size_t dimension,
                                std::span<const double> vectors, std::size_t kept) {
  return product<double>(View{vectors.data(), kept, dimension}.transposed(),
                         with_rows(state, kept));
}

}  // namespace qixel
