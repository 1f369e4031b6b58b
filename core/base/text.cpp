// The one file that holds fmt's implementation, so that no library has to be linked.
#define FMT_HEADER_ONLY
#define FMT_STATIC_THOUSANDS_SEPARATOR ','
#include "base/text.hpp"

#include <fmt/format.h>
#include <utf8/cpp17.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace qixel {
namespace {

/// Removes the leading digits of `text` and returns them without leading zeros.
std::string_view take_digits(std::string_view& text) noexcept {
  std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size()));
}

}  // namespace

void append_formatted(std::string& text, fmt::string_view pattern, fmt::format_args values) {
  fmt::memory_buffer buffer;
  fmt::vformat_to(fmt::appender(buffer), pattern, values);
  text.append(buffer.data(), buffer.size());
}

std::string count_of(std::size_t count, std::string_view noun) {
  std::string text = std::to_string(count);
  for (std::size_t end = text.size(); end > 3; end -= 3) {
    text.insert(end - 3, 1, ',');
  }
  text.append(" ").append(noun);
  return count == 1 ? text : text + (noun.ends_with('s') || noun.ends_with("ch") ? "es" : "s");
}

std::u32string to_utf32(std::string_view text) {
  return utf8::utf8to32(valid_utf8(text));
}

std::string to_utf8(std::u32string_view points) {
  std::string text;
  for (const char32_t point : points) {
    const bool valid = point <= 0x10FFFF && (point < 0xD800 || point >= 0xE000);
    utf8::append(valid ? point : U'\uFFFD', text);
  }
  return text;
}

std::string valid_utf8(std::string_view text) {
  return utf8::replace_invalid(text);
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
  return std::isnan(value) ? "NaN" : formatted("{:.6g}", value);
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

}  // namespace qixel
