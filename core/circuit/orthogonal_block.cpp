#include "circuit/orthogonal_block.hpp"

#include <algorithm>
#include <cmath>

namespace qixel {
namespace {

double dot(std::span<const double> a, std::span<const double> b) noexcept {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    sum += a[i] * b[i];
  }
  return sum;
}

// The blocks made of two quaternion units are an orthogonal basis of all 4x4 matrices, in which
// P(p) Q(q) has the coordinates p q^T. Its longest row gives q stably, even for degenerate blocks.
OrthogonalBlock nearest_orthogonal(const Block<double>& block, int cnots) noexcept {
  std::array<Quaternion, 4> outer{};
  for (int a = 0; a < 4; ++a) {
    for (int b = 0; b < 4; ++b) {
      OrthogonalBlock units{block.wires, cnots, {}};
      units.halves[0][a] = units.halves[1][b] = 1;
      outer[a][b] = dot(to_block(units).matrix, block.matrix) / 4;
    }
  }
  Quaternion q = *std::max_element(outer.begin(), outer.end(), [](const auto& a, const auto& b) {
    return dot(a, a) < dot(b, b);
  });
  normalise(q);
  const Quaternion p{dot(outer[0], q), dot(outer[1], q), dot(outer[2], q), dot(outer[3], q)};
  return {block.wires, cnots, {p, q}};
}

bool reproduces(const OrthogonalBlock& gate, const Matrix4<double>& matrix) noexcept {
  constexpr double kTolerance = 1e-6;
  const auto close = [](double a, double b) { return std::abs(a - b) < kTolerance; };
  const Matrix4<double> rebuilt = to_block(gate).matrix;
  return close(dot(gate.halves[0], gate.halves[0]), 1) &&
         std::equal(rebuilt.begin(), rebuilt.end(), matrix.begin(), close);
}

}  // namespace

Quaternion multiply(const Quaternion& a, const Quaternion& b) noexcept {
  return {a[0] * b[0] - a[1] * b[1] - a[2] * b[2] - a[3] * b[3],
          a[0] * b[1] + a[1] * b[0] + a[2] * b[3] - a[3] * b[2],
          a[0] * b[2] - a[1] * b[3] + a[2] * b[0] + a[3] * b[1],
          a[0] * b[3] + a[1] * b[2] - a[2] * b[1] + a[3] * b[0]};
}

void normalise(Quaternion& q) noexcept {
  const double length = std::sqrt(dot(q, q));
  for (double& part : q) {
    part /= length;
  }
}

Quaternion turn(int unit, double angle) noexcept {
  Quaternion q{std::cos(angle), 0, 0, 0};
  q[unit] = std::sin(angle);
  return q;
}

std::array<double, 3> euler_angles(const Quaternion& q) noexcept {
  const double sum = std::atan2(q[1], q[0]);
  const double difference = std::atan2(q[3], q[2]);
  const double middle = std::atan2(std::hypot(q[2], q[3]), std::hypot(q[0], q[1]));
  return {(sum - difference) / 2, middle, (sum + difference) / 2};
}

Block<double> to_block(const OrthogonalBlock& gate) noexcept {
  const auto entry = [&](int half, int row, int column) {
    const auto [sign, part] = kQuaternionMatrices[half][4 * row + column];
    return sign * gate.halves[half][part];
  };
  Block<double> block{gate.wires};
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 4; ++column) {
      const int source = gate.cnots % 2 == 1 ? through_cnot(column) : column;
      for (int k = 0; k < 4; ++k) {
        block.matrix[4 * row + column] += entry(0, row, k) * entry(1, k, source);
      }
    }
  }
  return block;
}

OrthogonalBlock to_orthogonal(const Block<double>& block) {
  for (const int cnots : {2, 3}) {
    const OrthogonalBlock gate = nearest_orthogonal(block, cnots);
    if (reproduces(gate, block.matrix)) {
      return gate;
    }
  }
  fail("a block must be an orthogonal matrix");
}

}  // namespace qixel
