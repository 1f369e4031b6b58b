#include "report.hpp"

#include <algorithm>
#include <cstdio>

#include "text.hpp"

namespace qixel::cli {

std::string json_text(const Json& value) {
  // File names need not be UTF-8.
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void Report::line(std::string_view text) const {
  if (!json_) {
    std::puts(printable(text).c_str());
  }
}

void Report::row(std::string_view label, std::string_view text) const {
  constexpr std::size_t kLabelWidth = 18;
  std::string cells(label);
  cells.resize(std::max(kLabelWidth, label.size() + 1), ' ');
  line(cells.append(text));
}

void Report::finish() const {
  if (json_) {
    std::puts(json_text(object_).c_str());
  }
}

}  // namespace qixel::cli
