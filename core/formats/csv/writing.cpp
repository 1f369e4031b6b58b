// Fields and rows of the tables that qixel writes.
#include <cmath>

#include "formats/export/printing.hpp"
#include "formats/parsers.hpp"

namespace qixel {

std::string csv_text(std::string_view text) {
  // A label such as "-1" is a number to a spreadsheet, not a formula.
  const bool formula = text.find_first_of("=+-@\t\r") == 0 && !parse_integer(text);
  std::string field = formula ? "'" : "";
  for (const char c : text) {
    field.append(c == '"' ? 2 : 1, c);
  }
  return field.find_first_of(",;\"\t\r\n") == std::string::npos ? field : '"' + field + '"';
}

std::string csv_number(double value) {
  return std::isnan(value) ? "" : formats::joined(formats::Digits{value, 9});
}

std::string csv_row(std::span<const std::string> fields) {
  std::string row;
  for (const std::string& field : fields) {
    formats::append(row, &field == fields.data() ? "" : ",", field);
  }
  return row += '\n';
}

}  // namespace qixel
