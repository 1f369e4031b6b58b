// The wires that a large picture is searched without.
#pragma once

#include "compile/plan.hpp"

namespace qixel {

/// The outer wires of a large picture carry fine detail, which one block each captures about as
/// well as several. Those blocks go last in time, so that the search can work on a smaller state.
struct OuterWires {
  std::vector<OrthogonalBlock> blocks;
  int left_wires = 0;
  double overlap = 1;  ///< What the whole circuit's overlap is, as a share of the inner one's.
};

/// Takes the outer wires off `target`, and changes the plan to describe what is left.
OuterWires peel_outer_wires(std::vector<double>& target, Plan& plan);

/// The whole circuit, from one for what `peel_outer_wires` left.
Candidate with_outer_wires(Candidate inner, const OuterWires& outer);

}  // namespace qixel
