#include "text.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace qixel::cli {

std::string duration_text(double seconds) {
  if (seconds < 1) {
    return formatted("{:.{}f} ms", 1000 * seconds, seconds < 0.01 ? 1 : 0);
  }
  if (seconds < 60) {
    return formatted("{:.1f} s", seconds);
  }
  const long whole = std::lround(seconds);
  return whole < 3600 ? formatted("{} min {:02} s", whole / 60, whole % 60)
                      : formatted("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

std::string printable(std::string_view text) {
  std::string safe(text);
  const auto is_control = [](unsigned char byte) { return byte < ' ' || byte == 0x7f; };
  std::replace_if(safe.begin(), safe.end(), is_control, '?');
  return safe;
}

void note(std::string_view message) {
  std::fprintf(stderr, "qixel: %s\n", printable(message).c_str());
}

}  // namespace qixel::cli
