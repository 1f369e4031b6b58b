// Devices as text.
#pragma once

#include <qixel/device.hpp>

namespace qixel {

/// Reads JSON: IBM's backend properties, the fields of ErrorRates, or what `device_json` wrote.
/// The name of a built-in device gives that device.
Device read_device(std::string_view text);

/// As backend properties, with each qubit's own number as its `index`.
std::string device_json(const Device& device);

}  // namespace qixel
