// Goes through a set's items a batch at a time, on the caller's threads.
#pragma once

#include <algorithm>

#include <qixel/data_set.hpp>
#include <qixel/fields.hpp>

namespace qixel {

class ItemBatches {
 public:
  ItemBatches() = default;
  /// `cost` is an item's bytes, or as many as would take as long to fill.
  ItemBatches(std::size_t count, std::uint64_t cost)
      : count_(count),
        run_length_(std::max<std::uint64_t>(kRunCost / cost, 1)),
        runs_(std::clamp<std::uint64_t>(kBatchCost / cost, 2, kMostRuns)) {}

  /// The most items in a batch.
  std::size_t capacity() const noexcept { return std::min(count_, runs_ * run_length_); }
  std::size_t runs() const noexcept { return runs_; }
  std::size_t done() const noexcept { return done_; }
  bool finished() const noexcept { return done_ == count_; }
  SetProgress progress() const noexcept {
    return {static_cast<double>(done_), static_cast<double>(count_)};
  }

  /// Calls `task(run, item, place in the batch)` for the next batch, and gives its size. The calls
  /// of one run do not overlap.
  template <class Task>
  std::size_t step(const ParallelFor& parallel_for, const Task& task) {
    const std::size_t size = std::min(capacity(), count_ - done_);
    const std::size_t runs = std::min(runs_, size);
    parallel_for(runs, [&](std::size_t run) {
      for (std::size_t i = run * size / runs; i < (run + 1) * size / runs; ++i) {
        task(run, done_ + i, i);
      }
    });
    done_ += size;
    return size;
  }

 private:
  static constexpr std::uint64_t kRunCost = 1 << 17;
  static constexpr std::uint64_t kBatchCost = 1 << 27;
  static constexpr std::uint64_t kMostRuns = 32;

  std::size_t count_ = 0;
  std::size_t run_length_ = 1;
  std::size_t runs_ = 1;
  std::size_t done_ = 0;
};

/// One for each run.
template <class Real>
std::vector<StateReader<Real>> readers_for(const DataSet& data, const ItemBatches& batches) {
  std::vector<StateReader<Real>> readers;
  while (readers.size() < batches.runs()) {
    readers.emplace_back(data);
  }
  return readers;
}

}  // namespace qixel
