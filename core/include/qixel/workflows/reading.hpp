// Making a set from files or memory, and choosing among its items.
#pragma once

#include <qixel/formats/reader.hpp>
#include <qixel/formats/stored.hpp>

namespace qixel {

using ReadingTables = Tables<SetProgress, ReadOptions, Preparation>;

}  // namespace qixel
