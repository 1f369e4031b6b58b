#include "formats/import/state_array.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>

#include "formats/import/state_encoding.hpp"

namespace qixel::formats {
namespace {

// States rounded to float16 are off by about 1e-4.
constexpr double kNormTolerance = 1e-3;
/// The share of a vector's squared length that rounding may leave in its imaginary part.
constexpr double kImaginaryShare = 1e-10;

/// Eight sums run side by side, for speed, and in a fixed order, so that every platform normalises
/// a state alike.
double sum_of_squares(std::span<const double> values) noexcept {
  std::array<double, 8> sums{};
  for (; values.size() >= sums.size(); values = values.subspan(sums.size())) {
    for (std::size_t k = 0; k < sums.size(); ++k) {
      sums[k] += values[k] * values[k];
    }
  }
  for (std::size_t k = 0; k < values.size(); ++k) {
    sums[k] += values[k] * values[k];
  }
  return (sums[0] + sums[2] + sums[4] + sums[6]) + (sums[1] + sums[3] + sums[5] + sums[7]);
}

bool is_patch_count(std::size_t count) noexcept {
  return count == 1 || count == 4 || count == 16;
}

/// For a shape (A, B, 2^qubits) in which both A and B could count patches.
bool are_patches_first(const Shape& shape, int qubits, std::size_t label_count,
                       const ReadOptions& options) {
  const Encoding wanted = overridden({}, options);
  if (!options.axes.empty()) {
    return options.axes[0] == "p";
  }
  if (shape[0] != shape[1] && (label_count == shape[0] || label_count == shape[1])) {
    return label_count == shape[1];
  }
  if (shape[0] != shape[1] && (options.patches || options.encoding)) {
    return std::cmp_equal(wanted.patches, shape[0]);
  }
  const auto gives_side = [&](std::size_t patches) {
    return side_of_states(qubits, static_cast<int>(patches), wanted) == wanted.side;
  };
  if (gives_side(shape[0]) != gives_side(shape[1]) && (options.side || gives_side(shape[1]))) {
    return gives_side(shape[0]);
  }
  fail(
      "the shape {} could be items by patches, or patches by items: give --axes n,p,s or --axes "
      "p,n,s",
      shape_text(shape));
}

}  // namespace

Array without_phases(const Array& array) {
  const Array parts{{'f', array.dtype.size / 2}, array.shape, array.bytes, {}};
  Array real = allocate_array(kDtypeOf<double>, array.shape);
  const bool is_column = array.shape.empty() || array.shape.back() == 1;
  std::vector<double> row(2 * (is_column ? array.size() : array.shape.back()));
  for (std::size_t first = 0; first < parts.size(); first += row.size()) {
    read_numbers(parts, first, row);
    std::complex<double> squares;  // Their phase is twice the global one.
    for (std::size_t i = 0; i < row.size(); i += 2) {
      squares += std::complex(row[i] * row[i] - row[i + 1] * row[i + 1], 2 * row[i] * row[i + 1]);
    }
    const double total = sum_of_squares(row);
    if (total - std::abs(squares) > 2 * kImaginaryShare * total) {
      fail("vector {} has complex amplitudes, beyond a global phase; only real ones are read",
           first / row.size());
    }
    const double cosine = std::cos(std::arg(squares) / 2);
    const double sine = std::sin(std::arg(squares) / 2);
    for (std::size_t i = 0; i < row.size(); i += 2) {
      (*real.storage)[(first + i) / 2] = row[i] * cosine + row[i + 1] * sine;
    }
  }
  return real;
}

int state_qubits(const Array& array, std::size_t amplitudes) {
  if (amplitudes < 2 || amplitudes > std::size_t{1} << kMaxQubits ||
      !std::has_single_bit(amplitudes)) {
    return 0;
  }
  std::vector<double> row(amplitudes);
  for (std::size_t first = 0; first < array.size(); first += amplitudes) {
    read_numbers(array, first, row);
    if (!(std::abs(sum_of_squares(row) - 1) < kNormTolerance)) {
      return 0;
    }
  }
  return std::countr_zero(amplitudes);
}

std::optional<StateAxes> find_states(const Array& array, std::size_t label_count,
                                     const ReadOptions& options) {
  const Shape& shape = array.shape;
  // Whole numbers are pixels, except in a lone basis state such as [0, 1, 0, 0].
  if (shape.empty() || (array.dtype.kind != 'f' && (array.dtype.kind != 'i' || shape.size() > 1))) {
    return std::nullopt;
  }
  // The PennyLane demo gives the colour wires an axis of their own, and a column is like that.
  const std::size_t planes = shape.size() > 1 ? shape[shape.size() - 2] : 0;
  const bool has_planes = shape.back() == 1 || ((planes == 2 || planes == 8) && shape.back() > 8 &&
                                                std::countr_zero(shape.back()) % 2 == 0);
  Shape outer(shape.begin(), shape.end() - 1);
  int qubits = state_qubits(array, shape.back());
  if (qubits == 0 && has_planes && planes > 0) {
    qubits = state_qubits(array, planes * shape.back());
    outer.pop_back();
  }
  if (qubits == 0 || outer.size() > 2) {
    return std::nullopt;
  }
  outer.resize(2, 1);
  if (!is_patch_count(outer[0]) && !is_patch_count(outer[1])) {
    return std::nullopt;
  }
  const bool first = !is_patch_count(outer[1]) ||
                     (is_patch_count(outer[0]) && outer[1] > 1 &&
                      are_patches_first(shape, qubits, label_count, options)) ||
                     (outer[1] == 1 && !options.axes.empty() && options.axes[0] == "p");
  return StateAxes{outer[first ? 1 : 0], static_cast<int>(outer[first ? 0 : 1]), qubits, first};
}

Vectors read_states(const Array& array, const StateAxes& axes, std::span<const std::size_t> items) {
  const std::size_t size = std::size_t{1} << axes.qubits;
  std::vector<double> row(size);
  Vectors states{axes.qubits, {}};
  states.amplitudes.reserve(byte_count({'f', 8}, {items.size(), size * axes.patches}) / 8);
  for (const std::size_t item : items) {
    for (int patch = 0; patch < axes.patches; ++patch) {
      const std::size_t index =
          axes.patches_first ? patch * axes.count + item : item * axes.patches + patch;
      read_numbers(array, index * size, row);
      for (const double norm = std::sqrt(sum_of_squares(row)); double& amplitude : row) {
        amplitude /= norm;
      }
      states.amplitudes.insert(states.amplitudes.end(), row.begin(), row.end());
    }
  }
  return states;
}

}  // namespace qixel::formats
