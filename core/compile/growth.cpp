// Grows a circuit whose layout is the same for every target.
//
// New blocks start as the identity, so each stage begins where the last one ended.
#include <algorithm>

#include "compile/additions.hpp"
#include "compile/search.hpp"
#include "mps/first_layer.hpp"

namespace qixel {
namespace {

// Past this many layers, what holds a circuit back is slow convergence and not local minima.
constexpr std::size_t kShallowLayers = 4;

// The exact identity is often a saddle point, so new blocks start a little off it.
constexpr double kOffIdentity = 0.02;
// To reach other minima: for a new layer's blocks, and for all blocks of a fitted circuit.
constexpr double kLayerPerturbation = 0.2;
constexpr double kCircuitPerturbation = 0.3;

// The first layer converges quickly.
constexpr int kFirstLayerIterations = 25;

// A circuit that has room for any state is worth this many more tries to make it exact.
constexpr int kRestartsForExact = 12;

// Each block gets a short fit. Most of the effort goes into the end of each layer: into restarts
// from several starting points, or in a deep circuit into one long fit.
struct Tuning {
  int block_iterations;
  std::array<int, kShallowLayers + 1> restarts;  ///< After each shallow layer, then any other.
  std::size_t starts;                            ///< Per restart.
  int start_iterations;
  int best_start_iterations;
  int deep_iterations;
  int midway_restarts = 0;  ///< Half way through the second to the fifth layer.
};

constexpr Tuning kFastTuning{.block_iterations = 10,
                             .restarts = {1, 2, 1, 1, 0},
                             .starts = 1,
                             .start_iterations = 110,
                             .best_start_iterations = 70,
                             .deep_iterations = 200};
constexpr Tuning kNormalTuning{.block_iterations = 80,
                               .restarts = {2, 14, 4, 8, 0},
                               .starts = 3,
                               .start_iterations = 190,
                               .best_start_iterations = 800,
                               .deep_iterations = 1500};
// Amplitudes are far from a product, and gain more from restarts in a row than side by side.
constexpr Tuning kAmplitudeTuning{.block_iterations = 25,
                                  .restarts = {1, 6, 5, 6, 0},
                                  .starts = 1,
                                  .start_iterations = 200,
                                  .best_start_iterations = 200,
                                  .deep_iterations = 1500,
                                  .midway_restarts = 4};
constexpr Tuning kBestTuning{.block_iterations = 300,
                             .restarts = {6, 16, 10, 10, 6},
                             .starts = 24,
                             .start_iterations = 250,
                             .best_start_iterations = 500,
                             .deep_iterations = 6000};
// Towards a goal, longer fits cost no time in all, since they save layers.
constexpr int kFastDeepIterationsForGoal = 1000;

Tuning tuning_for(const Plan& plan) noexcept {
  if (plan.effort == Effort::fast) {
    Tuning tuning = kFastTuning;
    tuning.deep_iterations = plan.has_goal ? kFastDeepIterationsForGoal : tuning.deep_iterations;
    return tuning;
  }
  if (plan.effort == Effort::best && !plan.moves_blocks) {
    return kBestTuning;
  }
  return plan.own_layout && !plan.is_frqi ? kAmplitudeTuning : kNormalTuning;
}

void keep_better(Candidate& current, Candidate& trial) noexcept {
  if (trial.loss <= current.loss) {
    current = std::move(trial);
  }
}

class LayerGrowth {
 public:
  LayerGrowth(Search& search, Candidate& current)
      : search_(search), plan_(search.plan), tuning_(tuning_for(plan_)), current_(current) {}

  Task run() {
    co_await search_.fits.fit(current_, kProductIterations);
    for (layer_ = 1;; ++layer_) {
      const Candidate before = current_;
      const Additions additions = additions_after(plan_.pattern, layer_ - 1);
      // A single CNOT leaves the state alone only at the very start of the circuit.
      const auto& insertions = plan_.gates == GateSet::sparse ? additions.early : additions.late;
      for (const Insertion& insertion : insertions) {
        if (search_.record(current_)) {
          co_return;
        }
        if (!has_room_for(insertion)) {
          co_await make_exact_if_capped();
          co_return;
        }
        report_progress();
        co_await add_block(insertion);
        if (&insertion + 1 == &insertions[insertions.size() / 2] && layer_ > 1 &&
            layer_ <= kShallowLayers + 1) {
          co_await restart(tuning_.midway_restarts);
        }
      }
      const int restarts = tuning_.restarts[std::min(layer_ - 1, kShallowLayers)];
      if (restarts > 0 && current_.loss > kExactLoss) {
        // Adding the layer in one go tends to reach other minima than block by block.
        std::vector<Candidate> starts = with_whole_layer(before, additions);
        co_await restart_from(starts);
        co_await restart(restarts - 1);
      }
      if (layer_ > kShallowLayers && current_.loss > kExactLoss) {
        co_await fit_at_length();
      }
    }
  }

