// What the columns of a table are.
#pragma once

#include "formats/csv/rows.hpp"

namespace qixel::formats {

/// So many rows may stand above a table's header.
inline constexpr int kMaxTitleRows = 20;

/// Whatever its case. `names` are in lower case.
bool is_one_of(std::string_view field, std::initializer_list<std::string_view> names);
bool is_label_heading(std::string_view field);
bool is_header(const Fields& fields);

struct Columns {
  std::vector<std::size_t> pixels;  ///< In the picture's order.
  std::optional<std::size_t> label;
};

/// From a table's first row.
Columns find_columns(const Fields& fields, bool header);

/// The label in this column of the current row. Throws if it is missing.
std::string label_text(const CsvRows& rows, std::size_t column);

}  // namespace qixel::formats
