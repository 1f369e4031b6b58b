// A training batch's loss and gradient, summed in runs of items. The runs depend on the batch's
// size alone and are added up along a binary tree, so it does not matter which thread or process
// computes each.
#pragma once

#include "learn/family.hpp"

namespace qixel {

/// Part `index` of `count` nearly equal parts of some items.
std::span<const std::size_t> share_of(std::span<const std::size_t> items, std::size_t index,
                                      std::size_t count) noexcept;

/// How a step weighs its items. Most of them are soon classified well, and add little to the
/// gradient. One whose error (1 less the softmax of its class) is a share s of `easy_error` counts
/// with probability s and weight 1 / s, which leaves the gradient's mean as it is.
struct Sampling {
  std::size_t batch_size = 0;
  double easy_error = 0;
  std::uint64_t seed = 0;
  std::uint64_t step = 0;
};

/// Replaces `records` by those of a share of a batch, or of a part of it: one for each largest
/// branch of the tree that lies within it. All shares, joined in order, are the records of the
/// whole.
void sum_runs(Classifier& classifier, const Batch& part, const Sampling& sampling, Share share,
              std::vector<double>& records, const ParallelFor& parallel_for);

/// Whether these are the records of all the runs of so many items, in order.
bool are_whole(const Classifier& classifier, std::span<const double> records,
               std::size_t items) noexcept;

struct BatchTotal {
  double loss = 0;  ///< Summed over the items.
  std::uint64_t correct = 0;
  std::span<const double> gradient;  ///< Of the mean loss. It may point into the records.
};

/// Uses up the records of a part of a batch, and adds them to `carried`, which starts empty.
void carry_over(const Classifier& classifier, std::span<double> records,
                std::vector<double>& carried);

/// Uses up the records of a batch's last or only part.
BatchTotal add_up(Classifier& classifier, std::span<double> records,
                  std::span<const double> carried);

}  // namespace qixel
