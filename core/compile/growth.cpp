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

// Each block gets a short fit. Most of the effort goes into the end of each layer: into races, or
// in a deep circuit into one long fit.
struct Pace {
  int block_iterations;
  std::array<int, kShallowLayers + 1> races;  ///< After each shallow layer, then after any other.
  std::size_t entrants;
  int heat_iterations;
  int final_iterations;
  int deep_iterations;
};

Pace pace_of(const Plan& plan) noexcept {
  if (plan.effort == Effort::fast) {
    // Towards a fidelity, longer fits cost no time in all, since they save layers.
    return {10, {1, 2, 1, 1, 0}, 1, 110, 70, plan.enough_loss ? 1000 : 200};
  }
  if (plan.effort == Effort::normal || plan.moves_blocks) {
    return {80, {2, 14, 4, 8, 0}, 3, 190, 800, 1500};
  }
  return {300, {6, 16, 10, 10, 6}, 24, 250, 500, 6000};
}

class Growth : public std::enable_shared_from_this<Growth> {
 public:
  Growth(Search& search, Then then)
      : search_(search), plan_(search.plan), pace_(pace_of(plan_)), then_(std::move(then)) {}

  void add_block(Candidate current) {
    search_.record(current);
    const auto most_blocks = static_cast<std::size_t>(plan_.max_cnots / most_cnots(plan_.gates));
    if (added_ == most_blocks || search_.is_enough(current)) {
      return then_(std::move(current));
    }
    report_progress(current, most_blocks);
    if (layer_is_whole()) {
      last_whole_ = current;
      additions_ = additions_after(plan_.shape, layers_++);
      added_to_layer_ = 0;
    }

    // A single CNOT leaves the state alone only at the very start of the circuit.
    const bool sparse = plan_.gates == GateSet::sparse;
    const Insertion insertion = (sparse ? additions_.early : additions_.late)[added_to_layer_++];
    ++added_;
    insert_block(current, insertion, cnots_for(0));
    drop_plain_blocks(current);
    Candidate nudged = current;
    shake(nudged.blocks[insertion.position], kNudge, search_.random);
    race_against(std::move(current), {std::move(nudged)}, {{1, iterations(pace_.block_iterations)}},
                 0);
  }

 private:
  // The exact identity is often a saddle point, so new blocks start a little off it.
  static constexpr double kNudge = 0.02;
  // To reach other minima: for a new layer's blocks, and for all blocks of a fitted circuit.
  static constexpr double kLayerShake = 0.2;
  static constexpr double kCircuitShake = 0.3;

  // The first race also tries the layer added in one go, which tends to reach other minima.
  void rework_layer(Candidate current, int race) {
    std::vector<Candidate> entrants;
    if (race == 0 && layers_ == 1 && plan_.gates != GateSet::sparse) {
      std::vector<double> rest = search_.target;
      entrants.push_back({peel_wires(rest, layered_pairs(plan_.shape, 1))});
    }
    while (entrants.size() < pace_.entrants) {
      entrants.push_back(race == 0 ? with_whole_layer(entrants.size()) : shaken(current));
    }
    race_against(std::move(current), std::move(entrants),
                 {{pace_.entrants, iterations(pace_.heat_iterations)},
                  {1, iterations(pace_.final_iterations)}},
                 race + 1);
  }

  void race_against(Candidate holder, std::vector<Candidate> entrants, std::vector<Heat> heats,
                    int next_race) {
    const auto then = [self = shared_from_this(), holder = std::move(holder),
                       next_race](const Candidate& winner) {
      self->go_on(winner.loss <= holder.loss ? winner : holder, next_race);
    };
    search_.bench.race(std::move(entrants), std::move(heats), then);
  }

  void go_on(Candidate current, int race) {
    const int races = pace_.races[std::min(layers_ - 1, kShallowLayers)];
    const bool at_layer_end = layer_is_whole() && current.loss > kExactLoss;
    if (at_layer_end && race < races) {
      rework_layer(std::move(current), race);
    } else if (at_layer_end && race == races && layers_ > kShallowLayers) {
      race_against(current, {current}, {{1, search_.affordable(pace_.deep_iterations)}}, race + 1);
    } else {
      add_block(std::move(current));
    }
  }

  // General blocks are tried with both determinants.
  int cnots_for(std::size_t entrant) noexcept {
    const bool reflect = entrant % 2 == 1 && search_.random.below(2) == 0;
    return plan_.gates == GateSet::general && !reflect ? 2 : most_cnots(plan_.gates);
  }

  Candidate with_whole_layer(std::size_t entrant) {
    Candidate candidate = last_whole_;
    for (const Insertion& insertion : additions_.early) {
      insert_block(candidate, insertion, cnots_for(entrant));
      shake(candidate.blocks[insertion.position], entrant == 0 ? kNudge : kLayerShake,
            search_.random);
    }
    drop_plain_blocks(candidate);
    return candidate;
  }

  Candidate shaken(Candidate candidate) {
    for (OrthogonalBlock& block : candidate.blocks) {
      shake(block, kCircuitShake, search_.random);
    }
    return candidate;
  }

  bool layer_is_whole() const noexcept { return added_to_layer_ == additions_.early.size(); }

  // The first layer converges quickly.
  int iterations(int usual) const noexcept {
    constexpr int kFirstLayerMost = 25;
    return search_.affordable(layers_ == 1 ? std::min(usual, kFirstLayerMost) : usual, added_);
  }

  void report_progress(const Candidate& current, std::size_t most_blocks) {
    const double share = plan_.enough_loss ? *plan_.enough_loss / current.loss
                                           : static_cast<double>(added_) / most_blocks;
    search_.progress = share * share * (plan_.moves_blocks ? kGrowthShare : 1);
  }

  Search& search_;
  const Plan& plan_;
  Pace pace_;
  Then then_;
  std::size_t added_ = 0;
  std::size_t layers_ = 0;  // Counting the one in progress.
  Additions additions_;
  std::size_t added_to_layer_ = 0;
  Candidate last_whole_;  // Before the layer in progress.
};

}  // namespace

void grow_layers(Search& search, Then then) {
  constexpr int kProductIterations = 12;
  Candidate product{product_layer(search.target)};
  search.record(product);
  search.bench.fit(std::move(product), kProductIterations,
                   [growth = std::make_shared<Growth>(search, std::move(then))](Candidate fitted) {
                     growth->add_block(std::move(fitted));
                   });
}

}  // namespace qixel
