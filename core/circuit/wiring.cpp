#include "circuit/wiring.hpp"

#include <algorithm>
#include <bit>

namespace qixel {

void renumber(std::span<Operation> operations, std::span<const Wire> places) noexcept {
  for (Operation& operation : operations) {
    operation.wire = places[operation.wire];
    operation.target = operation.kind == OperationKind::cnot ? places[operation.target] : 0;
  }
}

std::optional<Program> in_measured_order(const Program& program) {
  constexpr Wire kUnplaced = kMaxQubits;
  std::vector<Wire> places(program.qubits, kUnplaced);
  Wire placed = 0;
  const auto place = [&](Wire wire) {
    places[wire] = places[wire] == kUnplaced ? placed++ : places[wire];
  };
  std::for_each(program.measured.begin(), program.measured.end(), place);
  if (placed == 0 || placed != program.measured.size()) {
    return std::nullopt;
  }
  Program ordered{0, {}, program.operations, program.phase, plain_chain(placed), program.notes};
  for (const Operation& operation : program.operations) {
    place(operation.wire);
    place(operation.kind == OperationKind::cnot ? operation.target : operation.wire);
  }
  ordered.qubits = placed;
  renumber(ordered.operations, places);
  for (const Wire wire : program.chain) {
    if (places[wire] != kUnplaced) {
      ordered.chain.push_back(places[wire]);
    }
  }
  return ordered;
}

std::size_t distant_cnots(const Program& program) {
  const std::vector<int> places = initial_layout(program.chain);
  return std::count_if(program.operations.begin(), program.operations.end(),
                       [&](const Operation& gate) {
                         return gate.kind == OperationKind::cnot &&
                                std::abs(places[gate.wire] - places[gate.target]) > 1;
                       });
}

std::optional<std::vector<Wire>> fitting_chain(const Program& program) {
  if (distant_cnots(program) == 0) {
    return program.chain;
  }
  std::array<std::uint32_t, kMaxQubits> neighbours{};
  for (const Operation& gate : program.operations) {
    if (gate.kind == OperationKind::cnot) {
      neighbours[gate.wire] |= 1U << gate.target;
      neighbours[gate.target] |= 1U << gate.wire;
    }
  }
  // Walks each path from one of its ends. A fork stops the walk, and a ring has no end.
  std::vector<Wire> chain;
  std::uint32_t visited = 0;
  for (int end = 0; end < program.qubits; ++end) {
    std::uint32_t next = std::popcount(neighbours[end]) < 2 ? (1U << end) & ~visited : 0;
    for (; next != 0; next = neighbours[chain.back()] & ~visited) {
      chain.push_back(static_cast<Wire>(std::countr_zero(next)));
      visited |= next;
      if (std::popcount(neighbours[chain.back()]) > 2) {
        return std::nullopt;
      }
    }
  }
  return std::ssize(chain) == program.qubits ? std::optional(chain) : std::nullopt;
}

}  // namespace qixel