 private:
  bool has_room_for(const Insertion& insertion) const {
    if (!plan_.cheap_openers) {
      return (blocks_ + 1) * most_cnots(plan_.gates) <= plan_.max_cnots;
    }
    Candidate longer = current_;
    insert_block(longer, insertion);
    return search_.cnots_of(longer) <= plan_.max_cnots;
  }

  Task add_block(Insertion insertion) {
    ++blocks_;
    insert_block(current_, insertion, cnots_for(0));
    drop_plain_blocks(current_);
    Candidate trial = current_;
    perturb(trial.blocks[insertion.position], kOffIdentity, search_.random);
    co_await search_.fits.fit(trial, iterations(tuning_.block_iterations));
    keep_better(current_, trial);
  }

  Task restart(int times) {
    for (int i = 0; i < times && current_.loss > kExactLoss; ++i) {
      std::vector<Candidate> starts = perturbed_copies();
      co_await restart_from(starts);
    }
  }

  Task restart_from(std::vector<Candidate>& starts) {
    const std::array rounds{Round{tuning_.starts, iterations(tuning_.start_iterations)},
                            Round{1, iterations(tuning_.best_start_iterations)}};
    co_await search_.fits.fit_best(starts, rounds);
    keep_better(current_, starts.front());
  }

  Task fit_at_length() {
    Candidate trial = current_;
    co_await search_.fits.fit(trial, search_.affordable(tuning_.deep_iterations));
    keep_better(current_, trial);
  }

  Task make_exact_if_capped() {
    for (int i = 0; plan_.capped && i < kRestartsForExact && current_.loss > kNegligibleLoss; ++i) {
      co_await restart(i > 0 && layer_ <= kShallowLayers + 1 ? 1 : 0);
      co_await fit_at_length();
    }
    search_.record(current_);
  }

  // The first layer also starts from the MPS of bond dimension 2.
  std::vector<Candidate> with_whole_layer(const Candidate& before, const Additions& additions) {
    std::vector<Candidate> starts;
    if (layer_ == 1 && plan_.gates != GateSet::sparse) {
      std::vector<double> rest = search_.target;
      starts.push_back({peel_wires(rest, layered_pairs(plan_.pattern, 1))});
    }
    for (std::size_t start = starts.size(); start < tuning_.starts; ++start) {
      Candidate& candidate = starts.emplace_back(before);
      for (const Insertion& insertion : additions.early) {
        insert_block(candidate, insertion, cnots_for(start));
        perturb(candidate.blocks[insertion.position],
                start == 0 ? kOffIdentity : kLayerPerturbation, search_.random);
      }
      drop_plain_blocks(candidate);
    }
    return starts;
  }

  std::vector<Candidate> perturbed_copies() {
    std::vector<Candidate> copies(tuning_.starts, current_);
    for (Candidate& copy : copies) {
      for (OrthogonalBlock& block : copy.blocks) {
        perturb(block, kCircuitPerturbation, search_.random);
      }
    }
    return copies;
  }

  // General blocks are tried with both determinants.
  int cnots_for(std::size_t start) noexcept {
    const bool reflect = start % 2 == 1 && search_.random.below(2) == 0;
    return plan_.gates == GateSet::general && !reflect ? 2 : most_cnots(plan_.gates);
  }

  int iterations(int usual) const noexcept {
    return search_.affordable(layer_ == 1 ? std::min(usual, kFirstLayerIterations) : usual,
                              blocks_);
  }

  void report_progress() {
    const double share = plan_.has_goal ? std::min(1.0, plan_.enough_loss / current_.loss)
                                        : 1.0 * blocks_ * most_cnots(plan_.gates) / plan_.max_cnots;
    search_.progress = share * share * (plan_.moves_blocks ? kGrowthShare : 1);
  }

  Search& search_;
  const Plan& plan_;
  Tuning tuning_;
  Candidate& current_;
  int blocks_ = 0;
  std::size_t layer_ = 0;  // The one in progress, counting from 1.
};

}  // namespace

Task grow_layers(Search& search, Candidate& current) {
  LayerGrowth growth(search, current);
  co_await growth.run();
}

}  // namespace qixel
