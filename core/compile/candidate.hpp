// A circuit under construction.
#pragma once

#include <algorithm>
#include <cmath>

#include <qixel/compile.hpp>

#include "circuit/orthogonal_block.hpp"

namespace qixel {

/// Wires here are places on the chain. Every wire has at least one block.
struct Candidate {
  std::vector<OrthogonalBlock> blocks;
  /// Half the squared distance to the target, which is 1 - overlap; infinite until measured.
  double loss = INFINITY;
};

/// Single precision can do no better than this.
inline constexpr double kExactLoss = 1e-12;

/// A fit with less loss counts as exact: its fidelity is above kExactFidelity.
inline constexpr double kNegligibleLoss = 0.49 * (1 - kExactFidelity);

inline int cnot_count(const Candidate& candidate) noexcept {
  int count = 0;
  for (const OrthogonalBlock& block : candidate.blocks) {
    count += block.cnots;
  }
  return count;
}

/// In CNOTs.
inline int depth_of(const Candidate& candidate) noexcept {
  std::array<int, kMaxQubits> depths{};
  for (const auto& [wires, cnots, halves] : candidate.blocks) {
    depths[wires.first] = depths[wires.second] =
        std::max(depths[wires.first], depths[wires.second]) + cnots;
  }
  return *std::max_element(depths.begin(), depths.end());
}

inline std::vector<WirePair> pairs_of(std::span<const OrthogonalBlock> blocks) {
  std::vector<WirePair> pairs(blocks.size());
  std::transform(blocks.begin(), blocks.end(), pairs.begin(), std::mem_fn(&OrthogonalBlock::wires));
  return pairs;
}

}  // namespace qixel
