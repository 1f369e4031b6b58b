// A training batch's loss and gradient, summed in runs of items. The runs depend on the batch's
// size alone and are added up in order, so it does not matter which thread or process computes
// each.
#pragma once

#include "learn/family.hpp"

namespace qixel {

/// Part `index` of `count` nearly equal parts of some items.
std::span<const std::size_t> share_of(std::span<const std::size_t> items, std::size_t index,
                                      std::size_t count) noexcept;

/// The values in the records of all the runs of so many items.
std::size_t records_size(const Classifier& classifier, std::size_t items) noexcept;

/// Replaces `records` by one record for each run in a share of the batch. All shares, joined in
/// order, are the records of the whole.
void sum_runs(Classifier& classifier, const Batch& batch, Share share, std::vector<double>& records,
              const ParallelFor& parallel_for);

struct BatchTotal {
  double loss = 0;  ///< Summed over the items.
  std::uint64_t correct = 0;
  std::span<const double> gradient;  ///< Of the mean loss. It may point into the records.
};

/// Uses up the records of a whole batch.
BatchTotal add_up(Classifier& classifier, std::span<double> records);

}  // namespace qixel
