#include "compile/plan.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace qixel {
namespace {

constexpr int kDefaultDepth = 4;

// Leaves room for the difference between the single-precision search and the double-precision
// fidelity that is reported.
double loss_for(double fidelity) noexcept {
  constexpr double kMargin = 0.999;
  return std::max(kMargin * (1 - std::sqrt(fidelity)), kNegligibleLoss);
}

// The CNOTs with which whole layers fit any state. Each brings two angles for the 2^n values, and
// the fit needs some to spare.
int cnots_for_any_state(int qubits) noexcept {
  constexpr std::array kCnots{0, 0, 1, 3, 9, 21, 41, 79, 153, 301, 601, 1201, 2401};
  return qubits < std::ssize(kCnots) ? kCnots[qubits] : kMaxCnots;
}

}  // namespace

void check(const CompileOptions& options) {
  check_fields(options);
  const int goals = options.fidelity.has_value() + options.psnr.has_value();
  if (options.depth.has_value() + options.cnots.has_value() + goals > 1) {
    fail("give only one of depth, cnots, fidelity and psnr");
  }
  if (options.connectivity == Connectivity::all &&
      (options.layout != LayoutKind::automatic || options.gates != GateSet::so4)) {
    fail("connectivity all needs layout auto and gates so4, since the others keep to a line");
  }
  if (options.shared_layout.value_or(false) &&
      (goals > 0 || options.connectivity == Connectivity::all ||
       options.gates == GateSet::general)) {
    fail("a shared layout rules out fidelity, psnr, connectivity all and gates general");
  }
}

Plan make_plan(const LayerPattern& pattern, const std::optional<Encoding>& encoding,
               const CompileOptions& options) {
  const int qubits = pattern.qubits;
  const bool shared = options.shared_layout.value_or(false);
  Plan plan{options.effort, options.gates, options.connectivity, pattern};
  plan.is_frqi = encoding && encoding->kind == EncodingKind::frqi;
  plan.has_goal = options.fidelity || options.psnr;
  plan.own_layout = options.layout == LayoutKind::automatic && options.gates == GateSet::so4;
  plan.moves_blocks =
      plan.own_layout && !options.shared_layout.value_or(!needs_own_layouts(options));
  plan.enough_loss = shared ? -1 : loss_for(options.fidelity.value_or(1));
  if (plan.has_goal) {
    // Each CNOT brings two angles, so this is four times what any state should need.
    plan.max_cnots = std::min(kMaxCnots, 2 << qubits);
  } else {
    const int depth = options.depth.value_or(kDefaultDepth);
    plan.max_cnots = options.cnots.value_or(depth * (qubits - 1) * most_cnots(options.gates));
  }
  if (plan.max_cnots > kMaxCnots) {
    fail("this depth would take {} CNOTs on {} qubits; the limit is {}", plan.max_cnots, qubits,
         kMaxCnots);
  }
  plan.capped = plan.own_layout && !plan.has_goal && plan.max_cnots >= cnots_for_any_state(qubits);
  plan.max_cnots = plan.capped ? cnots_for_any_state(qubits) : plan.max_cnots;
  // Part of a layer starts in the middle, but a vector may need its few CNOTs anywhere.
  if (plan.own_layout && !shared && !encoding && !plan.capped && plan.layers(plan.max_cnots) < 2) {
    plan.moves_blocks = true;
  }
  // FRQI's shared layouts keep two CNOTs in a first layer's blocks, as the published ones do.
  plan.cheap_openers = plan.moves_blocks || plan.capped || (plan.own_layout && !plan.is_frqi);
  // Single CNOTs gain nothing in colour, or as a small part of the circuit.
  plan.may_start_with_singles = plan.own_layout && !plan.has_goal && !plan.capped &&
                                !(plan.is_frqi && encoding->channels > 1) &&
                                plan.layers(plan.max_cnots) <= kMostRestartedLayers;
  plan.keeps_depth = encoding && !plan.has_goal && options.connectivity == Connectivity::line;
  plan.restart_share = plan.moves_blocks || (plan.own_layout && !plan.is_frqi) ? 0.5 : 1;
  return plan;
}

bool needs_own_layouts(const CompileOptions& options) noexcept {
  return options.fidelity || options.psnr || options.connectivity == Connectivity::all ||
         options.gates == GateSet::general ||
         (options.cnots && options.effort == Effort::best &&
          options.layout == LayoutKind::automatic && options.gates == GateSet::so4);
}

}  // namespace qixel
