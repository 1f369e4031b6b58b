// Arrays that hold state vectors.
#include <algorithm>
#include <cmath>

#include "formats/parsers.hpp"

namespace qixel::formats {
namespace {

// States rounded to float16 are off by about 1e-4.
constexpr double kNormTolerance = 1e-3;

/// Complex elements as pairs of real ones.
Array as_real(Array array) {
  if (array.dtype.kind == 'c') {
    array.dtype = {'f', array.dtype.size / 2};
  }
  return array;
}

/// The sums of squares of the values at even places, and at odd ones. Eight sums run side by side,
/// for speed, and in a fixed order, so that every platform normalises a state alike.
std::pair<double, double> sums_of_squares(std::span<const double> values) noexcept {
  std::array<double, 8> sums{};
  for (; values.size() >= sums.size(); values = values.subspan(sums.size())) {
    for (std::size_t k = 0; k < sums.size(); ++k) {
      sums[k] += values[k] * values[k];
    }
  }
  for (std::size_t k = 0; k < values.size(); ++k) {
    sums[k] += values[k] * values[k];
  }
  return {sums[0] + sums[2] + sums[4] + sums[6], sums[1] + sums[3] + sums[5] + sums[7]};
}

}  // namespace

std::optional<StateAxes> state_axes(const Array& array) {
  const bool is_column = array.shape.size() == 2 && array.shape[1] == 1;
  const Shape shape = is_column ? Shape{array.shape[0]} : array.shape;
  const char kind = array.dtype.kind;
  // Whole numbers are pixels, except in a lone basis state such as [0, 1, 0, 0].
  const bool numeric = kind == 'f' || kind == 'c' || (kind == 'i' && shape.size() == 1);
  if (!numeric || shape.empty() || shape.size() > 3 || array.size() == 0 ||
      (shape.size() == 3 && shape[1] != 1 && shape[1] != 4 && shape[1] != 16)) {
    return std::nullopt;
  }
  int qubits = 1;
  while (qubits < kMaxQubits && std::size_t{1} << qubits < shape.back()) {
    ++qubits;
  }
  if (std::size_t{1} << qubits != shape.back()) {
    return std::nullopt;
  }
  const Array real = as_real(array);
  std::vector<double> row(shape.back() * (kind == 'c' ? 2 : 1));
  for (std::size_t first = 0; first < real.size(); first += row.size()) {
    read_numbers(real, first, row);
    const auto [even, odd] = sums_of_squares(row);
    if (!(std::abs(even + odd - 1) < kNormTolerance)) {
      return std::nullopt;
    }
  }
  return StateAxes{shape.size() == 1 ? 1 : shape[0],
                   shape.size() == 3 ? static_cast<int>(shape[1]) : 1, qubits};
}

Vectors read_states(const Array& array, const StateAxes& axes, std::span<const std::size_t> items) {
  const std::size_t size = std::size_t{1} << axes.qubits;
  const std::size_t stride = array.dtype.kind == 'c' ? 2 : 1;
  const Array real = as_real(array);
  std::vector<double> row(size * stride);
  Vectors states{axes.qubits, {}};
  states.amplitudes.reserve(byte_count({'f', 8}, {items.size(), size * axes.patches}) / 8);
  for (const std::size_t item : items) {
    for (int patch = 0; patch < axes.patches; ++patch) {
      read_numbers(real, (item * axes.patches + patch) * row.size(), row);
      const auto [even, odd] = sums_of_squares(row);
      if (stride == 2 && odd > 1e-10) {
        fail("state " + std::to_string(item) + " has complex amplitudes; only real ones are read");
      }
      const double norm = std::sqrt(stride == 2 ? even : even + odd);
      for (std::size_t i = 0; i < size; ++i) {
        row[i] = row[i * stride] / norm;
      }
      states.amplitudes.insert(states.amplitudes.end(), row.begin(), row.begin() + size);
    }
  }
  return states;
}

}  // namespace qixel::formats
