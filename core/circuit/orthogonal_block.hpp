// Real two-qubit gates as pairs of unit quaternions, and their RY/CNOT circuits.
//
// With J = [[0, -1], [1, 0]], so that RY(t) = exp(t J / 2), every rotation of four dimensions is
// P(p) Q(q) for two commuting copies of the quaternions, whose units (i, j, k) are
//   P: J(x)1, Z(x)J, X(x)J        Q: 1(x)J, J(x)X, -J(x)Z.
// The units i are plain RYs, on the first wire for P and the second for Q. The units j are RYs
// between two CNOTs, on the opposite wire. So Euler angles of p and q are the circuit's angles.
#pragma once

#include <qixel/circuit.hpp>

namespace qixel {

/// w + x i + y j + z k.
using Quaternion = std::array<double, 4>;

/// A matrix entry is `sign` times component `part` of a quaternion.
struct QuaternionEntry {
  int sign;
  int part;
};

// clang-format off
/// The matrices P(p) and Q(q).
inline constexpr std::array<Matrix4<QuaternionEntry>, 2> kQuaternionMatrices{{
    {{{1, 0}, {-1, 2}, {-1, 1}, {-1, 3},
      {1, 2}, { 1, 0}, { 1, 3}, {-1, 1},
      {1, 1}, {-1, 3}, { 1, 0}, { 1, 2},
      {1, 3}, { 1, 1}, {-1, 2}, { 1, 0}}},
    {{{ 1, 0}, {-1, 1}, { 1, 3}, {-1, 2},
      { 1, 1}, { 1, 0}, {-1, 2}, {-1, 3},
      {-1, 3}, { 1, 2}, { 1, 0}, {-1, 1},
      { 1, 2}, { 1, 3}, { 1, 1}, { 1, 0}}}}};
// clang-format on

/// The row or column that CNOT(first, second) moves `index` to.
constexpr int through_cnot(int index) noexcept {
  return index ^ (index >> 1);
}

/// A block P(p) Q(q), preceded in time by CNOT(first, second) if `cnots` is odd.
///   0 CNOTs: p and q are exp(a i).        1 CNOT: they are exp(a i) exp(b j).
///   2 or 3 CNOTs: they are any unit quaternions.
struct OrthogonalBlock {
  WirePair wires;
  int cnots = 2;
  std::array<Quaternion, 2> halves{{{1, 0, 0, 0}, {1, 0, 0, 0}}};
};

Quaternion multiply(const Quaternion& a, const Quaternion& b) noexcept;
void normalise(Quaternion& q) noexcept;
/// exp(angle * unit), where unit 1 is i, 2 is j and 3 is k.
Quaternion turn(int unit, double angle) noexcept;
/// The angles (c, b, a) for which q = exp(a i) exp(b j) exp(c i), with b in [0, pi / 2].
std::array<double, 3> euler_angles(const Quaternion& q) noexcept;

Block<double> to_block(const OrthogonalBlock& gate) noexcept;
/// Takes two CNOTs, or three if the determinant is -1. Throws unless the block is orthogonal.
OrthogonalBlock to_orthogonal(const Block<double>& block);

/// Writes out the gates, with neighbouring RYs merged, in the order of the published circuits.
Circuit to_circuit(std::vector<Wire> chain, std::span<const OrthogonalBlock> gates);

}  // namespace qixel
