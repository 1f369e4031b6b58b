// Which items are trained on and which are held out.
#pragma once

#include <qixel/learn.hpp>

namespace qixel {

/// Both lists ascend.
struct Split {
  std::vector<std::size_t> training;
  std::vector<std::size_t> validation;
};

/// Holds out a random share of each class, which may come to no item, or one fold of each. Throws
/// if there are no labels, fewer than two classes, or too few items for the settings.
Split stratified_split(const Labels& labels, const Settings& settings);

}  // namespace qixel
