// Whole jobs, each written once for all front ends. A long one is an object with
// `bool step(const ParallelFor&)`, `progress()` and `result()`.
#pragma once

#include <qixel/results.hpp>
#include <qixel/shards.hpp>
#include <qixel/statistics.hpp>
#include <qixel/workflows/compiling.hpp>
#include <qixel/workflows/device_trial.hpp>
#include <qixel/workflows/reading.hpp>
#include <qixel/workflows/states.hpp>
#include <qixel/workflows/training.hpp>

namespace qixel {

/// The field table of every option and result that a front end offers.
using AllTables =
    Tables<ReadingTables, StatesTables, CompilingTables, TrainingTables, DeviceTrialTables>;

}  // namespace qixel
