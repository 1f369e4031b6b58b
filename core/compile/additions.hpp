// The ways to get from a circuit of some layers to the one with a layer more.
#pragma once

#include "compile/edit.hpp"
#include "compile/layers.hpp"

namespace qixel {

/// Lists of blocks to insert one after the other. Both lead to the same layout.
struct Additions {
  /// Keeps the old blocks as late in time as it can, which suits adding a layer in one go.
  std::vector<Insertion> early;
  /// Keeps them early, and works outward from the origin, so that each prefix is useful.
  std::vector<Insertion> late;
};

Additions additions_after(const LayerPattern& pattern, std::size_t layers);

}  // namespace qixel
