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

// The state as a matrix whose rows are the index at one end.
View end_rows(std::span<const double> state, End end, std::size_t dimension) {
  return end == End::left ? with_rows(state, dimension)
                          : with_rows(state, state.size() / dimension).transposed();
}

// Matrices with more rows than this are worked on in several steps.
constexpr std::size_t kRowsPerStep = 256;

// One Householder step towards tridiagonal form, on the lower half.
void clear_column(Eigen::MatrixXd& matrix, Eigen::Index column) {
  const Eigen::Index size = matrix.rows() - column - 1;
  Eigen::VectorXd axis = matrix.col(column).tail(size);
  const double length = std::copysign(axis.norm(), axis[0]);
  matrix(column + 1, column) = -length;
  axis[0] += length;
  axis.normalize();
  auto rest = matrix.bottomRightCorner(size, size).selfadjointView<Eigen::Lower>();
  Eigen::VectorXd image = rest * axis;
  image -= axis.dot(image) * axis;
  rest.rankUpdate(axis, image, -2);
}

std::vector<double> tridiagonal_weights(const Eigen::MatrixXd& matrix) {
  Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver;
  solver.computeFromTridiagonal(matrix.diagonal(), matrix.diagonal(-1), Eigen::EigenvaluesOnly);
  return {solver.eigenvalues().begin(), solver.eigenvalues().end()};
}

}  // namespace

Task find_end_density(std::span<const double> state, End end, std::size_t dimension,
                      std::vector<double>& density) {
  const View matrix = end_rows(state, end, dimension);
  density.resize(dimension * dimension);
  const Matrix<double> result{density.data(), dimension, dimension};
  const std::size_t rows = std::min(dimension, kRowsPerStep);
  for (std::size_t row = 0; row < dimension; row += rows) {
    for (std::size_t column = 0; column <= row; column += rows) {
      const Matrix<double> square = result.some_rows(row, rows).some_columns(column, rows);
      multiply<double>(matrix.some_rows(row, rows), matrix.some_rows(column, rows).transposed(),
                       square);
      if (column < row) {
        copy(square.transposed(), result.some_rows(column, rows).some_columns(row, rows));
        co_await Pause{};
      }
    }
  }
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

Task find_weights(std::span<const double> density, std::vector<double>& weights) {
  const auto size = static_cast<Eigen::Index>(dimension_of(density));
  if (dimension_of(density) <= kRowsPerStep) {
    const Eigen::VectorXd values = solve(density, Eigen::EigenvaluesOnly).eigenvalues();
    weights.assign(values.begin(), values.end());
    co_return;
  }
  Eigen::MatrixXd matrix = Eigen::Map<const Eigen::MatrixXd>(density.data(), size, size);
  for (Eigen::Index column = 0; column + 2 < size; ++column) {
    clear_column(matrix, column);
    co_await Pause{};
  }
  weights = tridiagonal_weights(matrix);
}

std::vector<double> end_basis(std::span<const double> state, End end, std::size_t dimension) {
  const View matrix = end_rows(state, end, dimension);
  const auto solver =
      solve(product<double>(matrix, matrix.transposed()), Eigen::ComputeEigenvectors);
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
