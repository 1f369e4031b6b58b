#include "learn/batch_sums.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "learn/metrics.hpp"

namespace qixel {
namespace {

// A record holds these, and then the classifier's sums. All but the first add up.
enum RecordEntry : std::uint8_t { kFirstRun, kRuns, kLoss, kCorrect, kSums };

std::size_t record_size(const Classifier& classifier) noexcept {
  return kSums + classifier.sum_count();
}

void add_record(double* to, const double* from, std::size_t size) noexcept {
  std::transform(to + kRuns, to + size, from + kRuns, to + kRuns, std::plus<>());
}

/// Adds up neighbours that are the two halves of a branch, and returns the records that are left.
std::span<double> join_branches(std::span<double> records, std::size_t size) noexcept {
  double* const begin = records.data();
  double* end = begin;
  for (double* next = begin; next != begin + records.size(); next += size) {
    double* last = next;
    while (end != begin && (end - size)[kRuns] == last[kRuns] &&
           std::fmod((end - size)[kFirstRun], 2 * last[kRuns]) == 0) {
      end -= size;
      add_record(end, std::exchange(last, end), size);
    }
    if (last != end) {
      std::copy_n(last, size, end);
    }
    end += size;
  }
  return {begin, end};
}

std::span<double> total_record(std::span<double> records, std::size_t size,
                               std::span<const double> carried) noexcept {
  const std::span<double> branches = join_branches(records, size);
  const std::span<double> total = branches.first(size);
  for (std::size_t next = size; next < branches.size(); next += size) {
    add_record(total.data(), &branches[next], size);
  }
  if (!carried.empty()) {
    add_record(total.data(), carried.data(), size);
  }
  return total;
}

void sum_run(Classifier& classifier, const Batch& run, const Sampling& sampling,
             std::span<double> record, const ParallelFor& parallel_for) {
  std::vector<double> losses(run.items.size());
  std::vector<std::uint32_t> correct(run.items.size());
  const double weight = 1.0 / static_cast<double>(sampling.batch_size);
  const Loss loss = [&](std::size_t position, std::span<double> scores) {
    const std::uint32_t label = run.data.labels.class_of[run.items[position]];
    correct[position] = winner(scores) == label ? 1 : 0;
    losses[position] = cross_entropy(scores, label, weight);
    if (const double error = -scores[label] / weight; error < sampling.easy_error) {
      // Not the run's seed, whose stream for this item draws its shot noise.
      Random random(~sampling.seed, item_stream(sampling.step, run.items[position]));
      const bool counts = random.uniform() * sampling.easy_error < error;
      for (double& slope : scores) {
        slope = counts ? slope * sampling.easy_error / error : 0;
      }
    }
  };
  classifier.differentiate(run, loss, record.subspan(kSums), parallel_for);
  record[kLoss] = std::accumulate(losses.begin(), losses.end(), 0.0);
  record[kCorrect] = std::accumulate(correct.begin(), correct.end(), 0.0);
}

}  // namespace

std::span<const std::size_t> share_of(std::span<const std::size_t> items, std::size_t index,
                                      std::size_t count) noexcept {
  const std::size_t first = items.size() * index / count;
  return items.subspan(first, items.size() * (index + 1) / count - first);
}

bool are_whole(const Classifier& classifier, std::span<const double> records,
               std::size_t items) noexcept {
  const std::size_t size = record_size(classifier);
  double runs = 0;
  for (; records.size() >= size && records[kFirstRun] == runs; records = records.subspan(size)) {
    runs += records[kRuns];
  }
  return records.empty() && runs == static_cast<double>(classifier.run_count(items));
}

void sum_runs(Classifier& classifier, const Batch& part, const Sampling& sampling, Share share,
              std::vector<double>& records, const ParallelFor& parallel_for) {
  const std::size_t runs = classifier.run_count(part.items.size());
  const std::size_t first = runs * share.index / share.count;
  const std::size_t count = runs * (share.index + 1) / share.count - first;
  const std::size_t size = record_size(classifier);
  records.resize(count * size);
  const auto sum = [&](std::size_t i, const ParallelFor& within) {
    records[i * size + kFirstRun] = static_cast<double>(first + i);
    records[i * size + kRuns] = 1;
    sum_run(classifier, {part.data, share_of(part.items, first + i, runs)}, sampling,
            std::span(records).subspan(i * size, size), within);
  };
  if (count == 1) {
    sum(0, parallel_for);
  } else {
    parallel_for(count, [&](std::size_t i) { sum(i, serial_for); });
  }
  if (share.count > 1) {
    records.resize(join_branches(records, size).size());
  }
}

void carry_over(const Classifier& classifier, std::span<double> records,
                std::vector<double>& carried) {
  const std::span<double> total = total_record(records, record_size(classifier), carried);
  carried.assign(total.begin(), total.end());
}

BatchTotal add_up(Classifier& classifier, std::span<double> records,
                  std::span<const double> carried) {
  const std::span<double> total = total_record(records, record_size(classifier), carried);
  return {total[kLoss], static_cast<std::uint64_t>(total[kCorrect]),
          classifier.gradient_of(total.subspan(kSums))};
}

}  // namespace qixel
