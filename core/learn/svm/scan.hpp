// One pass that brings the SVM's uncertain decision values up to date.
#pragma once

#include "learn/svm/fidelity_kernel.hpp"
#include "learn/svm/one_against_rest.hpp"

namespace qixel {

/// The items that have a weight in any of the problems.
std::vector<std::size_t> support_of(std::span<const OneAgainstRest> problems);

std::vector<std::size_t> pick(std::span<const std::size_t> items,
                              std::span<const std::size_t> positions);

/// All classes share their kernel values, unless each on its own needs fewer in all.
class Scan {
 public:
  Scan() = default;
  explicit Scan(std::span<const OneAgainstRest> problems);

  bool finished() const noexcept { return parts_.empty(); }
  double share_done() const noexcept { return cost_ > 0 ? spent_ / cost_ : 1; }

  /// The parts that are left, and the items done of the next. `seek` takes a new Scan there.
  std::pair<std::size_t, std::size_t> position() const noexcept { return {parts_.size(), done_}; }
  void seek(std::size_t parts, std::size_t done);

  /// `training` lists the items as the problems number them. The kernel's rows are the scan's
  /// until it has finished.
  void step(std::span<OneAgainstRest> problems, FidelityKernel& kernel, const Batch& training,
            const ParallelFor& parallel_for);

 private:
  struct Part {
    Part(std::span<const OneAgainstRest> problems, std::size_t first, std::size_t count);
    double cost() const noexcept { return static_cast<double>(items.size()) * support.size(); }

    std::size_t first_class;
    std::size_t classes;
    std::vector<std::size_t> items;
    std::vector<std::size_t> support;
  };

  std::vector<Part> parts_;
  std::size_t done_ = 0;  // Items of the last part.
  bool has_rows_ = false;
  std::vector<float> weights_;
  double cost_ = 0;
  double spent_ = 0;
};

}  // namespace qixel
