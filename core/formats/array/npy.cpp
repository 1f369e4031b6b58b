// NumPy's .npy format, versions 1.0 to 3.0.
#include <algorithm>
#include <charconv>

#include "formats/array/storage.hpp"

namespace qixel {
namespace {

using namespace formats;

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr std::size_t kMaxHeaderBytes = 10000;  // NumPy's own limit.
constexpr std::size_t kMaxAxes = 32;

struct NpyHeader {
  Dtype dtype;
  Shape shape;
  bool big_endian = false;
  bool fortran_order = false;
};

[[noreturn]] void damaged() {
  fail("the .npy header is damaged");
}

/// What follows `key` and its colon in the header's Python dictionary.
std::string_view value_of(std::string_view dictionary, std::string_view key) {
  const std::size_t colon = dictionary.find(':', dictionary.find(key));
  const std::size_t start = dictionary.find_first_not_of(": ", colon);
  if (start == std::string_view::npos) {
    damaged();
  }
  return dictionary.substr(start);
}

/// Such as "<f8".
std::string_view descr_of(std::string_view dictionary) {
  const std::string_view descr = value_of(dictionary, "descr");
  if (descr[0] == '[') {
    fail("arrays of records are not read; save plain numbers");
  }
  return descr.substr(1, descr.find(descr[0], 1) - 1);
}

Dtype parse_dtype(std::string_view descr) {
  if (descr.size() >= 2 && descr[1] == 'O') {
    fail("object arrays are not read, as they hold pickled code; save plain numbers or text");
  }
  const char kind = descr.size() >= 3 ? descr[1] : '?';
  const std::int64_t size = kind == '?' ? 0 : parse_integer(descr.substr(2)).value_or(0);
  const bool word = size == 2 || size == 4 || size == 8;
  const bool known = (kind == 'b' && size == 1) || (kind == 'f' && word) ||
                     ((kind == 'i' || kind == 'u') && (word || size == 1)) ||
                     (kind == 'c' && (size == 8 || size == 16)) ||
                     ((kind == 'U' || kind == 'S') && size > 0 && size < 1 << 24);
  if (!known) {
    fail("arrays of type " + excerpt(descr) + " are not read");
  }
  return {kind, static_cast<std::size_t>(kind == 'U' ? 4 * size : size)};
}

Shape parse_shape(std::string_view text) {
  if (text[0] != '(' || text.find(')') == std::string_view::npos) {
    damaged();
  }
  Shape shape;
  // Python 2 wrote an L after each extent.
  while ((text = text.substr(text.find_first_not_of(", L", shape.empty() ? 1 : 0)))[0] != ')') {
    const auto [end, error] =
        std::from_chars(text.data(), text.data() + text.size(), shape.emplace_back());
    if (error != std::errc() || shape.size() > kMaxAxes) {
      damaged();
    }
    text.remove_prefix(end - text.data());
  }
  return shape;
}

/// Leaves the stream at the first element, having checked that all elements follow.
NpyHeader read_header(std::uint64_t size, const ReadNext& read_next) {
  const auto take = [&](std::size_t count) {
    if (count > size) {
      fail("the file is truncated inside its .npy header");
    }
    Bytes bytes(count);
    read_next(bytes);
    size -= count;
    return bytes;
  };
  const Bytes start = take(kMagic.size() + 2);
  const int major = start[kMagic.size()];
  if (!text_of(start).starts_with(kMagic) || major < 1 || major > 3) {
    fail("not an .npy file of version 1 to 3");
  }
  std::size_t length = 0;
  for (int shift = 0; const std::size_t byte : take(major == 1 ? 2 : 4)) {
    length |= byte << std::exchange(shift, shift + 8);
  }
  if (length > kMaxHeaderBytes) {
    damaged();
  }
  const Bytes bytes = take(length);
  const std::string_view dictionary = text_of(bytes);
  const std::string_view descr = descr_of(dictionary);
  NpyHeader header{parse_dtype(descr), parse_shape(value_of(dictionary, "shape")),
                   descr.starts_with('>'),
                   value_of(dictionary, "fortran_order").starts_with("True")};
  check_payload(header.dtype, header.shape, size);
  return header;
}

Array from_fortran_order(const Array& array) {
  Array result = allocate_array(array.dtype, array.shape);
  const std::size_t size = array.dtype.size;
  Shape strides;
  std::size_t stride = size;
  for (const std::size_t extent : array.shape) {
    strides.push_back(std::exchange(stride, stride * extent));
  }
  Shape index(array.shape.size());
  std::size_t from = 0;
  const auto bytes = writable_bytes(result);
  for (std::size_t to = 0; to < bytes.size(); to += size) {
    std::copy_n(&array.bytes[from], size, &bytes[to]);
    for (std::size_t axis = index.size(); axis-- > 0;) {
      from += strides[axis];
      if (++index[axis] < array.shape[axis]) {
        break;
      }
      from -= strides[axis] * std::exchange(index[axis], 0);
    }
  }
  return result;
}

Array normalised(Array array, const NpyHeader& header) {
  if (header.big_endian) {
    array = byte_swapped(array);
  }
  return header.fortran_order ? from_fortran_order(array) : array;
}

}  // namespace

Dtype formats::npy_dtype(ByteView head) {
  return parse_dtype(descr_of(text_of(head)));
}

Array read_npy(ByteView bytes) {
  const NpyHeader header = read_header(bytes.size(), [&](std::span<std::uint8_t> next) {
    std::copy_n(bytes.begin(), next.size(), next.begin());
    bytes = bytes.subspan(next.size());
  });
  return normalised(borrow_array(header.dtype, header.shape, bytes), header);
}

Array read_npy(std::uint64_t size, const ReadNext& read_next) {
  const NpyHeader header = read_header(size, read_next);
  Array array = allocate_array(header.dtype, header.shape);
  read_next(writable_bytes(array));
  return normalised(std::move(array), header);
}

Bytes npy_header(Dtype dtype, const Shape& shape) {
  const char order = dtype.size == 1 || dtype.kind == 'S' ? '|' : '<';
  std::string text = std::string("{'descr': '") + order + dtype.kind +
                     std::to_string(dtype.kind == 'U' ? dtype.size / 4 : dtype.size) +
                     "', 'fortran_order': False, 'shape': " + shape_text(shape) + ", }";
  // With the magic, version, length and newline, the header fills a multiple of 64 bytes.
  text.append(63 - (kMagic.size() + 4 + text.size()) % 64, ' ');
  text += '\n';
  const std::string version_and_length{1, 0, static_cast<char>(text.size() & 255),
                                       static_cast<char>(text.size() >> 8)};
  text = std::string(kMagic) + version_and_length + text;
  return {text.begin(), text.end()};
}

Bytes write_npy(const Array& array) {
  Bytes bytes = npy_header(array.dtype, array.shape);
  bytes.insert(bytes.end(), array.bytes.begin(), array.bytes.end());
  return bytes;
}

}  // namespace qixel
