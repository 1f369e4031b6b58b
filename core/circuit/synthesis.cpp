// Any two-qubit unitary is exp(i (a XX + b YY + c ZZ)) between one-qubit gates (Cartan's KAK
// decomposition), and that middle factor takes three CNOTs (Vatan and Williams, 2004).
#include <numbers>

#include <Eigen/Eigenvalues>

#include "circuit/matrices.hpp"

namespace qixel {
namespace {

using Unitary = Eigen::Matrix<Complex, 4, 4, Eigen::RowMajor>;

constexpr double kPi = std::numbers::pi;

// In this basis pairs of one-qubit gates are real rotations, and the middle factor is diagonal.
Unitary magic_basis() {
  const Complex i(0, 1);
  return Unitary{{1, 0, 0, i}, {0, i, 1, 0}, {0, i, -1, 0}, {1, 0, 0, -i}} / std::numbers::sqrt2;
}

// A real rotation that diagonalises a symmetric unitary. Its real and imaginary parts commute, so
// any mix of them will do unless it makes two eigenvalues meet. Six pairs cannot spoil seven mixes.
Unitary real_eigenvectors(const Unitary& symmetric) {
  constexpr int kMixes = 7;
  Eigen::Matrix4d best = Eigen::Matrix4d::Identity();
  double least_residue = INFINITY;
  for (int mix = 0; mix < kMixes; ++mix) {
    const Eigen::Matrix4d mixed = (symmetric * std::polar(1.0, kPi * mix / kMixes)).real();
    const Eigen::Matrix4d vectors =
        Eigen::SelfAdjointEigenSolver<Eigen::Matrix4d>(mixed).eigenvectors();
    const Unitary basis = vectors.cast<Complex>();
    Unitary residue = basis.transpose() * symmetric * basis;
    residue.diagonal().setZero();
    if (residue.norm() < least_residue) {
      least_residue = residue.norm();
      best = vectors;
    }
  }
  best.col(0) *= best.determinant() < 0 ? -1 : 1;
  return best.cast<Complex>();
}

// The u3 that is a multiple of [[a, b], [c, d]].
Operation u3_like(Wire wire, Complex a, Complex b, Complex c, Complex d) {
  const Complex scale = std::sqrt(a * d - b * c);
  const double sum = std::arg(d / scale);
  const double difference = std::arg(c / scale);
  const double theta = 2 * std::atan2(std::abs(c), std::abs(d));
  return {OperationKind::u3, wire, 0, {theta, sum + difference, sum - difference}};
}

// Appends the factors of a tensor product. Both can be read off around its largest entry.
void append_factors(std::vector<Operation>& operations, WirePair wires, const Unitary& product) {
  Eigen::Index row = 0;
  Eigen::Index column = 0;
  product.cwiseAbs2().maxCoeff(&row, &column);
  for (const int bit : {2, 1}) {
    const Eigen::Index r = row & ~bit;
    const Eigen::Index c = column & ~bit;
    operations.push_back(u3_like(bit == 2 ? wires.first : wires.second, product(r, c),
                                 product(r, c + bit), product(r + bit, c),
                                 product(r + bit, c + bit)));
  }
}

// Appends the gate that has these phases in the magic basis.
void append_middle(std::vector<Operation>& operations, WirePair wires,
                   const Eigen::Vector4d& phases) {
  const double xx = (phases[0] + phases[1] - phases[2] - phases[3]) / 4;
  const double yy = (phases[1] + phases[3] - phases[0] - phases[2]) / 4;
  const double zz = (phases[0] + phases[3] - phases[1] - phases[2]) / 4;
  const auto [first, second] = wires;
  operations.insert(operations.end(), {{OperationKind::rz, second, 0, {-kPi / 2}},
                                       {OperationKind::cnot, second, first},
                                       {OperationKind::rz, first, 0, {kPi / 2 - 2 * zz}},
                                       {OperationKind::ry, second, 0, {2 * xx - kPi / 2}},
                                       {OperationKind::cnot, first, second},
                                       {OperationKind::ry, second, 0, {kPi / 2 - 2 * yy}},
                                       {OperationKind::cnot, second, first},
                                       {OperationKind::rz, first, 0, {kPi / 2}}});
}

}  // namespace

void append_block(Program& program, const Block<Complex>& block) {
  const Unitary target(block.matrix.data());
  // Loose enough for a matrix that was computed in single precision.
  if (!((target.adjoint() * target - Unitary::Identity()).norm() < 1e-4)) {
    fail("a block is not unitary");
  }
  // In the magic basis the target is left * diag(exp(i phases)) * right^T, with both sides real.
  const Unitary magic = magic_basis();
  const Unitary turned = magic.adjoint() * target * magic;
  const Unitary right = real_eigenvectors(turned.transpose() * turned);
  Unitary left = turned * right;
  Eigen::Vector4d phases;
  for (int k = 0; k < 4; ++k) {
    phases[k] = std::arg(left.col(k).array().square().sum()) / 2;
    left.col(k) *= std::polar(1.0, -phases[k]);
  }
  if (Eigen::Matrix4d(left.real()).determinant() < 0) {
    left.col(0) *= -1;
    phases[0] += kPi;
  }

  std::vector<Operation> operations;
  append_factors(operations, block.wires, magic * right.transpose() * magic.adjoint());
  append_middle(operations, block.wires, phases);
  append_factors(operations, block.wires, magic * left * magic.adjoint());
  const Unitary written(product_on(block.wires, operations).data());
  program.phase += std::arg(written.conjugate().cwiseProduct(target).sum());
  program.operations.insert(program.operations.end(), operations.begin(), operations.end());
}

}  // namespace qixel
