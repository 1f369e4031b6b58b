#include "learn/vqc/su4.hpp"

#include <algorithm>
#include <cmath>

namespace qixel {
namespace {

/// Parts are kept apart, so that products vectorise.
struct ComplexMatrix {
  Matrix4<double> re{};
  Matrix4<double> im{};
};

constexpr ComplexMatrix kIdentity{{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, {}};

ComplexMatrix operator*(const ComplexMatrix& a, const ComplexMatrix& b) noexcept {
  ComplexMatrix product;
  for (int row = 0; row < 16; row += 4) {
    for (int k = 0; k < 4; ++k) {
      for (int col = 0; col < 4; ++col) {
        const int at = 4 * k + col;
        product.re[row + col] += a.re[row + k] * b.re[at] - a.im[row + k] * b.im[at];
        product.im[row + col] += a.re[row + k] * b.im[at] + a.im[row + k] * b.re[at];
      }
    }
  }
  return product;
}

/// a + factor * b.
ComplexMatrix add(ComplexMatrix a, double factor, const ComplexMatrix& b) noexcept {
  for (int i = 0; i < 16; ++i) {
    a.re[i] += factor * b.re[i];
    a.im[i] += factor * b.im[i];
  }
  return a;
}

ComplexMatrix adjoint(const ComplexMatrix& a) noexcept {
  ComplexMatrix result;
  for (int i = 0; i < 16; ++i) {
    result.re[i] = a.re[4 * (i % 4) + i / 4];
    result.im[i] = -a.im[4 * (i % 4) + i / 4];
  }
  return result;
}

/// i times a Pauli pair has one entry in each row, which is 1, i, -1 or -i.
struct Entry {
  int at;
  double re;
  double im;
};

/// The entries of i P, where P is pair number 4 * first + second with I, X, Y, Z as 0 to 3.
constexpr auto kGenerators = [] {
  std::array<std::array<Entry, 4>, 16> generators{};
  constexpr std::array kFlips{0, 1, 1, 0};
  // Each Pauli matrix's entry in rows 0 and 1, as a power of i.
  constexpr std::array<std::array<int, 2>, 4> kPowers{{{0, 0}, {0, 0}, {3, 1}, {0, 2}}};
  constexpr std::array kCosines{1.0, 0.0, -1.0, 0.0};
  for (int pair = 0; pair < 16; ++pair) {
    for (int row = 0; row < 4; ++row) {
      const int col = row ^ (2 * kFlips[pair / 4] + kFlips[pair % 4]);
      const int power = 1 + kPowers[pair / 4][row / 2] + kPowers[pair % 4][row % 2];
      generators[pair][row] = {4 * row + col, kCosines[power % 4], kCosines[(power + 3) % 4]};
    }
  }
  return generators;
}();
constexpr int kYFirst = 8;
constexpr int kYSecond = 2;

ComplexMatrix add_generator(ComplexMatrix a, double factor, std::size_t pair) noexcept {
  for (const Entry& entry : kGenerators[pair]) {
    a.re[entry.at] += factor * entry.re;
    a.im[entry.at] += factor * entry.im;
  }
  return a;
}

/// The loss's slope along W = i P, by the convention of `adjoint_blocks`.
double slope_along(const ComplexMatrix& gradient, std::size_t pair) noexcept {
  double sum = 0;
  for (const Entry& entry : kGenerators[pair]) {
    sum += gradient.re[entry.at] * entry.re + gradient.im[entry.at] * entry.im;
  }
  return sum / 2;
}

/// RY(angle) = cos(angle / 2) - i sin(angle / 2) Y.
ComplexMatrix rotation(double angle, int pair) noexcept {
  return add_generator(add({}, std::cos(angle / 2), kIdentity), -std::sin(angle / 2), pair);
}

/// Terms of a Taylor series that reach Real's precision on a matrix of norm 1/2.
template <class Real>
constexpr int kTerms = sizeof(Real) == sizeof(float) ? 8 : 15;

/// exp(A) by scaling and squaring. If given, `gradient` is carried from the block to A: it becomes
/// the mean of exp(-s A) G exp(s A) over s from 0 to 1.
ComplexMatrix exponential(std::span<const double> angles, int terms,
                          ComplexMatrix* gradient) noexcept {
  ComplexMatrix small;
  double squares = 0;
  for (std::size_t a = 0; a < angles.size(); ++a) {
    small = add_generator(small, angles[a], a + 1);
    squares += angles[a] * angles[a];
  }
  // A's norm is at most 2 |angles|, so a commutator with A / 2^halvings has norm at most 1/2.
  int halvings = 0;
  std::frexp(8 * std::sqrt(squares), &halvings);
  halvings = std::max(halvings, 0);
  small = add({}, std::ldexp(1.0, -halvings), small);

  ComplexMatrix power = kIdentity;
  for (int k = terms; k > 0; --k) {
    power = add(kIdentity, 1.0 / k, small * power);
  }
  if (gradient != nullptr) {
    ComplexMatrix mean = *gradient;
    for (int k = terms; k > 1; --k) {
      const ComplexMatrix product =
          mean * small;  // Both are anti-Hermitian, so one product will do.
      mean = add(*gradient, 1.0 / k, add(product, -1, adjoint(product)));
    }
    *gradient = mean;
  }
  for (int i = 0; i < halvings; ++i) {
    if (gradient != nullptr) {
      *gradient = add({}, 0.5, add(*gradient, 1, adjoint(power) * *gradient * power));
    }
    power = power * power;
  }
  return power;
}

}  // namespace

Su4Gates::Su4Gates(std::span<const WirePair> pairs, int rotated) : rotated_(rotated) {
  std::array<bool, kMaxQubits> waiting{};
  std::fill_n(waiting.begin(), rotated, true);
  for (const WirePair pair : pairs) {
    places_.push_back({pair, std::exchange(waiting[pair.first], false),
                       std::exchange(waiting[pair.second], false)});
  }
}

template <class Real>
void Su4Gates::blocks(std::span<const double> angles,
                      std::span<Block<std::complex<Real>>> blocks) const noexcept {
  for (std::size_t b = 0; b < places_.size(); ++b) {
    const Place& place = places_[b];
    const auto own = angles.subspan(rotated_ + b * kAnglesPerBlock, kAnglesPerBlock);
    ComplexMatrix block = exponential(own, kTerms<Real>, nullptr);
    if (place.rotates_first) {
      block = block * rotation(angles[place.wires.first], kYFirst);
    }
    if (place.rotates_second) {
      block = block * rotation(angles[place.wires.second], kYSecond);
    }
    blocks[b].wires = place.wires;
    for (int i = 0; i < 16; ++i) {
      blocks[b].matrix[i] = {static_cast<Real>(block.re[i]), static_cast<Real>(block.im[i])};
    }
  }
}

template <class Real>
void Su4Gates::angle_gradient(std::span<const double> angles,
                              std::span<const Matrix4<std::complex<Real>>> gradients,
                              std::span<double> by_angle) const noexcept {
  for (std::size_t b = 0; b < places_.size(); ++b) {
    const Place& place = places_[b];
    ComplexMatrix after;
    for (int i = 0; i < 16; ++i) {
      after.re[i] = gradients[b][i].real();
      after.im[i] = gradients[b][i].imag();
    }
    const std::size_t first = rotated_ + b * kAnglesPerBlock;
    ComplexMatrix within = after;
    const ComplexMatrix block =
        exponential(angles.subspan(first, kAnglesPerBlock), kTerms<Real>, &within);
    for (std::size_t a = 0; a < kAnglesPerBlock; ++a) {
      by_angle[first + a] = slope_along(within, a + 1);
    }
    if (place.rotates_first || place.rotates_second) {
      const ComplexMatrix before = adjoint(block) * after * block;
      if (place.rotates_first) {
        by_angle[place.wires.first] = -slope_along(before, kYFirst) / 2;
      }
      if (place.rotates_second) {
        by_angle[place.wires.second] = -slope_along(before, kYSecond) / 2;
      }
    }
  }
}

template void Su4Gates::blocks(std::span<const double>,
                               std::span<Block<std::complex<float>>>) const noexcept;
template void Su4Gates::blocks(std::span<const double>,
                               std::span<Block<std::complex<double>>>) const noexcept;
template void Su4Gates::angle_gradient(std::span<const double>,
                                       std::span<const Matrix4<std::complex<float>>>,
                                       std::span<double>) const noexcept;
template void Su4Gates::angle_gradient(std::span<const double>,
                                       std::span<const Matrix4<std::complex<double>>>,
                                       std::span<double>) const noexcept;

}  // namespace qixel
