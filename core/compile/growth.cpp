// Grows a circuit whose layout is the same for every target.
//
// New blocks start as the identity, so each stage begins where the last one ended.
#include <algorithm>
#include <utility>

#include "compile/search.hpp"
#include "mps/first_layer.hpp"

namespace qixel {
namespace {

// Past this many layers, what holds a circuit back is slow convergence and not local minima. It
// is then fitted only when it has grown by a factor, so that the last fits take most of the time.
constexpr double kShallowLayers = 5;
constexpr double kDeepGrowth = 1.5;
// Its fits get this many times the usual iterations, if the state is small.
constexpr int kSmallStateWires = 11;
constexpr int kSmallStateFactor = 2;

// The exact identity is often a saddle point, so new blocks start a little off it.
constexpr double kOffIdentity = 0.02;
// To reach other minima.
constexpr double kStretchPerturbation = 0.2;

struct Tuning {
  int first_layer;  ///< Iterations, as are the next four.
  int per_block;
  int per_stretch;
  int per_deep_fit;
  int last_fit;
  int stretch_starts;
};

constexpr std::array kTunings{Tuning{.first_layer = 10,
                                     .per_block = 3,
                                     .per_stretch = 25,
                                     .per_deep_fit = 420,
                                     .last_fit = 280,
                                     .stretch_starts = 1},
                              Tuning{.first_layer = 25,
                                     .per_block = 20,
                                     .per_stretch = 600,
                                     .per_deep_fit = 2800,
                                     .last_fit = 600,
                                     .stretch_starts = 4},
                              Tuning{.first_layer = 25,
                                     .per_block = 40,
                                     .per_stretch = 1000,
                                     .per_deep_fit = 11000,
                                     .last_fit = 1000,
                                     .stretch_starts = 16}};

int length_of(std::span<const Insertion> insertions) noexcept {
  int cnots = 0;
  for (const Insertion& insertion : insertions) {
    cnots += insertion.cnots;
  }
  return cnots;
}

// Blocks that meet a wire in |0> waste some of their angles. So at least two layers of single CNOTs
// go at the start, if they fit beside the first layer. Only in FRQI do the end wires matter so
// little that the second may skip them.
int least_singles(const Plan& plan) noexcept {
  const int bonds = plan.pattern.qubits - 1;
  const int singles = 2 * bonds - (plan.is_frqi ? 2 : 0);
  return plan.may_start_with_singles && plan.max_cnots >= 2 * bonds + singles ? singles : 0;
}

class LayerGrowth {
 public:
  LayerGrowth(Search& search, Candidate& current)
      : search_(search),
        plan_(search.plan),
        tuning_(kTunings[static_cast<std::size_t>(plan_.effort)]),
        current_(current) {}

  Task run() {
    co_await search_.fits.fit(current_, kProductIterations);
    for (std::size_t index = 0; !is_fitted() || !search_.record(current_); ++index) {
      const Stretch stretch = next_stretch(index);
      const Candidate before = current_;
      const std::vector<Insertion> whole = insertions_of(stretch);
      const bool shallow = plan_.layers(length_) < kShallowLayers;
      if (!shallow && has_room_for(whole)) {
        current_ = extended(before, whole, 0);
        blocks_ += whole.size();
        length_ += length_of(whole);
        if (length_ >= next_deep_fit()) {
          co_await fit_at_length();
        }
        continue;
      }
      // Part of a stretch gains most at the end, but a single CNOT can join only at the start.
      Stretch by_block = stretch;
      by_block.side = plan_.gates == GateSet::sparse ? Side::start : Side::end;
      for (const Insertion& insertion : insertions_of(by_block)) {
        if (is_fitted() && search_.record(current_)) {
          co_return;
        }
        if (!has_room_for({&insertion, 1})) {
          co_await fit_at_length();
          search_.record(current_);
          co_return;
        }
        co_await add_block(insertion, shallow);
      }
      co_await fit_stretch(before, whole, index == 0);
    }
  }

 private:
  bool is_fitted() const noexcept { return fitted_length_ == length_; }

  std::vector<Insertion> insertions_of(Stretch stretch) const {
    return insertions_for(plan_.pattern, stretch, blocks_, most_cnots(plan_.gates));
  }

  Stretch next_stretch(std::size_t index) {
    const Stretch planned = stretch_at(plan_.pattern, index);
    const int left = plan_.max_cnots - length_ - length_of(insertions_of(planned));
    adds_singles_ = adds_singles_ || (least_singles_ > 0 && left < least_singles_);
    return adds_singles_ ? Stretch{.single = true} : planned;
  }

  bool has_room_for(std::span<const Insertion> insertions) const {
    if (!plan_.cheap_openers) {
      return length_ + length_of(insertions) <= plan_.max_cnots;
    }
    Candidate longer = current_;
    for (const Insertion& insertion : insertions) {
      insert_block(longer, insertion);
    }
    return search_.cnots_of(longer) <= plan_.max_cnots;
  }

