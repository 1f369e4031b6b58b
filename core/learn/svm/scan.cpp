#include "learn/svm/scan.hpp"

namespace qixel {
namespace {

template <class Test>
std::vector<std::size_t> items_where_any(std::span<const OneAgainstRest> problems, Test test) {
  std::vector<std::size_t> items;
  for (std::size_t i = 0; i < problems.front().size(); ++i) {
    if (std::any_of(problems.begin(), problems.end(),
                    [&](const OneAgainstRest& problem) { return test(problem, i); })) {
      items.push_back(i);
    }
  }
  return items;
}

}  // namespace

std::vector<std::size_t> support_of(std::span<const OneAgainstRest> problems) {
  return items_where_any(problems, [](const OneAgainstRest& problem, std::size_t i) {
    return problem.weight(i) != 0;
  });
}

std::vector<std::size_t> pick(std::span<const std::size_t> items,
                              std::span<const std::size_t> positions) {
  std::vector<std::size_t> picked(positions.size());
  std::transform(positions.begin(), positions.end(), picked.begin(),
                 [&](std::size_t position) { return items[position]; });
  return picked;
}

Scan::Part::Part(std::span<const OneAgainstRest> problems, std::size_t first, std::size_t count)
    : first_class(first),
      classes(count),
      items(
          items_where_any(problems.subspan(first, count), std::mem_fn(&OneAgainstRest::is_stale))),
      support(support_of(problems.subspan(first, count))) {}

Scan::Scan(std::span<const OneAgainstRest> problems) {
  for (std::size_t k = 0; k < problems.size(); ++k) {
    Part own(problems, k, 1);
    if (!own.items.empty()) {
      cost_ += own.cost();
      parts_.push_back(std::move(own));
    }
  }
  const Part shared(problems, 0, problems.size());
  if (!parts_.empty() && shared.cost() <= cost_) {
    cost_ = shared.cost();
    parts_ = {shared};
  }
}

void Scan::seek(std::size_t parts, std::size_t done) {
  if (parts > parts_.size() || (parts > 0 && done >= parts_[parts - 1].items.size())) {
    fail("the SVM's saved state does not fit its data");
  }
  for (; parts_.size() > parts; parts_.pop_back()) {
    spent_ += parts_.back().cost();
  }
  done_ = done;
  spent_ += parts > 0 ? static_cast<double>(done) * parts_.back().support.size() : 0;
}

void Scan::step(std::span<OneAgainstRest> problems, FidelityKernel& kernel, const Batch& training,
                const ParallelFor& parallel_for) {
  const Part& part = parts_.back();
  problems = problems.subspan(part.first_class, part.classes);
  if (!std::exchange(has_rows_, true)) {
    kernel.set_rows(training.data, pick(training.items, part.support));
    weights_.clear();
    for (const std::size_t item : part.support) {
      for (const OneAgainstRest& problem : problems) {
        weights_.push_back(problem.weight(item));
      }
    }
  }
  if (kernel.read_rows(parallel_for)) {
    return;
  }
  const std::size_t count = std::min(kernel.columns_per_step(), part.items.size() - done_);
  const auto items = std::span(part.items).subspan(done_, count);
  std::vector<double> sums(count * part.classes);
  kernel.weighted_sums({training.data, pick(training.items, items)},
                       {weights_.data(), part.support.size(), part.classes}, sums, parallel_for);
  for (std::size_t i = 0; i < sums.size(); ++i) {
    problems[i % part.classes].refresh(items[i / part.classes], sums[i]);
  }
  spent_ += static_cast<double>(count) * part.support.size();
  done_ += count;
  if (done_ == part.items.size()) {
    parts_.pop_back();
    done_ = 0;
    has_rows_ = false;
  }
}

}  // namespace qixel
