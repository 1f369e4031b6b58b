// Moves blocks to where one target needs them.
#include <algorithm>

#include "compile/edit.hpp"
#include "compile/search.hpp"
#include "compile/spares.hpp"

namespace qixel {
namespace {

// In iterations on the grown circuit, for the fast, normal and best effort.
constexpr std::array kBudgets{1000.0, 12000.0, 180000.0};

// A result up to this much worse than the current one still replaces it, to leave local minima.
constexpr double kTolerance = 1.02;

// Shrinking stops at these multiples of the budget: the second while it keeps reaching the goal.
constexpr double kOverrun = 1.5;
constexpr double kSuccessfulOverrun = 10;

// Iterations after adding spare blocks, after taking them out again, and on the final circuit.
constexpr int kSpareIterations = 300;
constexpr int kShrunkIterations = 150;
constexpr int kFinalIterations = 500;

// One copy of the circuit for each of its least entangling blocks, without that block.
std::vector<Candidate> removals(Candidate candidate) {
  constexpr std::size_t kMostRemovals = 48;
  straighten(candidate);
  std::vector<std::pair<double, std::size_t>> weights;
  for (std::size_t i = 0; i < candidate.blocks.size(); ++i) {
    if (const OrthogonalBlock& block = candidate.blocks[i]; block.cnots > 0) {
      weights.emplace_back(entangling_weight(block.halves[0]) + entangling_weight(block.halves[1]),
                           i);
    }
  }
  std::sort(weights.begin(), weights.end());
  std::vector<Candidate> smaller(std::min(weights.size(), kMostRemovals), candidate);
  for (std::size_t i = 0; i < smaller.size(); ++i) {
    remove_block(smaller[i], weights[i].second);
  }
  return smaller;
}

class Placement : public std::enable_shared_from_this<Placement> {
 public:
  Placement(Search& search, const Candidate& start, Then then)
      : search_(search),
        then_(std::move(then)),
        best_(start),
        max_cnots_(search.plan.max_cnots),
        start_work_(search.bench.work()) {
    budget_ = kBudgets[static_cast<std::size_t>(search.plan.effort)] *
              search.bench.iteration_cost(start) * search.affordable(1000, start.blocks.size()) /
              1000;
  }

  // Takes blocks out until the circuit is within the limit, then judges it.
  void shrink(Candidate candidate) {
    search_.record(candidate);
    const int cnots = search_.cnots_of(candidate);
    if (search_.is_enough(candidate) && cnots <= max_cnots_ + 1) {
      // Reached: from now on, look for the same fidelity with fewer CNOTs.
      best_ = candidate;
      max_cnots_ = cnots - 1;
      current_ = {};
    }
    if (max_cnots_ < 0 ||
        spent() > (search_.is_enough(candidate) ? kSuccessfulOverrun : kOverrun)) {
      return then_(std::move(best_));
    }
    if (cnots <= max_cnots_) {
      return search_.bench.fit(std::move(candidate), kShrunkIterations, next(&Placement::judge));
    }
    std::vector<Candidate> smaller = removals(std::move(candidate));
    const std::size_t count = smaller.size();
    search_.bench.race(std::move(smaller), {{count, 1}, {20, 10}, {5, 40}, {1, 60}},
                       next(&Placement::shrink));
  }

 private:
  void judge(Candidate candidate) {
    if (search_.is_enough(candidate)) {
      return shrink(std::move(candidate));
    }
    search_.record(candidate);
    if (candidate.loss < best_.loss && !search_.is_enough(best_)) {
      best_ = candidate;
    }
    if (candidate.loss < kTolerance * current_.loss) {
      current_ = std::move(candidate);
    }
    search_.progress = kGrowthShare + (1 - kGrowthShare) * std::min(1.0, spent());
    if (spent() >= 1 || current_.loss <= kExactLoss || max_cnots_ == 0) {
      return search_.bench.fit(std::move(best_), kFinalIterations, next(&Placement::finish));
    }
    search_.bench.fit(with_spare_blocks(search_, current_), kSpareIterations,
                      next(&Placement::shrink));
  }

  void finish(Candidate best) {
    search_.record(best);
    then_(std::move(best));
  }

  Then next(void (Placement::*method)(Candidate)) {
    return [self = shared_from_this(), method](Candidate candidate) {
      (*self.*method)(std::move(candidate));
    };
  }

  double spent() const noexcept { return (search_.bench.work() - start_work_) / budget_; }

  Search& search_;
  Then then_;
  Candidate best_;
  Candidate current_;
  int max_cnots_;
  double start_work_;
  double budget_ = 0;
};

}  // namespace

void move_blocks(Search& search, Candidate start, Then then) {
  std::make_shared<Placement>(search, start, std::move(then))->shrink(std::move(start));
}

}  // namespace qixel
