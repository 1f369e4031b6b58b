#include <algorithm>
#include <cmath>

#include <qixel/mps.hpp>

#include "base/text.hpp"
#include "mps/chain_order.hpp"
#include "mps/entropies.hpp"
#include "mps/spectrum.hpp"

namespace qixel {
namespace {

std::vector<double> along(std::span<const double> state, std::span<const Wire> chain) {
  check_chain(chain, checked_qubit_count(state));
  return normalised(in_chain_order(state, chain));
}

double entropy_of(std::span<const double> weights) {
  double entropy = 0;
  for (const double weight : weights) {
    entropy -= weight > 0 ? weight * std::log2(weight) : 0;
  }
  return std::max(0.0, entropy);
}

}  // namespace

// Each bond is seen from its nearer end. Only the two innermost need a pass over the state.
Task measure_entropies(std::span<const double> state, std::span<const Wire> chain,
                       std::vector<double>& entropies, double& fraction) {
  const std::vector<double> ordered = along(state, chain);
  entropies.resize(chain.size() - 1);
  std::vector<double> density;
  std::vector<double> weights;
  for (int side = 0; side < 2; ++side) {
    const End end = side == 0 ? End::left : End::right;
    const std::size_t most_wires = (chain.size() - side) / 2;
    co_await find_end_density(ordered, end, std::size_t{1} << most_wires, density);
    for (std::size_t wires = most_wires; wires > 0; --wires) {
      fraction = (side + 1 - std::exp2(1.0 * wires - most_wires - 1)) / 2;
      co_await find_weights(density, weights);
      entropies[side == 0 ? wires - 1 : entropies.size() - wires] = entropy_of(weights);
      density = without_inner_wire(density, end);
    }
  }
}

std::vector<double> bond_entropies(std::span<const double> state, std::span<const Wire> chain) {
  std::vector<double> entropies;
  double fraction = 0;
  for (Task task = measure_entropies(state, chain, entropies, fraction); task.resume();) {
  }
  return entropies;
}

std::vector<double> truncate_bonds(std::span<const double> state, std::span<const Wire> chain,
                                   int bond_dimension) {
  if (bond_dimension < 1) {
    fail("the bond dimension must be at least 1, not {}", bond_dimension);
  }
  struct Site {
    std::size_t dimension;
    std::vector<double> vectors;
  };
  const auto limit = static_cast<std::size_t>(bond_dimension);
  std::vector<Site> sites;
  std::vector<double> rest = along(state, chain);
  // Bonds near the right end cannot exceed the limit, so the sweep stops short of them.
  for (std::size_t dimension = 2; rest.size() / dimension > limit; dimension *= 2) {
    if (dimension > limit) {
      sites.push_back({dimension, end_basis(rest, End::left, dimension)});
      rest = project_end(rest, End::left, dimension, sites.back().vectors, limit);
      dimension = limit;
    }
  }
  for (auto site = sites.rbegin(); site != sites.rend(); ++site) {
    rest = expand_left(rest, site->dimension, site->vectors, limit);
  }
  return normalised(in_chain_order<double>(rest, places_of(chain)));
}

}  // namespace qixel
