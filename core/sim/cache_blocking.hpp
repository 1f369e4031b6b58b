// Blocks applied to a state that is larger than the cache.
#pragma once

#include "circuit/matrices.hpp"

namespace qixel {

/// Gives the result of `apply_blocks`, but passes over the state once for many blocks.
void apply_in_tiles(std::vector<Block<Complex>> blocks, std::span<double> state);

}  // namespace qixel
