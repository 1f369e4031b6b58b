// Runs fits a slice at a time, so that a long search can pause anywhere.
#pragma once

#include "compile/fit.hpp"

namespace qixel {

/// The best `entrants` candidates so far each get up to this many more iterations.
struct Heat {
  std::size_t entrants;
  int iterations;
};

/// What a search does with the outcome of a race. It usually starts the next one.
using Then = std::function<void(Candidate)>;

class Workbench {
 public:
  /// `target` has norm 1 and its wires in chain order.
  void aim_at(std::span<const double> target);

  /// Queues the one race to run next. `then` gets the winner, from within a later `step`.
  void race(std::vector<Candidate> candidates, std::vector<Heat> heats, Then then);
  void fit(Candidate candidate, int iterations, Then then);

  /// The slope of each block, measured at once.
  std::vector<double> slopes(Candidate candidate);

  /// Returns false once no race is queued.
  bool step();

  /// The work of one iteration, counted in amplitudes that pass through a block. Budgets are in
  /// this unit and not in seconds, so that results do not depend on the machine or its load.
  double iteration_cost(const Candidate& candidate) const;
  /// Spent so far, in that unit.
  double work() const noexcept { return work_; }

 private:
  bool iterate();
  void finish_entrant();

  std::vector<float> target_;
  std::unique_ptr<Fit> fit_ = make_fit();
  double work_ = 0;

  std::vector<Candidate> candidates_;
  std::vector<Heat> heats_;
  Then then_;
  std::size_t heat_ = 0;
  std::size_t entrant_ = 0;
  int iteration_ = 0;
  double cost_ = 0;
  double checkpoint_loss_ = 0;
};

}  // namespace qixel
