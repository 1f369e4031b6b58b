// Looks for a deeper minimum with the same layout.
#include <algorithm>

#include "compile/edit.hpp"
#include "compile/search.hpp"

namespace qixel {
namespace {

// In iterations, for the fast, normal and best effort.
constexpr std::array kRestartBudgets{0, 6500, 52000};
// A circuit up to this size gets all of them. A larger one's iterations cost more.
constexpr double kUsualLayers = 4;
// The first layer has few minima.
constexpr double kFirstLayerShare = 0.02;

constexpr int kRestartIterations = 1000;
// No restart counts as shorter than this, so that tiny circuits do not get thousands.
constexpr double kLeastRestartIterations = 150;

// A circuit that has room for any state is worth this many more to make it exact.
constexpr double kBudgetForExact = 12000;

// For the first block, in the first and in the last restart. Later blocks get less and less, which
// finds deeper minima than perturbing all alike.
constexpr double kFirstPerturbation = 0.8;
constexpr double kLastPerturbation = 0.4;

}  // namespace

Task restart_fits(Search& search, Candidate& best) {
  const Plan& plan = search.plan;
  FitRunner& fits = search.fits;
  const double layers = plan.layers(cnot_count(best));
  const bool deep = layers > kMostRestartedLayers;
  const double for_length =
      std::clamp(std::min(layers - 1, std::pow(kUsualLayers / layers, 2)), kFirstLayerShare, 1.0);
  const double share = plan.restart_share;
  const double budget = search.affordable(kRestartBudgets[static_cast<std::size_t>(plan.effort)]);
  const double iterations =
      (deep ? 0 : share * for_length * budget) + (plan.capped ? kBudgetForExact : 0);
  const double progress = search.progress;
  const double cost = fits.iteration_cost(best);
  for (double spent = 0; spent < iterations && best.loss > kNegligibleLoss;) {
    search.progress = progress + share * share * (1 - kGrowthShare) * spent / iterations;
    // A deep circuit that is to be exact only needs its fit to go on.
    const double size =
        deep ? 0 : std::lerp(kFirstPerturbation, kLastPerturbation, spent / iterations);
    Candidate trial = best;
    for (std::size_t i = 0; i < trial.blocks.size(); ++i) {
      perturb(trial.blocks[i], size * (1 - 1.0 * i / trial.blocks.size()), search.random);
    }
    const double start = fits.work();
    co_await fits.fit(trial, kRestartIterations, best.loss);
    spent += std::max((fits.work() - start) / cost, kLeastRestartIterations);
    if (trial.loss < best.loss) {
      best = std::move(trial);
      search.record(best);
    }
  }
}

}  // namespace qixel
