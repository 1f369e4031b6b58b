#include "learn/split.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "learn/model.hpp"

namespace qixel {
namespace {

std::vector<std::vector<std::size_t>> items_by_class(const Labels& labels) {
  if (labels.class_of.empty()) {
    fail("training needs labels, one for each item; the data has none, or is multi-label");
  }
  std::vector<std::vector<std::size_t>> groups(labels.classes.size());
  for (std::size_t item = 0; item < labels.class_of.size(); ++item) {
    groups[labels.class_of[item]].push_back(item);
  }
  std::erase_if(groups, [](const auto& group) { return group.empty(); });
  if (groups.size() < 2) {
    fail("training needs at least two classes, but every item is labelled '{}'",
         labels.classes[labels.class_of.front()]);
  }
  return groups;
}

}  // namespace

Split stratified_split(const Labels& labels, const Settings& settings) {
  Random random(settings.seed, kSplitStream);
  Split split;
  std::size_t placed = 0;  // Runs on across classes, so that folds differ by at most one item.
  std::vector<std::vector<std::size_t>> groups = items_by_class(labels);
  const auto share_of = [&](const std::vector<std::size_t>& group) {
    return static_cast<std::size_t>(std::llround(settings.validation * group.size()));
  };
  // Where no class is large enough for a share, the first ones give an item each.
  const std::size_t singles =
      std::any_of(groups.begin(), groups.end(), share_of)
          ? 0
          : static_cast<std::size_t>(settings.validation * labels.class_of.size());
  for (std::vector<std::size_t>& group : groups) {
    random.shuffle(group);
    const std::size_t share = split.validation.size() < singles ? 1 : share_of(group);
    for (std::size_t i = 0; i < group.size(); ++i, ++placed) {
      const bool held_out = settings.folds > 0
                                ? static_cast<int>(placed % settings.folds) == settings.fold
                                : i < std::min(share, group.size() - 1);
      (held_out ? split.validation : split.training).push_back(group[i]);
    }
  }
  if (placed < static_cast<std::size_t>(settings.folds)) {
    fail("a validation split of {} items would be empty; give more items or fewer folds", placed);
  }
  if (split.validation.empty() && keeps_best(settings)) {
    fail("none of the {} items is held out, so no best epoch can be chosen", placed);
  }
  std::sort(split.training.begin(), split.training.end());
  std::sort(split.validation.begin(), split.validation.end());
  return split;
}

}  // namespace qixel
