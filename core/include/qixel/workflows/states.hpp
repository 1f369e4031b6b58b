// A set's states, samples and pictures, and its circuits for other tools.
#pragma once

#include <qixel/workflows/decoding.hpp>
#include <qixel/workflows/exporting.hpp>
#include <qixel/workflows/simulation.hpp>

namespace qixel {

using StatesTables = Tables<ShotOptions, CountsOptions, SheetOptions, ExportOptions>;

}  // namespace qixel
