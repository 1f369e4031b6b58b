#include "mps/first_layer.hpp"

#include <algorithm>
#include <cmath>

#include "mps/spectrum.hpp"

namespace qixel {
namespace {

// A block's row or column with its two wires exchanged, if `swap` is set.
int swapped_if(bool swap, int index) noexcept {
  return swap && (index == 1 || index == 2) ? 3 - index : index;
}

// With the outer wire in |0>, the inner wire's two states become the two heaviest eigenvectors.
// The last column meets no amplitude, so its sign is free to make the determinant +1.
OrthogonalBlock rotation_from(std::span<const double> basis, WirePair wires, End end) {
  const auto position = [&](int index) { return swapped_if(wires.first > wires.second, index); };
  Block<double> block{wires};
  for (int k = 0; k < 4; ++k) {
    const int column = swapped_if(end == End::right, k);
    for (int row = 0; row < 4; ++row) {
      block.matrix[4 * position(row) + position(column)] = basis[4 * k + row];
    }
  }
  if (const OrthogonalBlock rotation = to_orthogonal(block); rotation.cnots == 2) {
    return rotation;
  }
  for (int row = 0; row < 4; ++row) {
    block.matrix[4 * row + 3] *= -1;
  }
  return to_orthogonal(block);
}

}  // namespace

std::vector<OrthogonalBlock> product_layer(std::vector<double> state) {
  std::vector<OrthogonalBlock> blocks;
  for (Wire wire = 0; state.size() > 1; ++wire) {
    const std::vector<double> kept = state.size() == 2 ? state : end_basis(state, End::left, 2);
    state = project_end(state, End::left, 2, kept, 1);
    if (wire % 2 == 0) {
      const Wire first = state.size() > 1 ? wire : wire - 1;
      blocks.push_back({{first, static_cast<Wire>(first + 1)}, 0});
    }
    blocks.back().halves[wire - blocks.back().wires.first] = turn(1, std::atan2(kept[1], kept[0]));
  }
  return blocks;
}

std::vector<OrthogonalBlock> peel_wires(std::vector<double>& state,
                                        std::span<const WirePair> pairs) {
  std::vector<OrthogonalBlock> blocks(pairs.size());
  Wire leftmost = 0;
  for (std::size_t i = pairs.size(); i-- > 0;) {
    const End end = std::min(pairs[i].first, pairs[i].second) == leftmost ? End::left : End::right;
    std::vector<double> basis = end_basis(state, end, 4);
    std::vector<double> rest = project_end(state, end, 4, basis, 2);
    if (state.size() == 4 && rest[0] < 0) {  // The last block carries the state's overall sign.
      for (int row = 0; row < 4; ++row) {
        basis[row] *= -1;
      }
      rest[0] *= -1;
    }
    blocks[i] = rotation_from(basis, pairs[i], end);
    state = std::move(rest);
    leftmost += end == End::left ? 1 : 0;
  }
  return blocks;
}

OrthogonalBlock detach_wire(std::vector<double>& state, WirePair pair) {
  const End end = std::min(pair.first, pair.second) == 0 ? End::left : End::right;
  const std::vector<double> kept = end_basis(state, end, 2);
  state = project_end(state, end, 2, kept, 1);
  OrthogonalBlock block{pair, 0};
  const bool first_is_outer = (pair.first < pair.second) == (end == End::left);
  block.halves[first_is_outer ? 0 : 1] = turn(1, std::atan2(kept[1], kept[0]));
  return block;
}

}  // namespace qixel
