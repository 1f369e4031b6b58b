// Readouts applied to, and fitted on, measured frequencies: [item][outcome], each row summing to 1.
#pragma once

#include <qixel/learn.hpp>

namespace qixel {

/// Appends each item's scores and class.
void read_out(const Readout& readout, std::span<const double> frequencies, Predictions& found);

/// Softmax regression. It scales `start` freely, but `ridge` penalises any other change.
Readout fit_readout(const Readout& start, std::span<const double> frequencies,
                    std::span<const std::uint32_t> labels, double ridge);

}  // namespace qixel
