// What an array's axes and values mean when it holds pictures.
#include <algorithm>
#include <bit>
#include <cmath>

#include "formats/parsers.hpp"

namespace qixel::formats {
namespace {

using Axes = PictureArray::Axes;

[[noreturn]] void ambiguous(const Shape& shape, const std::string& readings) {
  fail("the shape " + shape_text(shape) + " could be " + readings +
       "; save it with four axes, as (count, height, width, channels)");
}

Axes two_axes(const Array& array, std::size_t label_count, Notes& notes) {
  const Shape& shape = array.shape;
  const std::size_t rows = shape[0];
  const std::size_t columns = shape[1];
  const bool elongated = std::max(rows, columns) / 4 >= std::min(rows, columns);
  if (columns == 3 * 32 * 32 && (elongated || label_count == rows)) {
    ambiguous(shape, "colour pictures stored by plane or by pixel");
  }
  const std::size_t side = square_side(columns);
  if (side > 0 && (label_count == rows || columns == 28 * 28)) {
    return {rows, side, side};
  }
  const bool like_states = array.dtype.kind == 'f' && columns > 1 && std::has_single_bit(columns);
  if (side > 0 && elongated) {
    notes.push_back("took each row of " + shape_text(shape) + " for a flattened picture" +
                    (like_states ? ", since states would have norm 1" : ""));
    return {rows, side, side};
  }
  if (like_states && elongated && rows < columns && label_count != 1) {
    fail("the shape " + shape_text(shape) + " could be one picture, or states that lack norm 1; " +
         "normalise the rows, or save a picture as (1, height, width, 1)");
  }
  // Such as a table of 784 pixels and a label.
  const bool like_a_table = side > 1 || columns == 28 * 28 + 1 || (elongated && columns > 28 * 28);
  if (like_a_table && rows != columns && label_count != 1) {
    ambiguous(shape, "one picture or " + std::to_string(rows) + " flattened ones");
  }
  return {1, rows, columns};
}

Axes three_axes(const Shape& shape, std::size_t label_count, std::optional<int> channels) {
  const Axes grey{shape[0], shape[1], shape[2]};
  if (label_count == shape[0] && label_count > 1) {
    return grey;
  }
  if ((shape[2] == 1 || shape[2] == 3 || shape[2] == 4) && shape[1] != shape[2]) {
    return {1, shape[0], shape[1], shape[2]};
  }
  if (shape[0] == shape[1] && shape[2] > 4 && shape[2] != shape[0]) {  // As MATLAB stacks them.
    ambiguous(shape, "pictures along the first axis or the last");
  }
  if (shape[0] != 3 || (channels == 1 && label_count != 1)) {
    return grey;
  }
  if (shape[2] == 3 || (channels != 3 && label_count != 1)) {
    ambiguous(shape, "three grey pictures or one in colour");
  }
  return {1, shape[1], shape[2], 3, true};
}

Axes four_axes(const Shape& shape) {
  const Axes by_pixel{shape[0], shape[1], shape[2], shape[3]};
  const Axes by_plane{shape[0], shape[2], shape[3], shape[1], true};
  const bool pixel_fits = shape[3] <= 4;
  const bool plane_fits = shape[1] == 1 || shape[1] == 3 || shape[1] == 4;
  if (!pixel_fits && !plane_fits) {
    fail("the shape " + shape_text(shape) + " has no axis of 1, 3 or 4 channels");
  }
  if (pixel_fits != plane_fits) {
    return pixel_fits ? by_pixel : by_plane;
  }
  // Only in tiny pictures could either axis be the channels. Take the square reading.
  const bool pixel_square = shape[1] == shape[2];
  const bool plane_square = shape[2] == shape[3];
  if (shape[3] > 1 && pixel_square == plane_square) {
    fail("in the shape " + shape_text(shape) + " the channels could be first or last");
  }
  return plane_square && !pixel_square ? by_plane : by_pixel;
}

Axes find_axes(const Array& array, std::size_t label_count, std::optional<int> channels,
               Notes& notes) {
  const Shape& shape = array.shape;
  if (array.size() == 0) {
    fail("an array of shape " + shape_text(shape) + " is empty");
  }
  switch (shape.size()) {
    case 1:
      fail(array.dtype.kind == 'f' || array.dtype.kind == 'c'
               ? "an array of shape " + shape_text(shape) +
                     " is neither a picture nor a state, which has norm 1 and a power-of-two length"
               : "expected pictures, found what looks like " + std::to_string(shape[0]) +
                     " labels; are the images and labels swapped?");
    case 2:
      return two_axes(array, label_count, notes);
    case 3:
      return three_axes(shape, label_count, channels);
    case 4:
      return four_axes(shape);
    default:
      fail("an array of shape " + shape_text(shape) + " does not hold pictures");
  }
}

/// The range of scikit-learn's digits.
constexpr int kDim = 16;

void note_if_dim(double highest, Notes& notes) {
  if (highest > 0 && highest <= kDim) {
    notes.push_back("the highest value is " + number_text(highest) + " of 255, which is nearly " +
                    "black; if it means white, divide by it and save floats");
  }
}

/// The factor that takes the array's values to 0..255.
double find_scale(const Array& array, Notes& notes) {
  if (array.dtype == kDtypeOf<std::uint8_t>) {
    const ByteView values = array.bytes;
    if (std::all_of(values.begin(), values.end(), [](int value) { return value <= kDim; })) {
      note_if_dim(*std::max_element(values.begin(), values.end()), notes);
    }
    return 1;
  }
  double low = INFINITY;
  double high = -INFINITY;
  bool whole = true;
  bool any_nan = false;
  std::array<double, 1024> buffer{};
  for (std::size_t first = 0; first < array.size(); first += buffer.size()) {
    const std::span<double> chunk(buffer.data(), std::min(buffer.size(), array.size() - first));
    read_numbers(array, first, chunk);
    for (const double value : chunk) {
      low = std::min(low, value);
      high = std::max(high, value);
      whole = whole && value == std::floor(value);
      any_nan = any_nan || std::isnan(value);
    }
  }
  constexpr double kRounding = 1e-5;
  // Unsigned types have a white of their own. Signed zeros and ones are a mask, as `mask * 1` is.
  if (!any_nan && array.dtype.kind != 'u' && low >= -kRounding && high <= 1 + kRounding) {
    return 255;
  }
  if (whole && low >= 0 && high <= 255) {
    if (array.dtype == kDtypeOf<std::uint16_t> && high > 0) {
      notes.emplace_back("no 16-bit value is over 255, so they were read as 8-bit");
    }
    note_if_dim(high, notes);
    return 1;
  }
  if (array.dtype == kDtypeOf<std::uint16_t>) {
    return 255.0 / 65535;
  }
  const std::string range = "values from " + number_text(low) + " to " + number_text(high);
  fail("found " + (low > high ? "only NaN" : range + (any_nan ? " and NaN" : "")) +
       "; pixels run from 0 to 1 or are whole numbers up to 255, and states have norm 1");
}

}  // namespace

std::size_t square_side(std::size_t area) noexcept {
  const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(area)));
  return side * side == area ? side : 0;
}

