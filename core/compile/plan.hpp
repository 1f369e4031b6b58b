// What the options and the kind of target mean for the search.
#pragma once

#include <qixel/compile.hpp>

#include "compile/candidate.hpp"
#include "compile/layers.hpp"

namespace qixel {

struct Plan {
  Effort effort = Effort::normal;
  GateSet gates = GateSet::so4;
  Connectivity connectivity = Connectivity::line;
  /// Whether blocks may be moved to suit this target, after the layers are grown.
  bool moves_blocks = false;
  int max_cnots = 0;
  /// With a fidelity to reach, the loss that is enough.
  std::optional<double> enough_loss;

  LayerPattern shape;
};

/// Per block.
constexpr int most_cnots(GateSet gates) noexcept {
  return gates == GateSet::sparse ? 1 : gates == GateSet::so4 ? 2 : 3;
}

Plan make_plan(const LayerPattern& shape, const CompileOptions& options);

}  // namespace qixel
