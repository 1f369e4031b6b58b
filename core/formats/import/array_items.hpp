// An array's items as pictures, states or vectors.
#pragma once

#include "formats/import/collector.hpp"
#include "formats/import/image_sets.hpp"

namespace qixel::formats {

/// Adds the items that `select` picks. `label_count` is that of a labels file, or 0 without one.
void add_array_items(LabelledArray data, std::size_t label_count, const Select& select,
                     Collector& collector, Notes& notes);

}  // namespace qixel::formats
