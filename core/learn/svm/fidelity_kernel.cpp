#include "learn/svm/fidelity_kernel.hpp"

#include <cmath>

#include "learn/chunks.hpp"

namespace qixel {
namespace {

constexpr std::size_t kTaskRows = 10 * PackedStates::kRowWidth;
constexpr std::size_t kMostColumns = 8 * PackedStates::kColumnWidth;
constexpr double kProductsPerStep = 6e9;

}  // namespace

FidelityKernel::FidelityKernel(const Model& model)
    : amplitudes_(std::ldexp(patch_count(model), model.qubits)),
      copies_(model.settings.copies),
      rows_(model, PackedStates::kRowWidth),
      columns_(model, PackedStates::kColumnWidth) {}

double FidelityKernel::memory(std::size_t rows) const noexcept {
  return rows_.memory(rows) + columns_.memory(kMostColumns);
}

std::size_t FidelityKernel::columns_per_step() const noexcept {
  const double per_column = static_cast<double>(rows_.count()) * amplitudes_;
  std::size_t columns = kMostColumns;
  while (columns > PackedStates::kColumnWidth && per_column * columns > kProductsPerStep) {
    columns /= 2;
  }
  return columns;
}

void FidelityKernel::set_rows(const DataSet& data, std::vector<std::size_t> items) {
  row_data_ = &data;
  row_items_ = std::move(items);
  rows_.reset(row_items_.size());
}

bool FidelityKernel::read_rows(const ParallelFor& parallel_for) {
  return rows_.read_more({*row_data_, row_items_}, parallel_for);
}

std::size_t FidelityKernel::fill_gram(Matrix<float> gram, std::size_t first,
                                      const ParallelFor& parallel_for) {
  const std::size_t count = std::min(columns_per_step(), rows_.count() - first);
  columns_.read({*row_data_, std::span(row_items_).subspan(first, count)}, parallel_for);
  for_chunks(first + count, kTaskRows, parallel_for, [&](Chunk chunk) {
    const Matrix<float> tile = gram.some_rows(chunk.first, chunk.count).some_columns(first, count);
    fidelities(rows_, chunk.first, columns_, copies_, tile);
    const std::size_t above = std::min(chunk.count, first - std::min(first, chunk.first));
    copy(tile.some_rows(0, above).transposed(),
         gram.some_rows(first, count).some_columns(chunk.first, above));
  });
  return first + count;
}

void FidelityKernel::weighted_sums(const Batch& columns, Matrix<const float> weights,
                                   std::span<double> sums, const ParallelFor& parallel_for) {
  const std::size_t count = columns.items.size();
  const std::size_t classes = weights.columns;
  columns_.read(columns, parallel_for);
  std::vector<float> parts(chunk_count(rows_.count(), kTaskRows) * classes * count);
  for_chunks(rows_.count(), kTaskRows, parallel_for, [&](Chunk chunk) {
    AlignedVector<float> values(chunk.count * count);
    const Matrix<float> tile{values.data(), chunk.count, count};
    fidelities(rows_, chunk.first, columns_, copies_, tile);
    multiply(weights.some_rows(chunk.first, chunk.count).transposed(), tile,
             Matrix<float>{&parts[chunk.index * classes * count], classes, count});
  });
  std::fill(sums.begin(), sums.end(), 0);
  for (std::size_t row = 0; row * count < parts.size(); ++row) {
    const std::size_t label = row % classes;
    for (std::size_t column = 0; column < count; ++column) {
      sums[column * classes + label] += parts[row * count + column];
    }
  }
}

}  // namespace qixel
