#include "compile/workbench.hpp"

#include <algorithm>
#include <bit>

#include "sim/schedule.hpp"

namespace qixel {
namespace {

// About 2 ms natively and 10 ms in WebAssembly.
constexpr double kWorkPerStep = 16e6;
// What a block costs besides its sweeps: its matrix, and its share of L-BFGS.
constexpr double kOverheadPerBlock = 400;

// A fit ends early if this many iterations gain less than this share.
constexpr int kPatience = 25;
constexpr double kLeastGain = 3e-4;

}  // namespace

void Workbench::aim_at(std::span<const double> target) {
  target_.assign(target.begin(), target.end());
}

void Workbench::race(std::vector<Candidate> candidates, std::vector<Heat> heats, Then then) {
  candidates_ = std::move(candidates);
  heats_ = std::move(heats);
  then_ = std::move(then);
  heat_ = 0;
}

void Workbench::fit(Candidate candidate, int iterations, Then then) {
  race({std::move(candidate)}, {{1, iterations}}, std::move(then));
}

double Workbench::iteration_cost(const Candidate& candidate) const {
  const Schedule schedule(std::countr_zero(target_.size()), pairs_of(candidate.blocks));
  double cost = 0;
  for (std::size_t stage = 0; stage < schedule.wires().size(); ++stage) {
    cost += schedule.stage(stage).size() * ((2 << stage) + kOverheadPerBlock);
  }
  return cost;
}

std::vector<double> Workbench::slopes(Candidate candidate) {
  work_ += iteration_cost(candidate);
  fit_->start(target_, std::move(candidate));
  fit_->iterate();
  return fit_->slopes();
}

bool Workbench::step() {
  const double pause_at = work_ + kWorkPerStep;
  while (then_ && work_ < pause_at) {
    if (!iterate()) {
      finish_entrant();
    }
  }
  return static_cast<bool>(then_);
}

bool Workbench::iterate() {
  if (iteration_ == 0) {
    cost_ = iteration_cost(candidates_[entrant_]);
    work_ += cost_;  // Setting up costs about one iteration.
    checkpoint_loss_ = INFINITY;
    fit_->start(target_, std::move(candidates_[entrant_]));
  }
  fit_->iterate();
  work_ += cost_;
  const double loss = fit_->loss();
  if (iteration_++ % kPatience == 0 &&
      loss > (1 - kLeastGain) * std::exchange(checkpoint_loss_, loss)) {
    return false;
  }
  return iteration_ < heats_[heat_].iterations && loss > kExactLoss;
}

void Workbench::finish_entrant() {
  candidates_[entrant_++] = fit_->candidate();
  iteration_ = 0;
  if (entrant_ < std::min(heats_[heat_].entrants, candidates_.size())) {
    return;
  }
  candidates_.resize(std::exchange(entrant_, 0));
  std::stable_sort(candidates_.begin(), candidates_.end(),
                   [](const Candidate& a, const Candidate& b) { return a.loss < b.loss; });
  if (++heat_ == heats_.size()) {
    std::exchange(then_, nullptr)(std::move(candidates_.front()));
  }
}

}  // namespace qixel
