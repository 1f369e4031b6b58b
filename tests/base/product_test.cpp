#include "base/product.hpp"

#include "support/testing.hpp"

using namespace qixel;
using namespace qixel::testing;

namespace {

/// A matrix of normal values with gaps between its rows, or between its columns.
template <class Real>
struct Filled {
  Filled(std::size_t rows, std::size_t columns, bool by_columns, Random& random) {
    const std::size_t stride = (by_columns ? rows : columns) + random.below(70);
    values.resize(stride * (by_columns ? columns : rows));
    std::generate(values.begin(), values.end(), [&] { return random.normal(); });
    view = by_columns ? Matrix<Real>{values.data(), columns, rows, stride}.transposed()
                      : Matrix<Real>{values.data(), rows, columns, stride};
  }

  std::vector<Real> values;
  Matrix<Real> view;
};

template <class Real>
void check_product(std::size_t rows, std::size_t inner, std::size_t columns, Random& random) {
  const Filled<Real> a(rows, inner, random.below(2) == 1, random);
  const Filled<Real> b(inner, columns, random.below(2) == 1, random);
  const Filled<Real> c(rows, columns, false, random);
  const Write write = random.below(2) == 1 ? Write::add : Write::replace;
  std::vector<double> expected(c.values.begin(), c.values.end());
  for (std::size_t i = 0; i < rows; ++i) {
    for (std::size_t j = 0; j < columns; ++j) {
      double sum = write == Write::add ? c.view(i, j) : 0;
      for (std::size_t k = 0; k < inner; ++k) {
        sum += static_cast<double>(a.view(i, k)) * b.view(k, j);
      }
      expected[i * c.view.row_stride + j] = sum;
    }
  }
  multiply(a.view, b.view, c.view, write);
  CHECK(max_difference(c.values, expected) < (sizeof(Real) == 4 ? 1e-4 : 1e-12));
}

}  // namespace

TEMPLATE_TEST_CASE("products of any shape equal plain loops and leave gaps alone", "", float,
                   double) {
  on_every_simd_target([] {
    Random random(1);
    for (int trial = 0; trial < 60; ++trial) {
      const std::size_t rows = 1 + random.below(30);
      const std::size_t inner = 1 + random.below(9);
      check_product<TestType>(rows, inner, 1 + random.below(75), random);
    }
    for (int trial = 0; trial < 6; ++trial) {  // Transposed in squares, when b is.
      check_product<TestType>(5, 72, 64, random);
    }
    check_product<TestType>(277, 3, 37, random);
    check_product<TestType>(19, 530, 137, random);
  });
}

TEST_CASE("an entry's bits do not depend on the rows and columns around it") {
  on_every_simd_target([] {
    Random random(2);
    const Filled<float> a(21, 300, false, random);
    const Filled<float> b(300, 55, false, random);
    const Filled<float> whole(21, 55, false, random);
    multiply(a.view, b.view, whole.view);
    for (std::size_t j = 0; j < 55; ++j) {
      float alone = 0;
      multiply(a.view.some_rows(j % 21, 1), b.view.some_columns(j, 1), Matrix<float>{&alone, 1, 1});
      CHECK(alone == whole.view(j % 21, j));
    }
  });
}

TEST_CASE("dot products of any length equal a plain loop") {
  on_every_simd_target([] {
    Random random(3);
    const Filled<float> pair(2, 70, false, random);
    double expected = 0;
    for (std::size_t size = 0; size < 70; ++size) {
      CHECK(std::abs(dot(&pair.view(0, 0), &pair.view(1, 0), size) - expected) < 1e-5);
      expected += static_cast<double>(pair.view(0, size)) * pair.view(1, size);
    }
  });
}
