// `bond_entropies` in short steps.
#pragma once

#include <qixel/mps.hpp>

#include "base/task.hpp"

namespace qixel {

/// `fraction` rises from 0 to 1 on the way.
Task measure_entropies(std::span<const double> state, std::span<const Wire> chain,
                       std::vector<double>& entropies, double& fraction);

}  // namespace qixel
