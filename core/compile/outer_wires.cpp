#include "compile/outer_wires.hpp"

#include "mps/chain_order.hpp"
#include "mps/first_layer.hpp"

namespace qixel {
namespace {

// The wires that are worth more than one block: one more each time the budget doubles.
int inner_wires(const Plan& plan) noexcept {
  constexpr int kFewestWires = 13;
  constexpr int kCnotsForOneMore = 256;
  int wires = kFewestWires;
  for (int cnots = kCnotsForOneMore; !plan.has_goal && cnots <= plan.max_cnots; cnots *= 2) {
    ++wires;
  }
  return wires;
}

struct Peeled {
  std::vector<double> rest;
  OrthogonalBlock block;
  double overlap = 0;
};

// Unless the layout is shared, a wire gets no CNOT if a block elsewhere would gain more.
Peeled peel_one(const std::vector<double>& state, WirePair pair, double enough_loss) {
  Peeled entangled{state, {}};
  entangled.block = peel_wires(entangled.rest, {&pair, 1}).front();
  entangled.overlap = norm_of(entangled.rest);
  if (enough_loss < 0) {
    return entangled;
  }
  Peeled detached{state, {}};
  detached.block = detach_wire(detached.rest, pair);
  detached.overlap = norm_of(detached.rest);
  constexpr double kLeastShareGained = 1.0 / 32;
  const double gain = entangled.overlap - detached.overlap;
  return std::move(gain < kLeastShareGained * enough_loss ? detached : entangled);
}

}  // namespace

OuterWires peel_outer_wires(std::vector<double>& target, Plan& plan) {
  OuterWires outer;
  if (plan.gates != GateSet::so4 || plan.max_cnots < 2 * (plan.pattern.qubits - 1)) {
    return outer;
  }
  const int wires = inner_wires(plan);
  double& overlap = outer.overlap;
  while (plan.pattern.qubits > wires) {
    const bool left = 2 * plan.pattern.origin > plan.pattern.qubits - 2;
    const auto bond = static_cast<Wire>(left ? 0 : plan.pattern.qubits - 2);
    const WirePair pair{static_cast<Wire>(bond + 1), bond};
    Peeled peeled = peel_one(target, pair, plan.enough_loss);
    if (plan.has_goal && 1 - overlap * peeled.overlap > plan.enough_loss / 2) {
      break;
    }
    overlap *= peeled.overlap;
    target = normalised(std::move(peeled.rest));
    outer.blocks = with_outer_wires(Candidate{std::vector{peeled.block}}, outer).blocks;
    outer.left_wires += left ? 1 : 0;
    plan.pattern.origin -= left ? 1 : 0;
    plan.pattern.qubits -= 1;
    plan.max_cnots -= peeled.block.cnots;
  }
  if (plan.has_goal) {
    plan.enough_loss = 1 - (1 - plan.enough_loss) / overlap;
  }
  return outer;
}

Candidate with_outer_wires(Candidate inner, const OuterWires& outer) {
  for (OrthogonalBlock& block : inner.blocks) {
    block.wires.first += outer.left_wires;
    block.wires.second += outer.left_wires;
  }
  inner.blocks.insert(inner.blocks.end(), outer.blocks.begin(), outer.blocks.end());
  return inner;
}

}  // namespace qixel
