#include "learn/svm/sparsity_order.hpp"

#include <algorithm>
#include <numeric>

namespace qixel {
namespace {

constexpr std::size_t kCellsAcross = 16;
constexpr std::size_t kCells = kCellsAcross * kCellsAcross;

// Whole numbers throughout, so that the order is the same on every platform.
using Direction = std::array<std::int16_t, kCells>;

struct SparsityPattern {
  std::array<std::uint8_t, kCells> nonzero{};  // 1 for a cell that is not all black.
  std::size_t item = 0;
  int position = 0;  // Along the current direction.
};

using Members = std::span<SparsityPattern*>;

SparsityPattern pattern_of(const Pictures& pictures, const Encoding& encoding, std::size_t item) {
  const std::size_t side = encoding.side;
  const std::size_t cell = std::max<std::size_t>(side / kCellsAcross, 1);
  const std::size_t run = cell * encoding.channels;
  const std::uint8_t* value = &pictures.pixels[item * picture_size(encoding)];
  SparsityPattern pattern{.item = item};
  for (std::size_t row = 0; row < side; ++row) {
    std::uint8_t* cells = &pattern.nonzero[row / cell * kCellsAcross];
    for (std::size_t column = 0; column < side / cell; ++column, value += run) {
      cells[column] |= std::accumulate(value, value + run, 0) != 0 ? 1 : 0;
    }
  }
  return pattern;
}

void sort_along(const Direction& direction, Members members) {
  for (SparsityPattern* member : members) {
    member->position =
        std::inner_product(direction.begin(), direction.end(), member->nonzero.begin(), 0);
  }
  std::sort(members.begin(), members.end(), [](const SparsityPattern* a, const SparsityPattern* b) {
    return std::pair(a->position, a->item) < std::pair(b->position, b->item);
  });
}

/// From the mean of the first half to that of the second, judged by a sample.
Direction between_halves(Members members) {
  constexpr std::size_t kSample = 128;
  Direction direction{};
  const std::size_t half = members.size() / 2;
  for (std::size_t i = 0; i < half; i += half / kSample + 1) {
    const auto& low = members[i]->nonzero;
    const auto& high = members[half + i]->nonzero;
    for (std::size_t cell = 0; cell < kCells; ++cell) {
      direction[cell] = static_cast<std::int16_t>(direction[cell] + high[cell] - low[cell]);
    }
  }
  return direction;
}

/// Halves the members along the direction in which they differ most, and then each half.
void sort_members(Members members) {
  constexpr std::size_t kFewest = 12;
  constexpr int kRefinements = 3;
  for (int i = 0; i < kRefinements; ++i) {
    sort_along(between_halves(members), members);
  }
  if (members.size() >= 2 * kFewest) {
    sort_members(members.first(members.size() / 2));
    sort_members(members.subspan(members.size() / 2));
  }
}

}  // namespace

void sort_by_sparsity(const DataSet& data, std::span<std::size_t> items) {
  const auto* pictures = std::get_if<Pictures>(&data.items);
  if (pictures == nullptr || !data.encoding) {
    return;
  }
  std::vector<SparsityPattern> patterns(items.size());
  std::vector<SparsityPattern*> members;
  for (SparsityPattern& pattern : patterns) {
    pattern = pattern_of(*pictures, *data.encoding, items[members.size()]);
    members.push_back(&pattern);
  }
  sort_members(members);
  std::transform(members.begin(), members.end(), items.begin(),
                 std::mem_fn(&SparsityPattern::item));
}

}  // namespace qixel
