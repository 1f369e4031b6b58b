// A circuit under construction.
#pragma once

#include <cmath>

#include "circuit/rotation.hpp"

namespace qixel {

/// Wires here are places on the chain. Every wire has at least one block.
struct Candidate {
  std::vector<Rotation> blocks;
  /// Half the squared distance to the target, which is 1 - overlap; infinite until measured.
  double loss = INFINITY;
};

/// Single precision can do no better than this.
inline constexpr double kExactLoss = 1e-12;

inline int cnot_count(const Candidate& candidate) noexcept {
  int count = 0;
  for (const Rotation& block : candidate.blocks) {
    count += block.cnots;
  }
  return count;
}

}  // namespace qixel
