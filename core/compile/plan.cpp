#include "compile/plan.hpp"

#include <algorithm>

namespace qixel {
namespace {

constexpr int kDefaultDepth = 4;

// Leaves room for the difference between the single-precision search and the double-precision
// fidelity that is reported.
double loss_for(double fidelity) noexcept {
  constexpr double kMargin = 0.999;
  return std::max(kMargin * (1 - std::sqrt(fidelity)), 10 * kExactLoss);
}

}  // namespace

void check(const CompileOptions& options) {
  check_fields(options);
  if (options.depth.has_value() + options.cnots.has_value() + options.fidelity.has_value() > 1) {
    fail("give only one of depth, cnots and fidelity");
  }
  if (options.connectivity == Connectivity::all &&
      (options.layout != LayoutKind::automatic || options.gates != GateSet::so4)) {
    fail("connectivity all needs layout auto and gates so4, since the others keep to a line");
  }
}

Plan make_plan(const LayerPattern& shape, const CompileOptions& options) {
  const int qubits = shape.qubits;
  Plan plan{options.effort, options.gates, options.connectivity, false, 0, {}, shape};
  plan.moves_blocks = options.layout == LayoutKind::automatic && options.gates == GateSet::so4 &&
                      (options.fidelity || options.connectivity == Connectivity::all ||
                       (options.cnots && options.effort == Effort::best));
  if (options.fidelity) {
    plan.enough_loss = loss_for(*options.fidelity);
    // Each CNOT brings two angles, so this is four times what any state should need.
    plan.max_cnots = std::min(kMaxCnots, 2 << qubits);
  } else {
    const int depth = options.depth.value_or(kDefaultDepth);
    plan.max_cnots = options.cnots.value_or(depth * (qubits - 1) * most_cnots(options.gates));
  }
  if (plan.max_cnots > kMaxCnots) {
    fail("this depth would take " + std::to_string(plan.max_cnots) + " CNOTs on " +
         std::to_string(qubits) + " qubits; the limit is " + std::to_string(kMaxCnots));
  }
  return plan;
}

}  // namespace qixel
