// Dark ink on light paper, given to a model that learnt light shapes on black, or the reverse.
#pragma once

#include <qixel/learn.hpp>

namespace qixel {

/// How many pictures have four light corners where the model's were black, or dark ones where they
/// were white. Zero for other data, and for a model that keeps no states to judge by.
std::size_t count_negatives(const Model& model, const DataSet& data);

/// Swaps black and white. Throws unless the set holds pictures.
void invert(DataSet& data);

}  // namespace qixel
