#pragma once

#include <qixel/device_file.hpp>

namespace qixel {

/// The built-in device of this name, or else the calibration file at this path.
Device open_device(const std::string& name_or_path);

}  // namespace qixel
