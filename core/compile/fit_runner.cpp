#include "compile/fit_runner.hpp"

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
// It gives up on a rival that this many times that gain would not reach.
constexpr double kHorizon = 20;

bool has_less_loss(const Candidate& a, const Candidate& b) noexcept {
  return a.loss < b.loss;
}

}  // namespace

void FitRunner::set_target(std::span<const double> target) {
  target_.assign(target.begin(), target.end());
}

Task FitRunner::fit(Candidate& candidate, int iterations, double rival) {
  const double cost = iteration_cost(candidate);
  work_ += cost;  // Setting up costs about one iteration.
  fit_->start(target_, std::move(candidate));
  double earlier_loss = INFINITY;
  for (int iteration = 0; iteration < iterations; ++iteration) {
    if (work_ >= paused_at_ + kWorkPerStep) {
      paused_at_ = work_;
      fraction_ = 1.0 * iteration / iterations;
      co_await Pause{};
    }
    fit_->iterate();
    work_ += cost;
    const double loss = fit_->loss();
    if (loss <= kExactLoss) {
      break;
    }
    if (iteration % kPatience == 0) {
      const double gain = std::exchange(earlier_loss, loss) - loss;
      if (gain < kLeastGain * loss || loss - kHorizon * gain > rival) {
        break;
      }
    }
  }
  candidate = fit_->candidate();
}

Task FitRunner::fit_best(std::vector<Candidate>& candidates, std::span<const Round> rounds) {
  for (const Round& round : rounds) {
    candidates.resize(std::min(round.candidates, candidates.size()));
    for (Candidate& candidate : candidates) {
      co_await fit(candidate, round.iterations);
    }
    std::stable_sort(candidates.begin(), candidates.end(), has_less_loss);
  }
}

double FitRunner::iteration_cost(const Candidate& candidate) const {
  const Schedule schedule(std::countr_zero(target_.size()), pairs_of(candidate.blocks));
  double cost = 0;
  for (std::size_t stage = 0; stage < schedule.wires().size(); ++stage) {
    cost += schedule.stage(stage).size() * ((2 << stage) + kOverheadPerBlock);
  }
  return cost;
}

std::vector<double> FitRunner::slopes(Candidate candidate) {
  work_ += iteration_cost(candidate);
  fit_->start(target_, std::move(candidate));
  fit_->iterate();
  return fit_->slopes();
}

}  // namespace qixel
