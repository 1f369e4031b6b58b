#include "report.hpp"

#include <algorithm>
#include <cstdio>

#include "text.hpp"

namespace qixel::cli {

namespace {

std::vector<std::string> read_summaries;

}  // namespace

void report_reading(const std::string& summary) {
  note("read " + summary);
  read_summaries.push_back(summary);
}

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
    Json object = object_;
    if (!read_summaries.empty()) {
      object["read"] = read_summaries;
    }
    std::puts(json_text(object).c_str());
  }
}

}  // namespace qixel::cli
