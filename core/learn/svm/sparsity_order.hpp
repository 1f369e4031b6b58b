// Orders pictures so that neighbours are black in the same places, which the SVM's kernel skips.
#pragma once

#include <qixel/data_set.hpp>

namespace qixel {

/// Reorders `items`. Other data than pictures stay as they are.
void sort_by_sparsity(const DataSet& data, std::span<std::size_t> items);

}  // namespace qixel
