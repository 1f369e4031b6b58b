#include "formats/import/array_axes.hpp"

#include <algorithm>

namespace qixel::formats {
namespace {

/// A shorter row is more often a few features than a flattened picture.
constexpr std::size_t kLeastFlatSide = 8;
constexpr std::size_t kSampledRows = 256;
constexpr std::size_t kSampledValues = 1 << 18;

/// Mean squared differences that tell neighbouring pixels from unrelated values. Each is a ratio
/// that is about 1 for unrelated values, and NaN where there is too little to go by.
struct Roughness {
  double down = NAN;    ///< Between successive rows, over that between any two.
  double folded = NAN;  ///< In a row folded into a square: downwards, over halfway across.

  bool rows_are_related() const noexcept { return down < 0.35; }
  bool rows_are_unrelated() const noexcept { return down > 0.6; }
  bool rows_fold() const noexcept { return folded < 0.7; }
};

Roughness measure_roughness(const Array& array) {
  const std::size_t rows = array.shape[0];
  const std::size_t columns = array.shape[1];
  const std::size_t side = square_side(columns);
  const std::size_t samples = std::clamp<std::size_t>(kSampledValues / columns, 8, kSampledRows);
  std::vector<double> row(columns);
  std::vector<double> next(columns);
  std::vector<double> distant(columns);
  std::vector<double> near_sums(columns);
  std::vector<double> far_sums(columns);
  double below = 0;
  double across = 0;
  const auto square = [](double x) { return x * x; };
  Random random(0);
  for (std::size_t sample = 0; sample < samples; ++sample) {
    const std::size_t at = std::uint64_t{sample} * (rows - 1) / samples;
    read_numbers(array, at * columns, row);
    read_numbers(array, std::min(at + 1, rows - 1) * columns, next);
    read_numbers(array, random.below(rows) * columns, distant);
    for (std::size_t i = 0; i < columns; ++i) {
      near_sums[i] += square(row[i] - next[i]);
      far_sums[i] += square(row[i] - distant[i]);
    }
    for (std::size_t i = 0; side >= 4 && i + side < columns; ++i) {
      below += square(row[i] - row[i + side]);
      across += square(row[i] - row[i + side / 2]);
    }
  }
  // Column by column, since a table's columns may differ in scale.
  double ratios = 0;
  double varying = 0;
  for (std::size_t i = 0; i < columns; ++i) {
    ratios += far_sums[i] > 0 ? std::min(near_sums[i] / far_sums[i], 2.0) : 0;
    varying += far_sums[i] > 0 ? 1 : 0;
  }
  return {rows < 8 ? NAN : ratios / varying, below / across};
}

class AxesFinder {
 public:
  AxesFinder(const LabelledArray& data, const ValueRange& values, std::size_t label_count,
             const ReadOptions& options)
      : data_(data),
        shape_(data.array.shape),
        values_(values),
        label_count_(label_count),
        options_(options),
        wants_pictures_(options.as == ItemKind::pictures || data.kind == ItemKind::pictures ||
                        asks_for_encoding(options) || options.white ||
                        options.kind == EncodingKind::frqi),
        is_8_bit_(data.array.dtype == kDtypeOf<std::uint8_t> && !data.is_text) {}

  Axes find() const {
    switch (shape_.size()) {
      case 1:
        return one_axis();
      case 2:
        return two_axes();
      case 3:
        return three_axes();
      case 4:
        return four_axes();
      default:
        fail("an array of shape {} holds neither pictures nor vectors", shape_text(shape_));
    }
  }

 private:
  [[noreturn]] void ask(std::string_view readings, std::string_view answers) const {
    fail("the shape {} could be {}: give {}", shape_text(shape_), readings, answers);
  }

  Axes one_axis() const {
    ValueCounts counts;
    for (std::size_t i = 0; i < shape_[0] && values_.whole; ++i) {
      double value = 0;
      read_numbers(data_.array, i, {&value, 1});
      counts.add(value);
    }
    const bool like_labels = shape_[0] > 16 && counts.look_like_labels();
    if (label_count_ > 1 || (like_labels && options_.as != ItemKind::pictures)) {
      fail(
          "found what looks like {}; are the images and labels swapped? If it is one vector, give "
          "--as vectors",
          count_of(shape_[0], "label"));
    }
    return wants_pictures_ ? Axes{"hw"} : Axes{};
  }

  /// Whether the array is one picture, as opposed to an item in each row.
  bool is_one_picture(const Roughness& roughness) const {
    const std::size_t rows = shape_[0];
    const std::size_t columns = shape_[1];
    if (data_.is_table || (label_count_ == rows && rows > 1)) {
      return false;
    }
    if (rows == columns || (label_count_ == 1 && rows > 1)) {
      return true;
    }
    const std::size_t shorter = std::min(rows, columns);
    const bool could_fold = square_side(columns) >= kLeastFlatSide;
    if (!values_.could_be_pixels()) {  // As a picture it gets a message about its values.
      return shorter >= 16 && roughness.rows_are_related();
    }
    if (could_fold && roughness.rows_fold()) {
      return false;
    }
    if (std::max(rows, columns) / 4 >= shorter) {
      if (shorter < 32 || !roughness.rows_are_related()) {
        return false;
      }
    } else if (roughness.rows_are_related() && shorter >= 16) {
      return true;
    } else if (!could_fold && (is_8_bit_ || wants_pictures_)) {
      return square_side(columns - 1) < kLeastFlatSide;
    } else if (roughness.rows_are_unrelated() && (could_fold || !values_.whole)) {
      return false;
    }
    ask(formatted("one picture or {} items", rows),
        could_fold ? "--axes h,w or --axes n,hw or --as vectors" : "--axes h,w or --as vectors");
  }

