// Making a set from files or memory, and choosing among its items.
#pragma once

#include <qixel/fields.hpp>

namespace qixel {

using ReadingTables = Tables<SetProgress>;

}  // namespace qixel
