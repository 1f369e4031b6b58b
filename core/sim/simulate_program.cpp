// Fuses a program's operations into two-qubit blocks, and applies those.
#include <qixel/sim.hpp>

#include "base/aligned_result.hpp"
#include "circuit/grouping.hpp"
#include "sim/cache_blocking.hpp"
#include "sim/from_zero.hpp"
#include "sim/schedule.hpp"

namespace qixel {
namespace {

struct Fused {
  Fused(int qubits, std::span<const Operation> operations) : sorted(operations.size()) {
    first = group_gates(qubits, operations, pairs,
                        [&](const Operation& operation, WirePair /*wires*/, std::size_t position) {
                          sorted[position] = operation;
                        });
  }

  Matrix4<Complex> matrix(std::size_t block) const noexcept {
    return product_on(pairs[block], {&sorted[first[block]], first[block + 1] - first[block]});
  }

  bool is_swap(std::size_t block) const noexcept {
    const Operation* own = &sorted[first[block]];
    return first[block + 1] - first[block] == 3 && own[0].kind == OperationKind::cnot &&
           own[1] == Operation{OperationKind::cnot, own[0].target, own[0].wire} && own[2] == own[0];
  }

  std::vector<Operation> sorted;
  std::vector<WirePair> pairs;
  std::vector<std::uint32_t> first;
};

/// `state` starts with the two parts of the one amplitude of no wires.
void grow(const Fused& fused, int qubits, std::span<double> state) {
  // A swap is the same as exchanging its wires in all that comes before it, and |0...0> stays.
  std::vector<WirePair> pairs;
  std::vector<std::size_t> kept;
  pairs.reserve(fused.pairs.size());
  kept.reserve(fused.pairs.size());
  std::vector<Wire> ends_on = plain_chain(qubits);
  for (std::size_t block = fused.pairs.size(); block-- > 0;) {
    const auto [first, second] = fused.pairs[block];
    if (fused.is_swap(block)) {
      std::swap(ends_on[first], ends_on[second]);
    } else {
      pairs.push_back({ends_on[first], ends_on[second]});
      kept.push_back(block);
    }
  }
  std::reverse(pairs.begin(), pairs.end());
  std::reverse(kept.begin(), kept.end());

  const Schedule schedule(qubits, pairs);
  for (int stage = 0; stage < qubits; ++stage) {
    const Schedule::Places places = schedule.places(stage);
    const std::span<double> present = state.first(std::size_t{4} << stage);
    add_wire(present, places.newest_stride);
    std::vector<Block<Complex>> blocks;
    blocks.reserve(schedule.stage(stage).size());
    for (const std::uint32_t block : schedule.stage(stage)) {
      blocks.push_back({places.of(pairs[block]), fused.matrix(kept[block])});
    }
    apply_in_tiles(std::move(blocks), present);
  }
}

void go_on(const Fused& fused, std::span<double> state) {
  std::vector<Block<Complex>> blocks;
  blocks.reserve(fused.pairs.size());
  for (const WirePair wires : fused.pairs) {
    blocks.push_back({wires, fused.matrix(blocks.size())});
  }
  apply_in_tiles(std::move(blocks), state);
}

}  // namespace

State simulate(const Program& program) {
  check(program);
  constexpr std::size_t kMostRealGates = 1 << 18;  // A Simulator holds all its blocks at once.
  const std::optional<Circuit> circuit = to_circuit(program);
  if (circuit && program.operations.size() <= kMostRealGates) {
    return {program.qubits, simulate(*circuit)};
  }
  const int qubits = std::max(program.qubits, 2);  // A block needs a second wire.
  AlignedResult result(std::size_t{2} << qubits);
  const std::span<double> state = result.values();
  state[0] = std::cos(program.phase);
  state[1] = std::sin(program.phase);

  // A stretch at a time, so that the blocks of a long program are never all in memory.
  std::span rest(program.operations);
  const auto next_stretch = [&] {
    constexpr std::size_t kStretch = 16384;
    const std::size_t count = std::min(kStretch, rest.size());
    return Fused(qubits, std::exchange(rest, rest.subspan(count)).first(count));
  };
  grow(next_stretch(), qubits, state);
  while (!rest.empty()) {
    go_on(next_stretch(), state);
  }
  State prepared{program.qubits, program.qubits == 1
                                     ? std::vector{state[0], state[2], state[4], state[6]}
                                     : std::move(result).take()};
  if (circuit) {
    prepared.parts.resize(prepared.size());
  }
  return prepared;
}

std::vector<double> real_amplitudes(State state) {
  if (state.is_real()) {
    return std::move(state.parts);
  }
  const auto amplitude = [&](std::size_t i) {
    return Complex(state.real()[i], state.imaginary()[i]);
  };
  // The squares of exp(i phase) times a real unit vector sum to exp(2i phase).
  Complex squares;
  for (std::size_t i = 0; i < state.size(); ++i) {
    squares += amplitude(i) * amplitude(i);
  }
  if (!(std::abs(squares) > 1 - 1e-6)) {
    fail("its state has complex amplitudes, and only real ones can be used");
  }
  const Complex undo = std::polar(1.0, -std::arg(squares) / 2);
  std::vector<double> amplitudes(state.size());
  for (std::size_t i = 0; i < state.size(); ++i) {
    amplitudes[i] = (amplitude(i) * undo).real();
  }
  return amplitudes;
}

}  // namespace qixel
