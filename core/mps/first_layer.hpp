// Matrix product states of bond dimension 1 and 2, as one layer of blocks.
#pragma once

#include "circuit/orthogonal_block.hpp"

namespace qixel {

/// A product state close to `state`, as blocks with no CNOT. Needs at least two wires.
std::vector<OrthogonalBlock> product_layer(std::vector<double> state);

/// Takes wires off the ends of `state`, one per pair and starting with the last pair. Returns the
/// blocks, in the order of `pairs`, that bring them back from |0> with the least loss; `state`
/// becomes what those blocks must be applied to, with the norm that survived.
///
/// Pairs join neighbouring wires, and each must be at an end of what later pairs leave.
std::vector<OrthogonalBlock> peel_wires(std::vector<double>& state,
                                        std::span<const WirePair> pairs);

/// As `peel_wires` for one pair, but with a block that has no CNOT.
OrthogonalBlock detach_wire(std::vector<double>& state, WirePair pair);

}  // namespace qixel
