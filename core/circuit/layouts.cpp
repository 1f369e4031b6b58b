#include <algorithm>
#include <numeric>

#include <qixel/circuit.hpp>

#include "base/text.hpp"

namespace qixel {

std::vector<Wire> plain_chain(int qubits) {
  std::vector<Wire> chain(qubits);
  std::iota(chain.begin(), chain.end(), Wire{0});
  return chain;
}

std::vector<Wire> folded_chain(int qubits) {
  std::vector<Wire> chain;
  for (const Wire wire : plain_chain(qubits)) {
    chain.insert(wire % 2 == 1 ? chain.begin() : chain.end(), wire);
  }
  return chain;
}

std::vector<int> initial_layout(std::span<const Wire> chain) {
  std::vector<int> places(chain.size());
  for (std::size_t place = 0; place < chain.size(); ++place) {
    places[chain[place]] = static_cast<int>(place);
  }
  return places;
}

std::vector<WirePair> staircase_layer(std::span<const Wire> chain) {
  std::vector<WirePair> pairs;
  for (std::size_t place = 1; place < chain.size(); ++place) {
    pairs.push_back({chain[place - 1], chain[place]});
  }
  return pairs;
}

std::vector<WirePair> centre_sequential_layer(std::span<const Wire> chain,
                                              std::optional<int> origin) {
  std::vector<WirePair> pairs = staircase_layer(chain);
  if (!pairs.empty()) {
    const int bond = origin.value_or(chain.size() / 2 - 1);
    if (bond < 0 || bond >= std::ssize(pairs)) {
      fail("a chain of {} has no bond {}", chain.size(), bond);
    }
    const auto first = pairs.begin() + bond;
    std::reverse(pairs.begin(), first);
    std::rotate(pairs.begin(), first, pairs.end());
  }
  return pairs;
}

Layout so4_layout(std::span<const Wire> chain, std::span<const WirePair> pairs) {
  Layout layout{static_cast<int>(chain.size()), {chain.begin(), chain.end()}, {}};
  for (const Wire wire : plain_chain(layout.qubits)) {
    layout.gates.push_back({GateKind::ry, wire});
  }
  for (const auto& [first, second] : pairs) {
    for (int half = 0; half < 2; ++half) {
      layout.gates.push_back({GateKind::cnot, first, second});
      layout.gates.push_back({GateKind::ry, first});
      layout.gates.push_back({GateKind::ry, second});
    }
  }
  return layout;
}

}  // namespace qixel