  Axes two_axes() const {
    if (data_.kind == ItemKind::vectors && !wants_pictures_) {
      return {};
    }
    const Roughness roughness = measure_roughness(data_.array);
    if (is_one_picture(roughness)) {
      return {"h", "w"};
    }
    const std::size_t columns = shape_[1];
    const std::size_t side = square_side(columns);
    if (!wants_pictures_ && !values_.could_be_pixels()) {
      return {};
    }
    if (columns % 3 == 0 && square_side(columns / 3) >= kLeastFlatSide) {
      ask("colour pictures stored by plane or by pixel, or vectors",
          "--axes n,chw or --axes n,hwc or --as vectors");
    }
    if (values_.whole && square_side(columns - 1) >= kLeastFlatSide &&
        data_.labels.classes.empty()) {
      ask("pictures with their labels, or vectors",
          "--label-column first or --label-column last or --as vectors");
    }
    const bool like_pixels = is_8_bit_ || side == 28 || roughness.rows_fold();
    if (wants_pictures_ || (side > 1 && like_pixels)) {
      return {"n", "hw"};
    }
    if (side >= kLeastFlatSide || (side >= 4 && values_.whole)) {
      ask(formatted("pictures of {0}x{0} or vectors", side), "--as pictures or --as vectors");
    }
    return {};
  }

  Axes three_axes() const {
    const auto [first, second, last] = std::tie(shape_[0], shape_[1], shape_[2]);
    if (std::min(second, last) <= 4 && std::max(second, last) > 16 * first) {
      // Too thin for pictures as they stand.
      ask("flattened pictures, or vectors",
          last <= 4 ? "--axes n,hw,c or --as vectors" : "--axes n,c,hw or --as vectors");
    }
    if (label_count_ == first && first > 1) {
      return {"n", "h", "w"};
    }
    if (last <= 4 && last != 2 && second != last) {
      return {"h", "w", "c"};
    }
    if (last == 2 && second != last) {
      ask("one grey picture with transparency, two pictures, or vectors",
          "--axes h,w,c or --axes h,w,n or --as vectors");
    }
    if (first == second && last > 4 && last != first) {  // As MATLAB stacks them.
      ask("pictures along the first axis or the last", "--axes n,h,w or --axes h,w,n");
    }
    const std::optional<int> channels =
        options_.encoding ? options_.encoding->channels : options_.channels;
    if (first != 3 || (channels == 1 && label_count_ != 1)) {
      return {"n", "h", "w"};
    }
    if (last == 3 || (channels != 3 && label_count_ != 1)) {
      ask("three grey pictures or one in colour", "--axes n,h,w or --axes c,h,w");
    }
    return {"c", "h", "w"};
  }

  Axes four_axes() const {
    const bool pixel_fits = shape_[3] <= 4;
    const bool plane_fits = shape_[1] <= 4 && shape_[1] != 2 && (label_count_ < 2 || shape_[0] > 1);
    if (!pixel_fits && !plane_fits) {
      if (shape_[0] == 1) {  // The paper's files have an axis for their one patch.
        return {"c", "n", "h", "w"};
      }
      fail(
          "the shape {} has no axis of 1, 3 or 4 channels second or last; give --axes, such as "
          "h,w,c,n",
          shape_text(shape_));
    }
    // Only in tiny pictures could either axis be the channels. Take the square reading.
    const bool pixel_square = shape_[1] == shape_[2];
    const bool plane_square = shape_[2] == shape_[3];
    if (pixel_fits && plane_fits && shape_[3] > 1 && pixel_square == plane_square) {
      ask("pictures with the channels first or last", "--axes n,c,h,w or --axes n,h,w,c");
    }
    const bool by_plane = !pixel_fits || (plane_fits && plane_square && !pixel_square);
    return by_plane ? Axes{"n", "c", "h", "w"} : Axes{"n", "h", "w", "c"};
  }

  const LabelledArray& data_;
  const Shape& shape_;
  const ValueRange& values_;
  std::size_t label_count_;
  const ReadOptions& options_;
  bool wants_pictures_;
  bool is_8_bit_;
};

}  // namespace

Axes find_axes(const LabelledArray& data, const ValueRange& values, std::size_t label_count,
               const ReadOptions& options) {
  if (options.as == ItemKind::vectors) {
    return {};
  }
  if (!options.axes.empty() || !data.axes.empty()) {
    return options.axes.empty() ? data.axes : options.axes;
  }
  return AxesFinder(data, values, label_count, options).find();
}

}  // namespace qixel::formats
