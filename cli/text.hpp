// Numbers and names as people read them.
#pragma once

#include "base/text.hpp"

namespace qixel::cli {

/// "12 ms", "3.4 s", "5 min 07 s", "2 h 05 min".
std::string duration_text(double seconds);

/// With control characters as '?', so that a name from a file cannot drive the terminal.
std::string printable(std::string_view text);

/// Prints "qixel: " and one line on standard error.
void note(std::string_view message);

}  // namespace qixel::cli
