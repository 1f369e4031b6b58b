// A FigureStyle for whole sets: learning it from any items, and matching pictures to it.
#pragma once

#include <qixel/data_set.hpp>
#include <qixel/figure_style.hpp>

namespace qixel {

/// From a sample of `items`, which may be pictures or their states or circuits.
std::optional<FigureStyle> learn_figure_style(const DataSet& data,
                                              std::span<const std::size_t> items);

/// From a set whose one item is the mean of others, which shows only their ground and rough size.
std::optional<FigureStyle> figure_style_of_mean(const DataSet& mean);

/// `match_figure` for each picture, at the size that it has in the set. Other items, and pictures
/// that have had a preparation, stay as they are.
MatchCounts match_figures(const FigureStyle& style, DataSet& data);

/// Tells the user what was matched, if anything.
void note_matches(const MatchCounts& counts, Notes& notes);

}  // namespace qixel
