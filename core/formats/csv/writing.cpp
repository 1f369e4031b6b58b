// Fields and rows of the tables that qixel writes.
#include <cmath>

#include <qixel/formats.hpp>

#include "base/text.hpp"

namespace qixel {

std::string csv_text(std::string_view text) {
  // A label such as "-1" is a number to a spreadsheet, not a formula.
  const bool formula =
      text.find_first_of("=+-@\t\r") == std::min(text.find_first_not_of(" \n"), text.size()) &&
      !parse_integer(text);
  std::string field = formula ? "'" : "";
  for (const char c : text) {
    field.append(c == '"' ? 2 : 1, c);
  }
  return field.find_first_of(",;\"\t\r\n") == std::string::npos ? field : '"' + field + '"';
}

std::string csv_number(double value) {
  return std::isnan(value) ? "" : formatted("{:.9g}", value);
}

std::string csv_row(std::span<const std::string> fields) {
  std::string row;
  for (const std::string& field : fields) {
    row.append(&field == fields.data() ? "" : ",").append(field);
  }
  return row += '\n';
}

}  // namespace qixel