PictureArray::PictureArray(Array array, std::size_t label_count, std::optional<int> channels,
                           Notes& notes)
    : array_(std::move(array)),
      axes_(find_axes(array_, label_count, channels, notes)),
      scale_(find_scale(array_, notes)) {
  check_image_size(axes_.width, axes_.height);
}

ImageView PictureArray::picture(std::size_t index) {
  const std::size_t area = axes_.height * axes_.width;
  const std::size_t size = area * axes_.channels;
  const std::size_t planes = axes_.planar ? axes_.channels : 1;
  ImageView view{static_cast<int>(axes_.width),
                 static_cast<int>(axes_.height),
                 static_cast<int>(axes_.channels),
                 {}};
  if (array_.dtype == kDtypeOf<std::uint8_t> && planes == 1) {
    view.pixels = array_.bytes.subspan(index * size, size);
    return view;
  }
  pixels_.resize(size);
  row_.resize(size / planes / axes_.height);
  for (std::size_t first = 0; first < size; first += row_.size()) {
    read_numbers(array_, index * size + first, row_);
    std::size_t to = planes == 1 ? first : first % area * planes + first / area;
    for (const double value : row_) {
      pixels_[to] = static_cast<std::uint8_t>(std::nearbyint(value * scale_));
      to += planes;
    }
  }
  view.pixels = pixels_;
  return view;
}

}  // namespace qixel::formats
