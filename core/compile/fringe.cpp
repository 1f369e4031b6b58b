#include "compile/fringe.hpp"

#include "mps/chain_order.hpp"
#include "mps/first_layer.hpp"

namespace qixel {
namespace {

// The wires that are worth more than one block: one more each time the budget doubles.
int core_wires(const Plan& plan) noexcept {
  constexpr int kFewestWires = 13;
  constexpr int kCnotsForOneMore = 256;
  int wires = kFewestWires;
  for (int cnots = kCnotsForOneMore; !plan.enough_loss && cnots <= plan.max_cnots; cnots *= 2) {
    ++wires;
  }
  return wires;
}

struct Peeled {
  std::vector<double> rest;
  OrthogonalBlock block;
  double overlap = 0;
};

// Towards a fidelity goal, a wire gets no CNOT if a block elsewhere would gain more.
Peeled peel_one(const std::vector<double>& state, WirePair pair,
                std::optional<double> enough_loss) {
  Peeled entangled{state, {}};
  entangled.block = peel_wires(entangled.rest, {&pair, 1}).front();
  entangled.overlap = norm_of(entangled.rest);
  if (!enough_loss) {
    return entangled;
  }
  Peeled detached{state, {}};
  detached.block = detach_wire(detached.rest, pair);
  detached.overlap = norm_of(detached.rest);
  constexpr double kLeastShareGained = 1.0 / 32;
  const double gain = entangled.overlap - detached.overlap;
  return std::move(gain < kLeastShareGained * *enough_loss ? detached : entangled);
}

}  // namespace

Fringe peel_fringe(std::vector<double>& target, Plan& plan) {
  Fringe fringe;
  if (plan.gates != GateSet::so4 || plan.max_cnots < 2 * (plan.shape.qubits - 1)) {
    return fringe;
  }
  const int wires = core_wires(plan);
  double overlap = 1;
  while (plan.shape.qubits > wires) {
    const bool left = 2 * plan.shape.origin > plan.shape.qubits - 2;
    const auto bond = static_cast<Wire>(left ? 0 : plan.shape.qubits - 2);
    const WirePair pair{static_cast<Wire>(bond + 1), bond};
    Peeled peeled = peel_one(target, pair, plan.enough_loss);
    if (plan.enough_loss && 1 - overlap * peeled.overlap > *plan.enough_loss / 2) {
      break;
    }
    overlap *= peeled.overlap;
    target = normalised(std::move(peeled.rest));
    fringe.blocks = with_fringe(Candidate{std::vector{peeled.block}}, fringe).blocks;
    fringe.left_wires += left ? 1 : 0;
    plan.shape.origin -= left ? 1 : 0;
    plan.shape.qubits -= 1;
    plan.max_cnots -= peeled.block.cnots;
  }
  if (plan.enough_loss) {
    plan.enough_loss = 1 - (1 - *plan.enough_loss) / overlap;
  }
  return fringe;
}

Candidate with_fringe(Candidate core, const Fringe& fringe) {
  for (OrthogonalBlock& block : core.blocks) {
    block.wires.first += fringe.left_wires;
    block.wires.second += fringe.left_wires;
  }
  core.blocks.insert(core.blocks.end(), fringe.blocks.begin(), fringe.blocks.end());
  return core;
}

}  // namespace qixel
