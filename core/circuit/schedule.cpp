#include "circuit/schedule.hpp"

#include <algorithm>
#include <bit>

namespace qixel {
namespace {

using WireSet = std::uint32_t;

// For each block, the wires whose first block it depends on.
std::vector<WireSet> light_cones(std::span<const WirePair> pairs) {
  std::array<WireSet, kMaxQubits> latest{};
  std::vector<WireSet> cones;
  cones.reserve(pairs.size());
  for (const auto [first, second] : pairs) {
    cones.push_back(latest[first] | latest[second] | 1U << first | 1U << second);
    latest[first] = latest[second] = cones.back();
  }
  return cones;
}

}  // namespace

// From the end: the wire to join last is the one that the fewest blocks depend on.
std::vector<std::size_t> narrow_order(std::span<const WirePair> pairs) {
  const std::vector<WireSet> cones = light_cones(pairs);
  std::array<int, kMaxQubits> dependants{};
  const auto count = [&](std::size_t block, int change) {
    for (WireSet cone = cones[block]; cone != 0; cone &= cone - 1) {
      dependants[std::countr_zero(cone)] += change;
    }
  };
  std::vector<std::size_t> order(pairs.size());
  for (std::size_t block = 0; block < order.size(); ++block) {
    order[block] = block;
    count(block, 1);
  }

  const auto fewer_but_some = [](int a, int b) { return a > 0 && (a < b || b == 0); };
  for (auto end = order.end(); end != order.begin();) {
    const auto wire =
        std::min_element(dependants.begin(), dependants.end(), fewer_but_some) - dependants.begin();
    const auto waiting = std::stable_partition(
        order.begin(), end, [&](std::size_t block) { return (cones[block] >> wire & 1) == 0; });
    std::for_each(waiting, end, [&](std::size_t block) { count(block, -1); });
    end = waiting;
  }
  return order;
}

}  // namespace qixel
