// One item's state contracted with the tensors on either side of it, forwards and backwards.
//
// l and r index the basis states of a factor's two segments and c those of the centre; m and n are
// bonds. An MPO has a second leg for each, written l', r' and c'; an MPS leaves those out.
#pragma once

#include "learn/chunks.hpp"
#include "learn/tensor/tensor_chain.hpp"

namespace qixel {

/// to[i] = state from[i], for `count` matrices of this width that lie one after the other.
template <class Real>
void absorb(Factor<Real> state, std::size_t count, std::size_t width, const Real* from, Real* to,
            Write write = Write::replace) noexcept {
  for (std::size_t i = 0; i < count; ++i) {
    multiply(state, Matrix<const Real>{from + i * state.columns * width, state.columns, width},
             Matrix<Real>{to + i * state.rows * width, state.rows, width}, write);
  }
}

/// Takes T[l l' m] across state[l r] to Z[r r' m]. With the state transposed, takes the derivative
/// by Z back to the derivative by T.
template <class Real>
void cross_factor(const TensorChain& chain, Factor<Real> state, std::size_t bond, const Real* from,
                  Real* to, Write write, AlignedVector<Real>& scratch) {
  if (!chain.is_operator) {
    absorb(state.transposed(), 1, bond, from, to, write);
    return;
  }
  Real* half_way = make_room(scratch, state.columns * state.rows * bond);  // [r l' m]
  absorb(state.transposed(), 1, state.rows * bond, from, half_way);
  absorb(state.transposed(), state.columns, bond, half_way, to, write);
}

/// Joins left[l l' m] and right[r r' n] through state[l c r] into the centre's features[m c c' n].
template <class Real>
class CentreFactor {
 public:
  explicit CentreFactor(const TensorChain& chain)
      : is_operator_(chain.is_operator),
        left_(chain.arms[0].back()),
        right_(chain.arms[1].back()),
        shared_(right_.states() * (is_operator_ ? left_.states() : 1)),
        right_width_(right_.inner_bond * chain.dimension / 2) {}

  void forward(const Real* state, const Real* left, const Real* right, Real* features) {
    Real* x = make_room(x_, 2 * shared_ * left_.inner_bond);
    absorb(by_left(state).transposed(), 1, left_width(), left, x);
    y_ = right;
    if (is_operator_) {
      Real* y = make_room(y_storage_, shared_ * right_width_);
      absorb(by_right(state), right_.states(), right_.inner_bond, right, y);
      y_ = y;
    }
    for (std::size_t c = 0; c < 2; ++c) {
      multiply(x_part(c).transposed(), y_matrix(), features_part(features, c));
    }
  }

  /// Follows `forward` for the same item. The derivatives may overwrite `left` and `right`.
  void backward(const Real* state, const Real* by_features, Real* by_left_out, Write left_write,
                Real* by_right_out, Write right_write) {
    const Matrix<Real> by_y{make_room(by_y_, shared_ * right_width_), shared_, right_width_};
    for (std::size_t c = 0; c < 2; ++c) {
      const Matrix<const Real> part = features_part(by_features, c);
      multiply(x_part(c), part, by_y, c == 0 ? Write::replace : Write::add);
      multiply(y_matrix(), part.transposed(), x_part(c));
    }
    absorb(by_left(state), 1, left_width(), x_.data(), by_left_out, left_write);
    if (is_operator_) {
      absorb(by_right(state).transposed(), right_.states(), right_.inner_bond, by_y.data,
             by_right_out, right_write);
    } else if (right_write == Write::add) {
      std::transform(by_y_.begin(), by_y_.end(), by_right_out, by_right_out, std::plus<>());
    } else {
      std::copy(by_y_.begin(), by_y_.end(), by_right_out);
    }
  }

 private:
  std::size_t left_width() const noexcept { return shared_ / right_.states() * left_.inner_bond; }

  Matrix<const Real> by_left(const Real* state) const noexcept {
    return {state, left_.states(), 2 * right_.states()};
  }

  Matrix<const Real> by_right(const Real* state) const noexcept {
    return {state, 2 * left_.states(), right_.states()};
  }

  Matrix<Real> x_part(std::size_t c) noexcept {
    return {&x_[c * shared_ * left_.inner_bond], shared_, left_.inner_bond};
  }

  Matrix<const Real> y_matrix() const noexcept { return {y_, shared_, right_width_}; }

  template <class T>
  Matrix<T> features_part(T* features, std::size_t c) const noexcept {
    return {features + c * right_width_, left_.inner_bond, right_width_, 2 * right_width_};
  }

  bool is_operator_;
  const Segment& left_;
  const Segment& right_;
  std::size_t shared_;       // r l'
  std::size_t right_width_;  // c' n
  AlignedVector<Real> x_;    // [c][r l'][m]
  const Real* y_ = nullptr;  // [r l'][c' n]
  AlignedVector<Real> y_storage_;
  AlignedVector<Real> by_y_;
};

}  // namespace qixel
