#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "formats/array/storage.hpp"

namespace qixel {
namespace {

static_assert(std::endian::native == std::endian::little);

double from_half(std::uint16_t bits) noexcept {
  const int exponent = (bits >> 10) & 31;
  const int fraction = bits & 1023;
  double value = std::ldexp(exponent == 0 ? 2 * fraction : fraction + 1024, exponent - 25);
  if (exponent == 31) {
    value = fraction == 0 ? INFINITY : NAN;
  }
  return (bits >> 15) != 0 ? -value : value;
}

/// Converts from T if that is the element type.
template <class T>
bool convert(Dtype dtype, const std::uint8_t* bytes, std::span<double> values) noexcept {
  if (dtype != kDtypeOf<T>) {
    return false;
  }
  for (std::size_t i = 0; i < values.size(); ++i) {
    T element;
    std::memcpy(&element, bytes + i * sizeof(T), sizeof(T));
    values[i] = static_cast<double>(element);
  }
  return true;
}

template <class... Types>
bool convert_any(Dtype dtype, const std::uint8_t* bytes, std::span<double> values) noexcept {
  return (convert<Types>(dtype, bytes, values) || ...);
}

}  // namespace

namespace formats {

std::size_t byte_count(Dtype dtype, const Shape& shape) {
  // Empty axes count as one, so that no extent escapes the limit.
  auto bound = static_cast<double>(dtype.size);
  std::size_t bytes = dtype.size;
  for (const std::size_t extent : shape) {
    bound *= static_cast<double>(std::max<std::size_t>(extent, 1));
    bytes *= extent;
  }
  if (bound > static_cast<double>(kMaxFileBytes)) {
    fail("an array of shape {} needs {:.6g} GB, over the limit of {} GB", shape_text(shape),
         bound / 1e9, kMaxFileBytes / 1'000'000'000);
  }
  return bytes;
}

void check_payload(Dtype dtype, const Shape& shape, std::uint64_t available) {
  const std::size_t promised = byte_count(dtype, shape);
  if (promised != available) {
    fail("the file is {}: its header promises {} bytes for shape {}, but {} follow",
         promised > available ? "truncated" : "too long", promised, shape_text(shape), available);
  }
}

Array allocate_array(Dtype dtype, Shape shape) {
  const std::size_t size = byte_count(dtype, shape);
  auto storage = std::make_shared<std::vector<double>>((size + 7) / 8);
  const ByteView bytes(reinterpret_cast<const std::uint8_t*>(storage->data()), size);
  return {dtype, std::move(shape), bytes, std::move(storage)};
}

std::span<std::uint8_t> writable_bytes(const Array& allocated) noexcept {
  return {reinterpret_cast<std::uint8_t*>(allocated.storage->data()), allocated.bytes.size()};
}

Array byte_swapped(const Array& array) {
  std::size_t word = array.dtype.size;
  if (array.dtype.kind == 'c') {
    word /= 2;
  } else if (array.dtype.kind == 'U') {
    word = 4;
  }
  if (word == 1 || array.dtype.kind == 'S') {
    return array;
  }
  Array swapped = copy_array(array.dtype, array.shape, array.bytes);
  const auto bytes = writable_bytes(swapped);
  for (auto first = bytes.begin(); first != bytes.end(); first += word) {
    std::reverse(first, first + word);
  }
  return swapped;
}

}  // namespace formats

Array borrow_array(Dtype dtype, Shape shape, ByteView bytes) {
  if (formats::byte_count(dtype, shape) != bytes.size()) {
    fail("{} values do not fill the shape {}", bytes.size() / dtype.size, shape_text(shape));
  }
  return {dtype, std::move(shape), bytes, nullptr};
}

Array copy_array(Dtype dtype, Shape shape, ByteView bytes) {
  Array array = formats::allocate_array(dtype, borrow_array(dtype, std::move(shape), bytes).shape);
  std::copy(bytes.begin(), bytes.end(), formats::writable_bytes(array).begin());
  return array;
}

void read_numbers(const Array& array, std::size_t first, std::span<double> values) {
  if (first > array.size() || values.size() > array.size() - first) {
    fail("an array of shape " + shape_text(array.shape) + " has too few values");
  }
  const std::uint8_t* bytes = array.bytes.data() + first * array.dtype.size;
  if (array.dtype.kind == 'b') {
    std::transform(bytes, bytes + values.size(), values.begin(), [](int b) { return b != 0; });
  } else if (array.dtype == Dtype{'f', 2}) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = from_half(bytes[2 * i] | bytes[2 * i + 1] << 8);
    }
  } else if (!convert_any<std::uint8_t, float, double, std::int8_t, std::int16_t, std::uint16_t,
                          std::int32_t, std::uint32_t, std::int64_t, std::uint64_t>(
                 array.dtype, bytes, values)) {
    fail(std::string("expected real numbers, found ") +
         (array.dtype.kind == 'c' ? "complex ones" : "text"));
  }
}

std::string shape_text(const Shape& shape) {
  std::string text;
  for (const std::size_t extent : shape) {
    text += (text.empty() ? "" : ", ") + std::to_string(extent);
  }
  return "(" + text + (shape.size() == 1 ? ",)" : ")");
}

}  // namespace qixel
