// A list of one-qubit gates and CNOTs, grouped into as few two-qubit blocks as its order allows.
#pragma once

#include <algorithm>
#include <numeric>

#include <qixel/circuit.hpp>

namespace qixel {

/// Lists the blocks in `pairs`, and returns the block of each gate. A gate joins the latest block
/// on its wires if they share one; rotations before a wire's first block wait for it.
template <class AnyGate>
std::vector<std::uint32_t> assign_blocks(int qubits, std::span<const AnyGate> gates,
                                         std::vector<WirePair>& pairs) {
  constexpr std::uint32_t kNone = -1;
  std::array<std::uint32_t, kMaxQubits> latest{};
  latest.fill(kNone);
  std::array<std::uint32_t, kMaxQubits> earliest = latest;
  const auto open = [&](Wire first, Wire second) {
    for (const Wire wire : {first, second}) {
      latest[wire] = static_cast<std::uint32_t>(pairs.size());
      earliest[wire] = std::min(earliest[wire], latest[wire]);
    }
    pairs.push_back({first, second});
  };
  std::vector<std::uint32_t> block_of(gates.size());
  pairs.reserve(gates.size() / 4);
  std::size_t last_waiting = 0;
  for (std::size_t i = 0; i < gates.size(); ++i) {
    const AnyGate& gate = gates[i];
    if (gate.kind == decltype(gate.kind)::cnot &&
        (latest[gate.wire] == kNone || latest[gate.wire] != latest[gate.target])) {
      open(gate.wire, gate.target);
    }
    block_of[i] = latest[gate.wire];
    last_waiting = block_of[i] == kNone ? i + 1 : last_waiting;
  }
  for (std::size_t i = 0; i < last_waiting; ++i) {
    const Wire wire = gates[i].wire;
    if (earliest[wire] == kNone) {
      open(wire, (wire + 1) % qubits);  // No CNOT touches it, so it borrows its neighbour.
    }
    block_of[i] = block_of[i] == kNone ? earliest[wire] : block_of[i];
  }
  return block_of;
}

/// Sorts gates on at least two qubits by block, calling `put(gate, its block's wires, its new
/// position)` for each in the old order. Returns where each block starts, and then the end.
template <class AnyGate, class Put>
std::vector<std::uint32_t> group_gates(int qubits, std::span<const AnyGate> gates,
                                       std::vector<WirePair>& pairs, Put put) {
  const std::vector<std::uint32_t> block_of = assign_blocks(qubits, gates, pairs);
  // As a block fills, its entry moves from its start to its end, which is the next one's start.
  std::vector<std::uint32_t> first(pairs.size() + 2);
  for (const std::uint32_t block : block_of) {
    ++first[block + 2];
  }
  std::partial_sum(first.begin(), first.end(), first.begin());
  for (std::size_t i = 0; i < gates.size(); ++i) {
    put(gates[i], pairs[block_of[i]], first[block_of[i] + 1]++);
  }
  first.pop_back();
  return first;
}

}  // namespace qixel
