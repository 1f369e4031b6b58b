// A circuit under construction.
#pragma once

#include <cmath>

#include "circuit/rotation.hpp"
#include "circuit/schedule.hpp"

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

inline std::vector<std::size_t> running_order(const Candidate& candidate) {
  std::vector<WirePair> pairs;
  pairs.reserve(candidate.blocks.size());
  for (const Rotation& block : candidate.blocks) {
    pairs.push_back(block.wires);
  }
  return narrow_order(pairs);
}

}  // namespace qixel
