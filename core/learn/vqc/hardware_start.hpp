// What precedes training for hardware, in short steps.
#pragma once

#include "learn/family.hpp"
#include "learn/split.hpp"

namespace qixel {

/// If the model has a device, replaces the items by the circuits that load them. Unless the run is
/// `resumed`, it then fits the baseline. All three must outlive it.
std::unique_ptr<Fitter> hardware_start(Model& model, DataSet& data, const Split& split,
                                       bool resumed);

}  // namespace qixel
