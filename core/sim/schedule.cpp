#include "sim/schedule.hpp"

#include <algorithm>
#include <numeric>

namespace qixel {
namespace {

// A smaller state would not fill the vectors.
constexpr int kFewestWires = 6;

template <class T>
using PerWire = std::array<T, kMaxQubits>;

/// How many blocks have each wire in their past light cone.
PerWire<std::uint32_t> count_dependents(std::span<const WirePair> pairs) noexcept {
  constexpr auto kBits = [] {
    PerWire<std::uint32_t> bits{};
    for (int wire = 0; wire < kMaxQubits; ++wire) {
      bits[wire] = 1U << wire;
    }
    return bits;
  }();
  PerWire<std::uint32_t> cones = kBits;
  PerWire<std::uint32_t> dependents{};
  for (const auto [first, second] : pairs) {
    const std::uint32_t cone = cones[first] = cones[second] = cones[first] | cones[second];
    for (int wire = 0; wire < kMaxQubits; ++wire) {
      dependents[wire] += (cone & kBits[wire]) != 0 ? 1 : 0;
    }
  }
  return dependents;
}

}  // namespace

Schedule::Schedule(int qubits, std::span<const WirePair> pairs)
    : qubits_(qubits), order_(pairs.size()) {
  // The fewer blocks wait for a wire, the later it enters.
  const PerWire<std::uint32_t> dependents = count_dependents(pairs);
  std::iota(wires_.begin(), wires_.end(), 0);
  std::sort(wires_.begin(), wires_.begin() + qubits, [&](Wire a, Wire b) {
    return std::pair(dependents[b], a) < std::pair(dependents[a], b);
  });
  for (int stage = 0; stage < qubits; ++stage) {
    stage_of_[wires_[stage]] = static_cast<std::uint8_t>(stage);
  }

  const auto for_each_stage = [&](auto visit) {
    PerWire<std::uint32_t> stages{};
    for (int wire = 0; wire < qubits; ++wire) {
      stages[wire] = std::max<int>(stage_of_[wire], std::min(qubits, kFewestWires) - 1);
    }
    for (std::uint32_t block = 0; block < pairs.size(); ++block) {
      const auto [first, second] = pairs[block];
      visit(block, stages[first] = stages[second] = std::max(stages[first], stages[second]));
    }
  };
  for_each_stage([&](std::uint32_t /*block*/, std::uint32_t stage) { ++first_[stage + 1]; });
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  auto next = first_;
  for_each_stage([&](std::uint32_t block, std::uint32_t stage) { order_[next[stage]++] = block; });
}

Schedule::Places Schedule::places(std::size_t stage) const noexcept {
  Places places;
  Wire present = 0;
  for (std::size_t wire = 0; wire < qubits_; ++wire) {
    places.by_wire[wire] = present;
    present += stage_of_[wire] <= stage ? 1 : 0;
  }
  places.newest_stride = std::size_t{1} << (stage - places.by_wire[wires_[stage]]);
  return places;
}

}  // namespace qixel
