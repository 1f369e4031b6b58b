// Text in arrays.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "formats/array/storage.hpp"

namespace qixel {
namespace {

std::string element_text(const Array& array, std::size_t index) {
  const ByteView element = array.bytes.subspan(index * array.dtype.size, array.dtype.size);
  if (array.dtype.kind == 'U') {
    std::u32string points(element.size() / 4, 0);
    std::memcpy(points.data(), element.data(), element.size());
    return to_utf8(points.c_str());
  }
  if (array.dtype.kind == 'S') {
    return formats::escaped_text(std::string(text_of(element)).c_str());
  }
  double value = 0;
  read_numbers(array, index, {&value, 1});
  if (!(std::abs(value) < 0x1p53) || value != std::floor(value)) {
    fail("expected text or whole numbers, found " + number_text(value));
  }
  return std::to_string(static_cast<std::int64_t>(value));
}

}  // namespace

std::string formats::escaped_text(std::string_view text) {
  std::string escaped = valid_utf8(text);
  if (escaped != text) {
    escaped.clear();
    for (const std::uint8_t byte : bytes_of(text)) {
      escaped += byte < 0x80 ? std::string(1, static_cast<char>(byte)) : formatted("\\x{:X}", byte);
    }
  }
  return escaped;
}

Array texts_array(std::span<const std::string> texts) {
  std::size_t longest = 1;
  for (const std::string& text : texts) {
    longest = std::max(longest, to_utf32(text).size());
  }
  Array array = formats::allocate_array({'U', 4 * longest}, {texts.size()});
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const std::u32string points = to_utf32(texts[i]);
    std::memcpy(&formats::writable_bytes(array)[4 * longest * i], points.data(), 4 * points.size());
  }
  return array;
}

Array text_array(std::string_view text) {
  Array array = texts_array(std::array{std::string(text)});
  array.shape.clear();
  return array;
}

std::vector<std::string> read_texts(const Array& array) {
  if (array.size() > kMaxItems) {
    fail("{} entries are over the limit of {}", array.size(), kMaxItems);
  }
  std::vector<std::string> texts(array.size());
  for (std::size_t i = 0; i < texts.size(); ++i) {
    texts[i] = element_text(array, i);
  }
  return texts;
}

}  // namespace qixel
