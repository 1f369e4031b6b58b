// The preparation that training chooses, where the user has not.
#pragma once

#include <qixel/learn.hpp>

namespace qixel {

/// Whether training for hardware may load the principal components of pictures' amplitudes.
bool may_take_components(const TrainOptions& options) noexcept;

/// What to learn from a set that has no preparation. For hardware it may change the set's encoding.
PreparationOptions decide_preparation(const TrainOptions& options, DataSet& data,
                                      std::span<const std::size_t> training);

}  // namespace qixel
