#include "data/components.hpp"

#include <cmath>

#include "base/principal_axes.hpp"

namespace qixel {
namespace {

constexpr std::size_t kSpareAxes = 12;  // They speed up the convergence of those that are kept.
constexpr int kIterations = 6;
constexpr float kLeastVariance = 1e-6F;  // Of the largest; below it, an axis is rounding noise.
// The constant amplitude, beside the length of a typical item's components. It keeps their sign.
constexpr double kConstantShare = 0.7;

/// A row for each of the items from `first`.
std::vector<float> state_rows(const DataSet& data, std::size_t first, std::size_t count) {
  const std::size_t size = state_size(data);
  std::vector<float> rows(count * size);
  StateReader<float> reader(data);
  for (std::size_t i = 0; i < count; ++i) {
    reader.read(first + i, std::span(rows).subspan(i * size, size));
  }
  return rows;
}

/// The eigenpairs of the products of a matrix's columns.
PrincipalAxes axes_of_columns(Matrix<const float> matrix) {
  const std::vector<float> moments = product<float>(matrix.transposed(), matrix);
  return principal_axes({moments.data(), matrix.columns, matrix.columns}, matrix.columns);
}

/// Orthonormal columns with the same span, and zeros for those that add nothing to it.
std::vector<float> orthonormal(Matrix<const float> matrix) {
  const std::size_t width = matrix.columns;
  auto [variances, turn] = axes_of_columns(matrix);
  for (std::size_t i = 0; i < turn.size(); ++i) {
    const float variance = variances[i % width];
    turn[i] *= variance > kLeastVariance * variances[0] ? 1 / std::sqrt(variance) : 0;
  }
  return product<float>(matrix, {turn.data(), width, width});
}

/// The power of its variance by which to multiply each component, so that about nine of them share
/// the weight. Fewer would leave the rest no shots, and more would be costly to load.
double emphasis_for(std::span<const float> variances) {
  constexpr double kParticipation = 9;
  constexpr int kHundredths = 15;
  int power = kHundredths;
  for (; power > -kHundredths; --power) {
    double sum = 0;
    double squares = 0;
    for (const float variance : variances) {
      const double weight = std::pow(variance / variances[0], 1 + power / 50.0);
      sum += weight;
      squares += weight * weight;
    }
    if (sum * sum >= kParticipation * squares) {
      break;
    }
  }
  return power / 100.0;
}

}  // namespace

// Subspace iteration, from random directions.
void learn_components(const DataSet& sample, std::size_t count, Preparation& learnt) {
  const std::size_t items = item_count(sample);
  const std::size_t size = state_size(sample);
  std::vector<float> rows = state_rows(sample, 0, items);
  std::vector<float> mean(size);
  const Matrix<float> states{rows.data(), items, size};
  const std::vector<float> shares(items, 1.0F / static_cast<float>(items));
  multiply<float>({shares.data(), 1, items}, states, {mean.data(), 1, size});
  for (std::size_t item = 0; item < items; ++item) {
    std::transform(&states(item, 0), &states(item, 0) + size, mean.begin(), &states(item, 0),
                   std::minus());
  }

  const std::size_t width = count + kSpareAxes;
  std::vector<float> basis(size * width);
  Random random(0);
  std::generate(basis.begin(), basis.end(), [&] { return random.uniform() - 0.5; });
  std::vector<float> scores = product<float>(states, {basis.data(), size, width});
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    scores = orthonormal({scores.data(), items, width});
    basis = product<float>(states.transposed(), {scores.data(), items, width});
    basis = orthonormal({basis.data(), size, width});
    scores = product<float>(states, {basis.data(), size, width});
  }
  const auto [variances, turn] = axes_of_columns({scores.data(), items, width});
  basis = product<float>({basis.data(), size, width}, {turn.data(), width, width});

  const std::size_t length = count + 1;
  learnt.axes.assign(size * length, 0);
  learnt.offsets.assign(length, 0);
  const double emphasis = emphasis_for(std::span(variances).first(count));
  double square = 0;
  for (std::size_t axis = 0; axis < count && variances[axis] > kLeastVariance * variances[0];
       ++axis) {
    const double scale = std::pow(variances[axis] / variances[0], emphasis);
    square += scale * scale * variances[axis] / static_cast<double>(items);
    for (std::size_t i = 0; i < size; ++i) {
      const float entry = static_cast<float>(scale) * basis[i * width + axis];
      learnt.axes[i * length + axis + 1] = entry;
      learnt.offsets[axis + 1] -= entry * mean[i];
    }
  }
  learnt.offsets[0] = square > 0 ? kConstantShare * std::sqrt(square) : 1;
}

void project(const Preparation& preparation, DataSet& data) {
  const std::size_t size = state_size(data);
  const std::size_t length = preparation.offsets.size();
  if (preparation.axes.size() != size * length) {
    fail("the items differ in size from those that the components were learnt on");
  }
  const std::vector<float> axes(preparation.axes.begin(), preparation.axes.end());
  const std::size_t count = item_count(data);
  const std::size_t most = std::max<std::size_t>((1 << 16) / size, 8);
  std::vector<double> values;
  values.reserve(count * length);
  for (std::size_t first = 0; first < count; first += most) {
    const std::size_t items = std::min(most, count - first);
    const std::vector<float> rows = state_rows(data, first, items);
    for (const float value :
         product<float>({rows.data(), items, size}, {axes.data(), size, length})) {
      values.push_back(value + preparation.offsets[values.size() % length]);
    }
  }
  DataSet projected = vector_set(values, length);
  data.items = std::move(projected.items);
  data.norms = std::move(projected.norms);
  data.encoding.reset();
  data.length = length;
  data.features.clear();
}

}  // namespace qixel
