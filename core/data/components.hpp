// Principal components: a linear map from a set's states to shorter ones.
#pragma once

#include <qixel/data_set.hpp>

namespace qixel {

/// Sets `axes` and `offsets`, from all the items of `sample`.
void learn_components(const DataSet& sample, std::size_t count, Preparation& learnt);

/// Replaces the items by vectors of their components.
void project(const Preparation& preparation, DataSet& data);

}  // namespace qixel
