// A tile is the amplitudes that differ only in some of the wires: a small state of its own, on
// which all blocks among those wires can run while it stays in the cache. Sets of wires are masks
// of their bits in an amplitude's index.
#include "sim/cache_blocking.hpp"

#include <algorithm>
#include <bit>

#include <qixel/sim.hpp>

namespace qixel {
namespace {

constexpr int kTileQubits = 14;  // 256 KiB.
constexpr std::size_t kTileSize = std::size_t{1} << kTileQubits;
constexpr std::size_t kRun = 32;  // Every tile has the last wires, so it is copied in such runs.
constexpr std::size_t kCachedSize = 8 * kTileSize;

struct Pass {
  std::size_t wires = kRun - 1;
  std::vector<Block<Complex>> blocks;  // On the tile's own wires.
};

// Takes the blocks that fit one tile and need not wait for any that does not.
Pass take_pass(std::vector<Block<Complex>>& blocks, std::size_t size) {
  Pass pass;
  std::vector<Block<Complex>> later;
  std::size_t held_up = 0;
  for (const Block<Complex>& block : blocks) {
    const std::size_t own = size >> (block.wires.first + 1) | size >> (block.wires.second + 1);
    const bool fits = (own & held_up) == 0 && std::popcount(pass.wires | own) <= kTileQubits;
    (fits ? pass.wires : held_up) |= own;
    (fits ? pass.blocks : later).push_back(block);
  }
  blocks = std::move(later);
  while (std::popcount(pass.wires) < kTileQubits) {
    pass.wires |= pass.wires + 1;
  }
  const auto in_tile = [&](Wire wire) {
    return static_cast<Wire>(std::popcount(pass.wires / (size >> wire)));
  };
  for (Block<Complex>& block : pass.blocks) {
    block.wires = {in_tile(block.wires.first), in_tile(block.wires.second)};
  }
  return pass;
}

// Calls `visit` with each index that has bits only in `mask`, in increasing order.
template <class Visit>
void for_each_within(std::size_t mask, Visit visit) {
  std::size_t index = 0;
  do {
    visit(index);
    index = (index - mask) & mask;
  } while (index != 0);
}

}  // namespace

void apply_in_tiles(std::vector<Block<Complex>> blocks, std::span<double> state) {
  const std::size_t size = state.size() / 2;
  if (size <= kCachedSize) {
    return apply_blocks<Complex>(blocks, state);
  }
  AlignedVector<double> tile(2 * kTileSize);
  while (!blocks.empty()) {
    const Pass pass = take_pass(blocks, size);
    const std::size_t runs = size | (pass.wires & ~(kRun - 1));  // Real parts, then imaginary.
    for_each_within((size - 1) & ~pass.wires, [&](std::size_t corner) {
      double* next = tile.data();
      for_each_within(
          runs, [&](std::size_t run) { next = std::copy_n(&state[corner + run], kRun, next); });
      apply_blocks<Complex>(pass.blocks, tile);
      next = tile.data();
      for_each_within(runs, [&](std::size_t run) {
        std::copy_n(std::exchange(next, next + kRun), kRun, &state[corner + run]);
      });
    });
  }
}

}  // namespace qixel
