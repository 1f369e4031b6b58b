#include "learn/batch_sums.hpp"

#include <algorithm>
#include <numeric>

#include "learn/metrics.hpp"

namespace qixel {
namespace {

// A record is the loss, the count of right answers, and then the classifier's sums.
constexpr std::size_t kTallies = 2;

std::size_t record_size(const Classifier& classifier) noexcept {
  return kTallies + classifier.sum_count();
}

void sum_run(Classifier& classifier, const Batch& run, double weight, std::span<double> record,
             const ParallelFor& parallel_for) {
  std::vector<double> losses(run.items.size());
  std::vector<std::uint32_t> correct(run.items.size());
  const Loss loss = [&](std::size_t position, std::span<double> scores) {
    const std::uint32_t label = run.data.labels.class_of[run.items[position]];
    correct[position] = winner(scores) == label ? 1 : 0;
    losses[position] = cross_entropy(scores, label, weight);
  };
  classifier.differentiate(run, loss, record.subspan(kTallies), parallel_for);
  record[0] = std::accumulate(losses.begin(), losses.end(), 0.0);
  record[1] = std::accumulate(correct.begin(), correct.end(), 0.0);
}

}  // namespace

std::span<const std::size_t> share_of(std::span<const std::size_t> items, std::size_t index,
                                      std::size_t count) noexcept {
  const std::size_t first = items.size() * index / count;
  return items.subspan(first, items.size() * (index + 1) / count - first);
}

std::size_t records_size(const Classifier& classifier, std::size_t items) noexcept {
  return classifier.run_count(items) * record_size(classifier);
}

void sum_runs(Classifier& classifier, const Batch& batch, Share share, std::vector<double>& records,
              const ParallelFor& parallel_for) {
  const std::size_t runs = classifier.run_count(batch.items.size());
  const std::size_t first = runs * share.index / share.count;
  const std::size_t count = runs * (share.index + 1) / share.count - first;
  const std::size_t size = record_size(classifier);
  records.resize(count * size);
  const auto sum = [&](std::size_t i, const ParallelFor& within) {
    sum_run(classifier, {batch.data, share_of(batch.items, first + i, runs)},
            1.0 / static_cast<double>(batch.items.size()),
            std::span(records).subspan(i * size, size), within);
  };
  if (count == 1) {
    sum(0, parallel_for);
  } else {
    parallel_for(count, [&](std::size_t i) { sum(i, serial_for); });
  }
}

BatchTotal add_up(Classifier& classifier, std::span<double> records) {
  const std::span<double> total = records.first(record_size(classifier));
  for (std::size_t next = total.size(); next < records.size(); next += total.size()) {
    std::transform(total.begin(), total.end(), &records[next], total.begin(), std::plus<>());
  }
  return {total[0], static_cast<std::uint64_t>(total[1]),
          classifier.gradient_of(total.subspan(kTallies))};
}

}  // namespace qixel
