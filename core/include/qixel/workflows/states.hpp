// A set's states, samples and pictures, and its circuits for other tools.
#pragma once

#include <qixel/fields.hpp>

namespace qixel {

using StatesTables = Tables<>;

}  // namespace qixel
