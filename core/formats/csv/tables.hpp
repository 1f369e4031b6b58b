// Tables of items, and of labels.
#pragma once

#include "formats/import/array_axes.hpp"

namespace qixel::formats {

/// A table with a picture or a vector in each row, or a bare grid of numbers. With `has_labels`,
/// the labels are in another file, so that no column is guessed to hold them.
LabelledArray read_table(std::string_view text, const ReadOptions& options, bool has_labels,
                         Notes& notes);

/// One label a line, or a table with a label column.
Labels read_label_csv(std::string_view text, const ReadOptions& options);

}  // namespace qixel::formats
