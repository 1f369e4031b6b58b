#include "learn/svm/packed_states.hpp"

#include <cstring>

#include "learn/chunks.hpp"

namespace qixel {
namespace {

// Rows a power of two apart would compete for the same few cache lines.
constexpr std::size_t kSkew = 16;
constexpr std::size_t kStatesPerTask = 32;
constexpr std::size_t kValuesPerStep = 1 << 26;

bool any_nonzero(std::span<const float> values) noexcept {
  std::uint32_t bits = 0;
  for (const float value : values) {
    std::uint32_t own = 0;
    std::memcpy(&own, &value, sizeof own);
    bits |= own;
  }
  return bits != 0;
}

/// In runs, since one total in single precision would round away a large picture's terms.
double long_dot(std::span<const float> a, const float* b) noexcept {
  constexpr std::size_t kRun = 2048;
  double sum = 0;
  for (std::size_t first = 0; first < a.size(); first += kRun) {
    sum += dot(&a[first], b + first, std::min(kRun, a.size() - first));
  }
  return sum;
}

}  // namespace

PackedStates::PackedStates(const Model& model, std::size_t width)
    : width_(width),
      patch_size_(std::size_t{1} << model.qubits),
      patches_(patch_count(model)),
      groups_(chunk_count(patch_size_, kGroup)),
      encoding_(model.encoding) {}

double PackedStates::memory(std::size_t count) const noexcept {
  const double packs =
      static_cast<double>(chunk_count(count, width_)) + 2;  // An unused one, and scratch.
  return packs * patches_ * (patch_values() * sizeof(float) + mask_words() * sizeof(masks_[0]));
}

void PackedStates::reset(std::size_t count) {
  if (black_.empty()) {
    black_.resize(patch_size_);
    if (encoding_) {
      const Encoding one = patch_encoding(*encoding_);
      encode(one, std::vector<std::uint8_t>(picture_size(one)), black_);
    }
  }
  count_ = count;
  packs_read_ = 0;
  const std::size_t packs = chunk_count(count_, width_);
  if (const std::size_t size = (packs + 1) * patches_ * patch_values(); values_.capacity() < size) {
    values_ = AlignedVector<float>();  // So as never to hold both.
    values_.reserve(size);
  }
  masks_.assign(packs * patches_ * mask_words(), 0);
}

bool PackedStates::read_more(const Batch& batch, const ParallelFor& parallel_for) {
  const std::size_t pack_values = patches_ * patch_values();
  const std::size_t first = packs_read_;
  const std::size_t packs =
      std::min(kValuesPerStep / pack_values + 1, chunk_count(count_, width_) - first);
  packs_read_ += packs;
  values_.resize(std::max(values_.size(), (packs_read_ + 1) * pack_values));
  const std::size_t size = patches_ * patch_size_;
  for_chunks(packs, chunk_count(kStatesPerTask, width_), parallel_for, [&](Chunk chunk) {
    StateReader<float> reader(batch.data);
    AlignedVector<float> storage(std::min(width_, count_) * (size + kSkew));
    for (std::size_t pack = first + chunk.first; pack < first + chunk.first + chunk.count; ++pack) {
      const Matrix<float> states{storage.data(), std::min(width_, count_ - pack * width_), size,
                                 size + kSkew};
      for (std::size_t i = 0; i < states.rows; ++i) {
        reader.read(batch.items[pack * width_ + i], {&states(i, 0), size});
      }
      for (std::size_t patch = 0; patch < patches_; ++patch) {
        pack_patch(states.some_columns(patch * patch_size_, patch_size_), pack * patches_ + patch);
      }
    }
  });
  return packs_read_ * width_ < count_;
}

void PackedStates::read(const Batch& batch, const ParallelFor& parallel_for) {
  reset(batch.items.size());
  while (read_more(batch, parallel_for)) {
  }
}

void PackedStates::pack_patch(Matrix<float> states, std::size_t index) {
  float* to = &values_[index * patch_values()];
  if (states.rows < width_ || patch_size_ < kGroup) {
    std::fill_n(to, patch_values(), 0.0F);
  }
  for (std::size_t i = 0; i < states.rows; ++i) {
    float* state = &states(i, 0);
    std::transform(state, state + patch_size_, black_.begin(), state, std::minus<>());
    to[i] = static_cast<float>(long_dot(black_, state) + (encoding_ ? 0.5 : 0));
  }
  to += width_;
  const std::size_t half = patch_size_ / 2;
  for (std::size_t part = 0; part < 2; ++part) {
    copy(states.some_columns(part * half, half).transposed(),
         Matrix<float>{to + part * width_, half, states.rows, 2 * width_});
  }
  std::uint64_t* mask = &masks_[index * mask_words()];
  for (std::size_t group = 0; group < groups_; ++group, to += kGroup * width_) {
    mask[group / 64] |= std::uint64_t{any_nonzero({to, kGroup * width_})} << group % 64;
  }
}

}  // namespace qixel
