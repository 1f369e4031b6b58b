// Text with numbers in it, whatever the locale, and built in place: exports are mostly this.
#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <string>
#include <string_view>

namespace qixel::formats {

/// Prints as "%.*g" does in the C locale.
struct Digits {
  double value;
  int count;
};

void append_part(std::string& text, Digits number);

inline void append_part(std::string& text, std::string_view part) {
  text.append(part);
}

inline void append_part(std::string& text, char part) {
  text.push_back(part);
}

template <std::integral Integer>
void append_part(std::string& text, Integer number) {
  std::array<char, 24> digits;
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  text.append(digits.data(), end - digits.data());
}

/// Appends text, characters, whole numbers, and anything else that has an `append_part`.
template <class... Parts>
void append(std::string& text, const Parts&... parts) {
  (append_part(text, parts), ...);
}

template <class... Parts>
std::string joined(const Parts&... parts) {
  std::string text;
  append(text, parts...);
  return text;
}

}  // namespace qixel::formats
