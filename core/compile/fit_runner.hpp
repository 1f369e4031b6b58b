// Runs fits to one target, pausing every few milliseconds.
#pragma once

#include "base/task.hpp"
#include "compile/fit.hpp"

namespace qixel {

/// One round of successive halving: so many of the best candidates get more iterations.
struct Round {
  std::size_t candidates;
  int iterations;
};

class FitRunner {
 public:
  /// `target` has norm 1 and its wires in chain order.
  void set_target(std::span<const double> target);

  /// Improves the candidate. Ends early once it stops gaining, or gains too slowly to get below the
  /// loss of a `rival`.
  Task fit(Candidate& candidate, int iterations, double rival = INFINITY);
  /// Leaves the best of the candidates in front.
  Task fit_best(std::vector<Candidate>& candidates, std::span<const Round> rounds);

  /// The slope of each block, measured at once.
  std::vector<double> slopes(Candidate candidate);

  /// The work of one iteration, counted in amplitudes that pass through a block. Budgets are in
  /// this unit and not in seconds, so that results do not depend on the machine or its load.
  double iteration_cost(const Candidate& candidate) const;
  /// Spent so far, in that unit.
  double work() const noexcept { return work_; }
  /// The share of its iterations that a fit had run at the latest pause.
  double fraction() const noexcept { return fraction_; }

 private:
  std::vector<float> target_;
  std::unique_ptr<Fit> fit_ = make_fit();
  double work_ = 0;
  double paused_at_ = 0;
  double fraction_ = 0;
};

}  // namespace qixel
