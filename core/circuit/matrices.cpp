#include "circuit/matrices.hpp"

#include <cmath>

namespace qixel {
namespace {

// Parts are kept apart, so that the arithmetic vectorises.
struct Row {
  std::array<double, 4> re{};
  std::array<double, 4> im{};
};

void turn_phase(Row& row, Complex phase) noexcept {
  const Row old = row;
  for (int i = 0; i < 4; ++i) {
    row.re[i] = phase.real() * old.re[i] - phase.imag() * old.im[i];
    row.im[i] = phase.real() * old.im[i] + phase.imag() * old.re[i];
  }
}

void rotate_rows(Row& zero, Row& one, Complex turn) noexcept {
  const Row a = zero;
  const Row b = one;
  for (int i = 0; i < 4; ++i) {
    zero.re[i] = turn.real() * a.re[i] - turn.imag() * b.re[i];
    zero.im[i] = turn.real() * a.im[i] - turn.imag() * b.im[i];
    one.re[i] = turn.imag() * a.re[i] + turn.real() * b.re[i];
    one.im[i] = turn.imag() * a.im[i] + turn.real() * b.im[i];
  }
}

}  // namespace

Matrix4<Complex> product_on(WirePair wires, std::span<const Operation> operations) noexcept {
  std::array<Row, 4> rows;
  for (int i = 0; i < 4; ++i) {
    rows[i].re[i] = 1;
  }
  for (const Operation& operation : operations) {
    // The rows in which only this wire is 1, and only the other one.
    Row& own = rows[operation.wire == wires.first ? 2 : 1];
    Row& other = rows[operation.wire == wires.first ? 1 : 2];
    const auto phase_ones = [&](Complex phase) {
      turn_phase(own, phase);
      turn_phase(rows[3], phase);
    };
    const auto [theta, phi, lambda] = operation.angles;
    if (operation.kind == OperationKind::cnot) {
      std::swap(own, rows[3]);
    } else if (operation.kind == OperationKind::rz) {
      const Complex phase = std::polar(1.0, theta / 2);
      phase_ones(phase);
      turn_phase(rows[0], std::conj(phase));
      turn_phase(other, std::conj(phase));
    } else {
      const bool u3 = operation.kind == OperationKind::u3;
      if (u3 && lambda != 0) {
        phase_ones(std::polar(1.0, lambda));
      }
      if (theta != 0) {
        const Complex turn = std::polar(1.0, theta / 2);
        rotate_rows(rows[0], own, turn);
        rotate_rows(other, rows[3], turn);
      }
      if (u3 && phi != 0) {
        phase_ones(std::polar(1.0, phi));
      }
    }
  }
  Matrix4<Complex> product;
  for (int i = 0; i < 16; ++i) {
    product[i] = {rows[i / 4].re[i % 4], rows[i / 4].im[i % 4]};
  }
  return product;
}

}  // namespace qixel
