// Whether an array holds pictures or vectors, and along which axes.
#pragma once

#include <qixel/formats/read_options.hpp>

#include "formats/import/labels.hpp"
#include "formats/import/picture_array.hpp"

namespace qixel::formats {

/// Items before their shape is understood, with whatever their file says about them.
struct LabelledArray {
  Array array;
  Labels labels{};
  Axes axes{};                     ///< Where the format fixes them.
  bool is_table = false;           ///< Each row is known to be an item.
  bool is_text = false;            ///< So the element type tells nothing.
  std::optional<ItemKind> kind{};  ///< What a table's headings imply.
  std::vector<std::string> features{};
  std::optional<double> white{};  ///< Where the format fixes it.
};

/// The axes of the array as pictures, or none if it holds vectors. Where it could hold either, or
/// pictures in two ways, this throws and names the options. `label_count` is 0 without labels.
Axes find_axes(const LabelledArray& data, const ValueRange& values, std::size_t label_count,
               const ReadOptions& options);

}  // namespace qixel::formats
