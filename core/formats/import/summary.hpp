// The line that says what an input was taken for.
#pragma once

#include <qixel/formats/reader.hpp>

#include "formats/import/picture_array.hpp"

namespace qixel::formats {

/// What the files held, which their data set no longer shows.
struct Source {
  ValueRange values;  ///< Empty for states, circuits and 8-bit picture files.
  double white = 0;
  std::pair<int, int> size;  ///< Of the first picture.
  bool sizes_differ = false;
  std::optional<PixelOrder> order;  ///< Of states that were put into another.

  void add_values(const ValueRange& more, double its_white = 0) noexcept;
  void add_size(int width, int height) noexcept;
};

/// Such as "200 pictures of 28x28, values 0 to 255, as 32x32 grey FRQI; 10 classes; training
/// split".
std::string summary_line(const ReadResult& result, const Source& source);

}  // namespace qixel::formats
