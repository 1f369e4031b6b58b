#include "compile/additions.hpp"

#include <algorithm>

namespace qixel {
namespace {

// The indices in the second range that a greedy match of the first one leaves over.
template <class Iterator>
std::vector<std::size_t> left_over(Iterator old_pair, Iterator old_end, Iterator begin,
                                   Iterator end) {
  std::vector<std::size_t> indices;
  for (Iterator pair = begin; pair != end; ++pair) {
    if (old_pair != old_end && *old_pair == *pair) {
      ++old_pair;
    } else {
      indices.push_back(pair - begin);
    }
  }
  return indices;
}

// Each block lands at its final index, less the blocks before it that are still to come.
std::vector<Insertion> insertions_in(std::span<const std::size_t> order,
                                     std::span<const WirePair> pairs) {
  std::vector<Insertion> insertions;
  for (auto next = order.begin(); next != order.end(); ++next) {
    const auto before = [&](std::size_t index) { return index < *next; };
    insertions.push_back({*next - std::count_if(next, order.end(), before), pairs[*next]});
  }
  return insertions;
}

}  // namespace

Additions additions_after(const LayerPattern& pattern, std::size_t layers) {
  const std::vector<WirePair> before = layered_pairs(pattern, layers);
  const std::vector<WirePair> after = layered_pairs(pattern, layers + 1);

  std::vector early = left_over(before.rbegin(), before.rend(), after.rbegin(), after.rend());
  for (std::size_t& index : early) {
    index = after.size() - 1 - index;
  }
  std::vector late = left_over(before.begin(), before.end(), after.begin(), after.end());
  // Nearest to the origin first, and of two bonds equally near, the right one.
  const auto distance = [&](std::size_t index) {
    return std::abs(4 * (after[index].second - pattern.origin) - 1);
  };
  std::stable_sort(late.begin(), late.end(),
                   [&](std::size_t a, std::size_t b) { return distance(a) < distance(b); });
  return {insertions_in(early, after), insertions_in(late, after)};
}

}  // namespace qixel
