// Text in arrays and in messages.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>

#include "formats/parsers.hpp"
#include "formats/printing.hpp"

namespace qixel {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

// The standard library's converters between UTF-8 and UTF-32 are deprecated.
std::u32string to_utf32(std::string_view text) {
  std::u32string points;
  const ByteView bytes = bytes_of(text);
  for (std::size_t i = 0; i < bytes.size();) {
    const unsigned lead = bytes[i++];
    int missing = (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0);
    char32_t point = missing == 0 ? lead : lead & (0x3FU >> missing);
    const bool stray = missing == 0 && lead >= 0x80;
    for (; missing > 0 && i < bytes.size() && bytes[i] >> 6 == 2; --missing) {
      point = point << 6 | (bytes[i++] & 0x3FU);
    }
    points += stray || missing > 0 || point > 0x10FFFF ? kReplacement : point;
  }
  return points;
}

std::string to_utf8(std::u32string_view points) {
  std::string text;
  for (char32_t point : points) {
    if (point > 0x10FFFF || (point >= 0xD800 && point < 0xE000)) {
      point = kReplacement;
    }
    int more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    text += static_cast<char>(more == 0 ? point : 0xFF80U >> more | point >> 6 * more);
    while (more-- > 0) {
      text += static_cast<char>(0x80U | (point >> 6 * more & 0x3FU));
    }
  }
  return text;
}

std::string element_text(const Array& array, std::size_t index) {
  const ByteView element = array.bytes.subspan(index * array.dtype.size, array.dtype.size);
  if (array.dtype.kind == 'U') {
    std::u32string points(element.size() / 4, 0);
    std::memcpy(points.data(), element.data(), element.size());
    return to_utf8(points.c_str());
  }
  if (array.dtype.kind == 'S') {
    return formats::valid_utf8(std::string(text_of(element)).c_str());
  }
  double value = 0;
  read_numbers(array, index, {&value, 1});
  if (!(std::abs(value) < 0x1p53) || value != std::floor(value)) {
    fail("expected text or whole numbers, found " + formats::number_text(value));
  }
  return std::to_string(static_cast<std::int64_t>(value));
}

/// Removes the leading digits of `text` and returns them without leading zeros.
std::string_view take_digits(std::string_view& text) noexcept {
  std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size()));
}

}  // namespace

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
    fail(std::to_string(array.size()) + " entries are over the limit of " +
         std::to_string(kMaxItems));
  }
  std::vector<std::string> texts(array.size());
  for (std::size_t i = 0; i < texts.size(); ++i) {
    texts[i] = element_text(array, i);
  }
  return texts;
}

namespace formats {

std::string valid_utf8(std::string_view text) {
  return to_utf8(to_utf32(text));
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return lower;
}

std::string one_line(std::string_view text) {
  const auto unsafe = [](char32_t c) {
    const bool control = c < ' ' || (c >= 0x7F && c < 0xA0);
    const bool separator_or_direction = (c >= 0x2028 && c < 0x202F) || (c >= 0x2066 && c < 0x206A);
    return control || separator_or_direction || c == 0xFFFE || c == 0xFFFF;
  };
  if (std::all_of(text.begin(), text.end(), [](char c) { return c >= ' ' && c < 0x7F; })) {
    return std::string(text);
  }
  std::u32string points = to_utf32(text);
  std::replace_if(points.begin(), points.end(), unsafe, U' ');
  return to_utf8(points);
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 40;
  return '"' + one_line(text.substr(0, kLongest)) + (text.size() > kLongest ? "...\"" : "\"");
}

std::string number_text(double value) {
  return std::isnan(value) ? "NaN" : joined(Digits{value, 6});
}

std::optional<std::int64_t> parse_integer(std::string_view text) noexcept {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) {
    return std::nullopt;
  }
  return value;
}

bool natural_less(std::string_view a, std::string_view b) noexcept {
  const bool plain_less = a < b;  // Settles ties such as "01" and "1".
  while (!a.empty() && !b.empty()) {
    if (is_digit(a[0]) && is_digit(b[0])) {
      const std::string_view x = take_digits(a);
      const std::string_view y = take_digits(b);
      if (x != y) {
        return x.size() != y.size() ? x.size() < y.size() : x < y;
      }
    } else if (a[0] != b[0]) {
      return a.substr(0, 1) < b.substr(0, 1);
    } else {
      a.remove_prefix(1);
      b.remove_prefix(1);
    }
  }
  return a.empty() && b.empty() ? plain_less : a.empty();
}

}  // namespace formats
}  // namespace qixel
