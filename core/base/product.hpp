// The matrix product that the models and the MPS analysis are built on. Real is float or double.
#pragma once

#include <algorithm>
#include <type_traits>

#include <qixel/base.hpp>

namespace qixel {

/// A view of a matrix in memory that it does not own.
template <class T>
struct Matrix {
  T* data = nullptr;
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::size_t row_stride = columns;
  std::size_t column_stride = 1;

  T& operator()(std::size_t row, std::size_t column) const noexcept {
    return data[row * row_stride + column * column_stride];
  }

  Matrix transposed() const noexcept { return {data, columns, rows, column_stride, row_stride}; }

  Matrix some_rows(std::size_t first, std::size_t count) const noexcept {
    return {data + first * row_stride, count, columns, row_stride, column_stride};
  }

  Matrix some_columns(std::size_t first, std::size_t count) const noexcept {
    return {data + first * column_stride, rows, count, row_stride, column_stride};
  }

  operator Matrix<const T>() const noexcept {
    return {data, rows, columns, row_stride, column_stride};
  }
};

template <class Real>
using Factor = Matrix<const std::type_identity_t<Real>>;

enum class Write : std::uint8_t { replace, add };

/// c = a b, or c += a b. The rows of c must be contiguous and a must have a column. Transposing a
/// is free; transposing b costs about as much as 30 more rows of a.
///
/// Each entry is summed in an order that only the inner size decides, so its bits do not depend on
/// how a product is cut into rows or columns.
template <class Real>
void multiply(Factor<Real> a, Factor<Real> b, Matrix<Real> c,
              Write write = Write::replace) noexcept;

/// a b, row by row in a new vector.
template <class Real>
std::vector<Real> product(Factor<Real> a, Factor<Real> b) {
  std::vector<Real> result(a.rows * b.columns);
  multiply<Real>(a, b, {result.data(), a.rows, b.columns});
  return result;
}

template <class Real>
Real dot(const Real* a, const Real* b, std::size_t size) noexcept;

/// Both matrices have contiguous rows, and sides that are multiples of four.
void transpose_squares(Matrix<const float> from, Matrix<float> to) noexcept;

/// Copies between views of one shape.
template <class From, class To>
void copy(Matrix<From> from, Matrix<To> to) noexcept {
  if constexpr (std::is_same_v<const From, const float> && std::is_same_v<To, float>) {
    if (from.row_stride == 1 && to.column_stride == 1 && (to.rows | to.columns) % 4 == 0) {
      return transpose_squares(from.transposed(), to);
    }
  }
  constexpr std::size_t kBand = 16;  // Keeps both sides of a transposition in the cache.
  for (std::size_t first = 0; first < from.columns; first += kBand) {
    const std::size_t end = std::min(first + kBand, from.columns);
    for (std::size_t row = 0; row < from.rows; ++row) {
      for (std::size_t column = first; column < end; ++column) {
        to(row, column) = static_cast<To>(from(row, column));
      }
    }
  }
}

}  // namespace qixel
