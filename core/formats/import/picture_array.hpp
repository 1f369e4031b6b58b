// An array of any element type and order of axes, seen as 8-bit pictures.
#pragma once

#include <cmath>

#include <qixel/formats/reader.hpp>

#include "formats/array/storage.hpp"

namespace qixel::formats {

/// As `ReadOptions::axes`.
using Axes = std::vector<std::string>;

struct ValueRange {
  double low = INFINITY;
  double high = -INFINITY;
  bool whole = true;
  bool any_nan = false;

  /// Fractions from 0 to 1, or whole numbers from 0.
  bool could_be_pixels() const noexcept;
};

ValueRange value_range(const Array& array);
/// Without alpha.
ValueRange value_range(const DeepImageView& image) noexcept;

/// The white of whole numbers up to `highest`: that of 8, 10, 12, 14 or 16 bits, or for a scale of
/// at most 16 steps, such as a mask's or that of scikit-learn's digits, `highest` itself.
double white_of_whole_numbers(double highest) noexcept;
/// The white of an array's values, which is a model's `usual` one wherever that fits. Throws if
/// they are no pixels, or if it must be `given`.
double find_white(const ValueRange& values, Dtype dtype, std::optional<double> given, double usual);

/// The side of a square of this area, or 0 if there is none.
std::size_t square_side(std::size_t area) noexcept;

class PictureArray {
 public:
  /// Throws unless the axes fit the array's shape. Values over `white` become white.
  PictureArray(Array array, const Axes& axes, double white);

  std::size_t count() const noexcept { return count_; }
  /// Valid until the next call.
  ImageView picture(std::size_t index);

 private:
  /// One of a picture's axes, with its strides in the array and in the result.
  struct Axis {
    char letter;
    std::size_t extent;
    std::size_t from;
    std::size_t to = 0;
  };

  void convert(std::size_t level, std::size_t from, std::size_t to);

  Array array_;
  double scale_;
  std::size_t count_ = 1;
  std::size_t item_stride_ = 0;
  std::vector<Axis> axes_;  // Outermost first. The last is contiguous in the array.
  ImageView view_;
  std::vector<double> run_;
  Bytes pixels_;
};

}  // namespace qixel::formats
