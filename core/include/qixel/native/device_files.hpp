#pragma once

#include <qixel/device_file.hpp>
#include <qixel/workflows/hardware.hpp>

namespace qixel {

/// The built-in device of this name, or else the calibration file at this path. Either may end
/// as in "superconducting@2", which scales its noise; see `with_noise_scaled`.
Device open_device(const std::string& name_or_path);

/// The counts of a model's circuits, with the labels of a file if one is named. Nothing if the
/// paths hold other data. Throws if `selection` asks for only some of the counts.
std::optional<MeasuredCounts> read_model_counts(const Model& model,
                                                std::span<const std::string> paths,
                                                const CountsOptions& options = {},
                                                const std::string& labels_path = "",
                                                const ReadOptions& selection = {});

}  // namespace qixel
