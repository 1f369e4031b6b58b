// Formatting, UTF-8 and users' text in messages. Formatting ignores the locale.
#pragma once

#include <fmt/core.h>

#include <optional>

#include <qixel/base.hpp>

namespace qixel {

void append_formatted(std::string& text, fmt::string_view pattern, fmt::format_args values);

/// Appends in place, with the patterns of std::format.
template <class... Values>
void append_format(std::string& text, fmt::format_string<const Values&...> pattern,
                   const Values&... values) {
  append_formatted(text, pattern, fmt::make_format_args(values...));
}

/// Not named `format`, which lookup by argument would confuse with C++20's own.
template <class... Values>
std::string formatted(fmt::format_string<const Values&...> pattern, const Values&... values) {
  std::string text;
  append_formatted(text, pattern, fmt::make_format_args(values...));
  return text;
}

/// `fail` with a formatted message.
template <class First, class... Rest>
[[noreturn]] void fail(fmt::format_string<const First&, const Rest&...> pattern, const First& first,
                       const Rest&... rest) {
  fail(formatted(pattern, first, rest...));
}

/// "1 picture", "70,000 pictures".
std::string count_of(std::size_t count, std::string_view noun);

/// Both replace what is not valid Unicode.
std::u32string to_utf32(std::string_view text);
std::string to_utf8(std::u32string_view points);

constexpr bool is_digit(char c) noexcept {
  return c >= '0' && c <= '9';
}

/// Replaces bytes that are not UTF-8.
std::string valid_utf8(std::string_view text);
/// Also replaces what could end a comment's line, drive a terminal or break XML by a space.
std::string one_line(std::string_view text);
std::string lower_case(std::string_view text);
/// A piece of a file for a message: quoted, short and on one line.
std::string excerpt(std::string_view text);
/// Six significant digits, for a message.
std::string number_text(double value);
std::optional<std::int64_t> parse_integer(std::string_view text) noexcept;
/// Orders runs of digits by value, so that "2.png" precedes "10.png".
bool natural_less(std::string_view a, std::string_view b) noexcept;

}  // namespace qixel
