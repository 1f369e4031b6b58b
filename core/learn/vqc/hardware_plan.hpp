// What training for shots or for a device decides, where the user has not.
#pragma once

#include <qixel/learn/hardware.hpp>

namespace qixel {

inline constexpr std::uint32_t kDefaultShots = 1000;

/// Once the data is prepared: sets `model.hardware` with a baseline of zeros, and the settings that
/// were left open.
void plan_hardware(Model& model, const TrainOptions& options, const DataSet& data,
                   std::span<const std::size_t> training);

/// Throws unless `model.hardware` fits the rest of the model.
void check_hardware(const Model& model);

}  // namespace qixel
