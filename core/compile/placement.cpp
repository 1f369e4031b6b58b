// Moves blocks to where one target needs them.
#include <algorithm>

#include "compile/edit.hpp"
#include "compile/insertions.hpp"

namespace qixel {
namespace {

// In iterations on the grown circuit, for the fast, normal and best effort.
constexpr std::array kBudgets{1000.0, 12000.0, 82000.0};

// A result up to this much worse than the current one still replaces it, to leave local minima.
constexpr double kTolerance = 1.02;

// Where the plan keeps it, moves may add this much two-qubit depth. Extra blocks are drawn again
// until they keep to it, but only so often.
constexpr int kExtraDepth = 2;
constexpr int kMostDraws = 8;

// The part of the progress bar that moving takes.
constexpr double kMovingShare = 0.4;

// Shrinking stops at these multiples of the budget: the second while it keeps reaching the goal.
constexpr double kOverrun = 1.5;
constexpr double kSuccessfulOverrun = 10;

// Iterations after adding extra blocks, after taking them out again, and on the final circuit.
constexpr int kExtendedIterations = 300;
constexpr int kShrunkIterations = 150;
constexpr int kFinalIterations = 500;

// Of the ways to make a circuit smaller, most are judged at a glance.
constexpr std::size_t kMostRemovals = 48;
constexpr std::array kRemovalRounds{
    Round{.candidates = kMostRemovals, .iterations = 1}, Round{.candidates = 20, .iterations = 10},
    Round{.candidates = 5, .iterations = 40}, Round{.candidates = 1, .iterations = 60}};
constexpr std::array kSingleCnotRounds{Round{.candidates = kMaxQubits, .iterations = 3},
                                       Round{.candidates = 1, .iterations = 150}};

// One copy of the circuit for each of its least entangling blocks, without that block.
std::vector<Candidate> removals(Candidate candidate) {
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

}  // namespace

Task move_blocks(Search& search, Candidate& best) {
  FitRunner& fits = search.fits;
  const double budget = kBudgets[static_cast<std::size_t>(search.plan.effort)] *
                        fits.iteration_cost(best) * search.affordable(1000, best.blocks.size()) /
                        1000;
  const double start = fits.work();
  const auto spent = [&] { return (fits.work() - start) / budget; };
  int max_cnots = search.plan.max_cnots;
  const int most_depth = search.plan.keeps_depth ? depth_of(best) + kExtraDepth : kMaxCnots;
  const auto too_deep = [&](const Candidate& candidate) {
    return candidate.loss > search.plan.enough_loss && depth_of(candidate) > most_depth;
  };
  const double progress = search.progress;
  bool reached = false;
  Candidate current;
  Candidate trial = best;
  while (true) {
    const bool enough = !too_deep(trial) && search.record(trial);
    const int cnots = search.cnots_of(trial);
    if (enough && cnots <= max_cnots + 1) {  // From now on, look for the same with fewer CNOTs.
      reached = true;
      best = trial;
      max_cnots = cnots - 1;
      current.loss = INFINITY;
    }
    if (max_cnots < 0 || spent() > (enough ? kSuccessfulOverrun : kOverrun)) {
      co_return;
    }
    if (cnots > max_cnots) {
      std::vector<Candidate> smaller = removals(std::move(trial));
      co_await fits.fit_best(smaller, kRemovalRounds);
      trial = std::move(smaller.front());
      continue;
    }
    if (!too_deep(trial)) {
      co_await fits.fit(trial, kShrunkIterations);
      if (search.record(trial)) {
        continue;
      }
      if (trial.loss < best.loss && !reached) {
        best = trial;
      }
    }
    if (current.loss == INFINITY || (trial.loss < kTolerance * current.loss && !too_deep(trial))) {
      current = trial;
    }
    search.progress = progress + kMovingShare * std::min(1.0, spent());
    if (spent() >= 1 || current.loss <= kExactLoss || max_cnots == 0) {
      break;
    }
    for (int draw = 0; draw == 0 || (draw < kMostDraws && depth_of(trial) > most_depth); ++draw) {
      trial = with_extra_blocks(search, current);
    }
    co_await fits.fit(trial, kExtendedIterations);
  }
  co_await fits.fit(best, kFinalIterations);
  search.record(best);
}

Task drop_single_cnots(Search& search) {
  for (bool enough = search.answer().enough; enough;) {
    std::vector<Candidate> smaller = single_cnot_variants(search.answer().candidate, search.random);
    if (smaller.empty()) {
      break;
    }
    co_await search.fits.fit_best(smaller, kSingleCnotRounds);
    enough = search.record(smaller.front());
  }
}

}  // namespace qixel
