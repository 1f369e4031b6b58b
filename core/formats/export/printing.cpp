#include "formats/export/printing.hpp"

#include <algorithm>
#include <cstdio>

namespace qixel::formats {

void append_part(std::string& text, Digits number) {
  std::array<char, 40> buffer{};
#ifdef __cpp_lib_to_chars
  const char* end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), number.value,
                                  std::chars_format::general, number.count)
                        .ptr;
#else  // Emscripten's library converts only integers.
  char* end = buffer.data();
  end += std::snprintf(end, buffer.size(), "%.*g", number.count, number.value);
  std::replace(buffer.data(), end, ',', '.');
#endif
  text.append(buffer.data(), end - buffer.data());
}

}  // namespace qixel::formats
