// The wires that a large picture is searched without.
#pragma once

#include "compile/plan.hpp"

namespace qixel {

/// The outer wires of a large picture carry fine detail, which one block each captures about as
/// well as several. Those blocks go last in time, so that the search can work on a smaller state.
struct Fringe {
  std::vector<OrthogonalBlock> blocks;
  int left_wires = 0;
};

/// Takes the fringe off `target`, and changes the plan to describe what is left.
Fringe peel_fringe(std::vector<double>& target, Plan& plan);

/// The whole circuit, from one for what `peel_fringe` left.
Candidate with_fringe(Candidate core, const Fringe& fringe);

}  // namespace qixel
