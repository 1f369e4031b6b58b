#include "formats/import/picture_array.hpp"

#include <algorithm>

namespace qixel::formats {
namespace {

/// How far resampling may leave a fraction outside 0 to 1.
constexpr double kFractionSlack = 1e-5;
/// Values up to this share of white look black.
constexpr double kDarkShare = 1.0 / 16;

ValueRange byte_range(ByteView bytes) noexcept {
  constexpr std::size_t kRun = 256;  // A fixed length lets the loop vectorise.
  std::uint8_t low = 255;
  std::uint8_t high = 0;
  const auto take = [&](auto run) {
    for (const std::uint8_t value : run) {
      low = std::min(low, value);
      high = std::max(high, value);
    }
  };
  for (; bytes.size() > kRun && high - low < 255; bytes = bytes.subspan(kRun)) {
    take(bytes.first<kRun>());
  }
  take(bytes.first(std::min(bytes.size(), kRun)));
  return {static_cast<double>(low), static_cast<double>(high)};
}

/// Where an axis runs over several things, pictures are square and RGB.
std::size_t extent_of(char letter, const std::string& letters, std::size_t extent) noexcept {
  if (letters.size() == 1) {
    return extent;
  }
  const bool has_channels = letters.find('c') != std::string::npos;
  const std::size_t pixels = has_channels ? extent / 3 : extent;
  const bool has_both = letters.size() == (has_channels ? 3 : 2);
  return letter == 'c' ? 3 : (has_both ? square_side(pixels) : pixels);
}

}  // namespace

bool ValueRange::could_be_pixels() const noexcept {
  return !any_nan && low >= -kFractionSlack && (whole || high <= 1 + kFractionSlack);
}

ValueRange value_range(const Array& array) {
  if (array.dtype == kDtypeOf<std::uint8_t>) {
    return byte_range(array.bytes);
  }
  ValueRange range;
  std::array<double, 1024> buffer{};
  for (std::size_t first = 0; first < array.size(); first += buffer.size()) {
    const std::span<double> chunk(buffer.data(), std::min(buffer.size(), array.size() - first));
    read_numbers(array, first, chunk);
    for (const double value : chunk) {
      range.low = std::min(range.low, value);
      range.high = std::max(range.high, value);
      range.whole = range.whole && value == std::floor(value);
      range.any_nan = range.any_nan || std::isnan(value);
    }
  }
  return range;
}

double white_of_whole_numbers(double highest) noexcept {
  for (const double white : {255, 1023, 4095, 16383}) {
    if (highest <= white) {
      return highest <= 16 ? std::max(highest, 1.0) : white;
    }
  }
  return 65535;
}

double find_white(const ValueRange& values, Dtype dtype, std::optional<double> given,
                  double usual) {
  const std::string range =
      formatted("values from {} to {}", number_text(values.low), number_text(values.high));
  if (values.any_nan || values.low < -kFractionSlack || std::isinf(values.high)) {
    fail("found {}{}; pixels run from 0 for black, so for other data give --as vectors",
         values.low > values.high ? "only NaN" : range,
         values.any_nan && values.low <= values.high ? " and NaN" : "");
  }
  if (given) {
    return *given;
  }
  usual = dtype.size == 1 ? std::min(usual, 255.0) : usual;
  if (values.high > 1 + kFractionSlack && values.high <= usual) {
    return usual;
  }
  // In other types than uint16, a value over 255 may be a slip in an 8-bit table.
  if (values.whole && (values.high <= 255 || dtype == kDtypeOf<std::uint16_t>)) {
    return white_of_whole_numbers(values.high);
  }
  if (values.high <= kDarkShare || values.high > 1 + kFractionSlack) {
    fail(
        "found {}; to read them as pixels say which is white, or else give --as vectors: --white "
        "{}",
        range, number_text(values.high > 16 ? white_of_whole_numbers(values.high) : values.high));
  }
  return 1;
}

std::size_t square_side(std::size_t area) noexcept {
  const auto side = static_cast<std::size_t>(std::sqrt(static_cast<double>(area)));
  return side * side == area ? side : 0;
}

PictureArray::PictureArray(Array array, const Axes& axes, double white)
    : array_(std::move(array)), scale_(255 / white) {
  const Shape& shape = array_.shape;
  if (axes.size() != shape.size()) {
    fail("--axes names {}, but the shape is {}", axes.size(), shape_text(shape));
  }
  std::map<char, std::size_t> extents{{'c', 1}};
  std::size_t stride = 1;
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    const std::size_t next_stride = stride * shape[axis];
    for (auto letter = axes[axis].rbegin(); letter != axes[axis].rend(); ++letter) {
      const std::size_t extent = extents[*letter] = extent_of(*letter, axes[axis], shape[axis]);
      if (*letter == 'n') {
        count_ = extent;
        item_stride_ = stride;
      } else if (extent > 1) {
        axes_.insert(axes_.begin(), {*letter, extent, stride});
      }
      stride *= extent;
    }
    if (stride != next_stride || extents['c'] > 4) {
      fail("{} values are not {}, so the shape {} does not hold pictures", shape[axis],
           axes[axis] == "c" ? "1 to 4 channels" : "a square", shape_text(shape));
    }
  }
  check_image_size(extents['w'], extents['h']);
  view_ = {static_cast<int>(extents['w']),
           static_cast<int>(extents['h']),
           static_cast<int>(extents['c']),
           {}};
  const std::map<char, std::size_t> strides{
      {'c', 1}, {'w', extents['c']}, {'h', extents['c'] * extents['w']}};
  for (Axis& axis : axes_) {
    axis.to = strides.at(axis.letter);
  }
  if (axes_.empty() || axes_.back().from != 1) {
    axes_.push_back({' ', 1, 1, 1});
  } else if (axes_.size() > 1 && axes_.back().letter == 'c') {
    // Interleaved channels make one run with their row.
    if (Axis& outer = axes_[axes_.size() - 2]; outer.letter == 'w' && outer.from == outer.to) {
      outer = {'w', outer.extent * outer.from, 1, 1};
      axes_.pop_back();
    }
  }
}

void PictureArray::convert(std::size_t level, std::size_t from, std::size_t to) {
  const Axis& axis = axes_[level];
  if (level + 1 < axes_.size()) {
    for (std::size_t i = 0; i < axis.extent; ++i) {
      convert(level + 1, from + i * axis.from, to + i * axis.to);
    }
    return;
  }
  run_.resize(axis.extent);
  read_numbers(array_, from, run_);
  const std::size_t step = axis.to;
  for (const double scale = scale_; const double value : run_) {
    pixels_[to] = static_cast<std::uint8_t>(std::nearbyint(std::clamp(value * scale, 0.0, 255.0)));
    to += step;
  }
}

ImageView PictureArray::picture(std::size_t index) {
  const std::size_t size = array_.size() / count_;
  const auto in_place = [](const Axis& axis) { return axis.from == axis.to; };
  if (array_.dtype == kDtypeOf<std::uint8_t> && scale_ == 1 &&
      std::all_of(axes_.begin(), axes_.end(), in_place)) {
    view_.pixels = array_.bytes.subspan(index * item_stride_, size);
  } else {
    pixels_.resize(size);
    convert(0, index * item_stride_, 0);
    view_.pixels = pixels_;
  }
  return view_;
}

}  // namespace qixel::formats
