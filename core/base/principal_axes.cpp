#include "base/principal_axes.hpp"

#include <Eigen/Eigenvalues>

namespace qixel {

PrincipalAxes principal_axes(Matrix<const float> moments, std::size_t count) {
  const std::size_t size = moments.rows;
  Eigen::MatrixXd matrix(size, size);
  copy(moments, Matrix<double>{matrix.data(), size, size});
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(matrix);

  PrincipalAxes result{std::vector<float>(count), std::vector<float>(size * count)};
  for (std::size_t axis = 0; axis < count; ++axis) {
    const std::size_t source = size - 1 - axis;
    const double* column = solver.eigenvectors().data() + source * size;
    const auto [lowest, highest] = std::minmax_element(column, column + size);
    const double sign = *highest < -*lowest ? -1 : 1;
    result.variances[axis] = static_cast<float>(std::max(solver.eigenvalues().data()[source], 0.0));
    for (std::size_t row = 0; row < size; ++row) {
      result.axes[row * count + axis] = static_cast<float>(sign * column[row]);
    }
  }
  return result;
}

}  // namespace qixel
