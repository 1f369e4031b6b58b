// What the options and the kind of target mean for the search.
#pragma once

#include "compile/candidate.hpp"
#include "compile/layers.hpp"

namespace qixel {

/// The minima of a deeper circuit differ little, so it gets no restarts.
inline constexpr double kMostRestartedLayers = 8;

/// Per block.
constexpr int most_cnots(GateSet gates) noexcept {
  return gates == GateSet::sparse ? 1 : gates == GateSet::so4 ? 2 : 3;
}

struct Plan {
  Effort effort = Effort::normal;
  GateSet gates = GateSet::so4;
  Connectivity connectivity = Connectivity::line;
  LayerPattern pattern;
  /// Whether the layout is ours to choose: no published one, and the gate set so4.
  bool own_layout = false;
  /// Whether blocks are moved to suit this target, after the layers are grown.
  bool moves_blocks = false;
  /// Whether those moves must leave the two-qubit depth about as it is.
  bool keeps_depth = false;
  /// The share of the usual restarts that the search takes.
  double restart_share = 1;
  /// Whether a block that starts from |00> is written with one CNOT.
  bool cheap_openers = false;
  /// Whether the last of the budget may go to layers of single CNOTs, at the circuit's start.
  bool may_start_with_singles = false;
  /// Whether the state is FRQI's or MCRQI's, and so close to a product.
  bool is_frqi = false;

  int max_cnots = 0;
  /// Whether the budget was cut to what fits any state exactly.
  bool capped = false;
  /// Whether there is a fidelity or PSNR to reach.
  bool has_goal = false;
  /// The loss at which the search stops adding blocks. Negative for a shared layout.
  double enough_loss = -1;

  /// How many whole layers so many CNOTs make.
  double layers(int cnots) const noexcept {
    return 1.0 * cnots / (most_cnots(gates) * (pattern.qubits - 1));
  }
};

/// Whether, unless `shared_layout` says otherwise, the layout depends on the target.
bool needs_own_layouts(const CompileOptions& options) noexcept;

Plan make_plan(const LayerPattern& pattern, const std::optional<Encoding>& encoding,
               const CompileOptions& options);

}  // namespace qixel
