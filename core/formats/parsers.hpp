#pragma once

#include <qixel/formats.hpp>

#include "formats/import/labels.hpp"
#include "formats/import/picture_array.hpp"
#include "formats/import/state_encoding.hpp"

namespace qixel::formats {
using qixel::asks_for_encoding;
using qixel::overridden;
}  // namespace qixel::formats