  // Later starts lie further off the identity, and give general blocks either determinant.
  Candidate extended(Candidate candidate, std::span<const Insertion> insertions, int start) {
    for (Insertion insertion : insertions) {
      const bool reflect =
          start % 2 == 1 && insertion.position == 0 && search_.random.below(2) == 0;
      insertion.cnots = plan_.gates == GateSet::general && !reflect ? 2 : insertion.cnots;
      insert_block(candidate, insertion);
      perturb(candidate.blocks[insertion.position],
              start == 0 ? kOffIdentity : kStretchPerturbation, search_.random);
    }
    drop_plain_blocks(candidate);
    return candidate;
  }

  Task add_block(Insertion insertion, bool fit) {
    Candidate trial = extended(current_, {&insertion, 1}, 0);
    ++blocks_;
    length_ += std::exchange(insertion.cnots, trial.blocks[insertion.position].cnots);
    insert_block(current_, insertion);
    drop_plain_blocks(current_);
    if (fit) {
      const bool first_layer = std::cmp_less(blocks_, plan_.pattern.qubits);
      co_await search_.fits.fit(trial, first_layer ? tuning_.first_layer : tuning_.per_block);
      note_fit();
    }
    if (!fit || trial.loss <= current_.loss) {
      current_ = std::move(trial);
    }
  }

  // Adding the stretch in one go tends to reach other minima than block by block. For the first
  // layer, the other start is the MPS of bond dimension 2.
  Task fit_stretch(const Candidate& before, std::span<const Insertion> whole, bool first_layer) {
    // Towards a goal, any fit may be the last.
    const int usual = plan_.has_goal ? tuning_.last_fit : tuning_.per_stretch;
    const int iterations = first_layer ? tuning_.first_layer : search_.affordable(usual);
    // Single CNOTs make for more layers to fit.
    const double share = plan_.restart_share / (least_singles_ > 0 ? 2 : 1);
    for (int start = 0; start < share * tuning_.stretch_starts; ++start) {
      Candidate trial = extended(before, whole, start);
      if (first_layer && start == 0 && plan_.gates != GateSet::sparse) {
        std::vector<double> rest = search_.target;
        trial = {peel_wires(rest, outward_layer(plan_.pattern.qubits, plan_.pattern.origin))};
      }
      const bool must_replace = pairs_of(trial.blocks) != pairs_of(current_.blocks);
      co_await search_.fits.fit(trial, iterations, must_replace ? INFINITY : current_.loss);
      if (must_replace || trial.loss <= current_.loss) {
        current_ = std::move(trial);
      }
    }
    gain_per_cnot_ = (before.loss - current_.loss) / length_of(whole);
    note_fit();
  }

  // The length at which to fit next. Towards a goal, the straight line through the last two fits
  // says how far to go; the loss flattens, so that seldom overshoots. Towards a budget, the sizes
  // count back from it.
  double next_deep_fit() const noexcept {
    if (plan_.has_goal) {
      const double most = (kDeepGrowth - 1) * fitted_length_;
      const double needed = (current_.loss - plan_.enough_loss) / gain_per_cnot_;
      return fitted_length_ + (gain_per_cnot_ > 0 ? std::min(most, needed) : most);
    }
    const double stages = std::log(1.0 * plan_.max_cnots / fitted_length_) / std::log(kDeepGrowth);
    const double earlier = std::round(stages) - 1;
    return earlier < 1 ? INFINITY : plan_.max_cnots / std::pow(kDeepGrowth, earlier);
  }

  Task fit_at_length() {
    const double earlier_loss = current_.loss;
    const int added = length_ - fitted_length_;
    const int factor = plan_.pattern.qubits <= kSmallStateWires ? kSmallStateFactor : 1;
    const int iterations = added > 0 ? factor * tuning_.per_deep_fit : tuning_.last_fit;
    search_.progress_after_fit = progress();
    co_await search_.fits.fit(current_, search_.affordable(iterations));
    search_.progress_after_fit = 0;
    gain_per_cnot_ = (earlier_loss - current_.loss) / std::max(added, 1);
    note_fit();
  }

  void note_fit() noexcept {
    fitted_length_ = length_;
    search_.progress = progress();
  }

  double progress() const noexcept {
    if (plan_.has_goal) {
      return kGrowthShare * std::pow(std::min(1.0, plan_.enough_loss / current_.loss), 2);
    }
    const bool only_grows =
        !plan_.moves_blocks && plan_.layers(plan_.max_cnots) > kMostRestartedLayers;
    return std::min(1.0, 1.0 * length_ / std::max(1, plan_.max_cnots)) *
           (only_grows ? 1 : kGrowthShare);
  }

  Search& search_;
  const Plan& plan_;
  Tuning tuning_;
  Candidate& current_;
  int least_singles_ = least_singles(plan_);
  std::size_t blocks_ = 0;
  int length_ = 0;  // In CNOTs, with each block at its most.
  int fitted_length_ = 0;
  bool adds_singles_ = false;
  double gain_per_cnot_ = 0;
};

}  // namespace

Task grow_layers(Search& search, Candidate& current) {
  LayerGrowth growth(search, current);
  co_await growth.run();
}

}  // namespace qixel
