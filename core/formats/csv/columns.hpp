// What the columns of a table are.
#pragma once

#include <qixel/formats/read_options.hpp>

#include "formats/csv/rows.hpp"
#include "formats/import/labels.hpp"

namespace qixel::formats {

/// So many rows may stand above a table's header.
inline constexpr int kMaxTitleRows = 20;

/// Whatever its case. `names` are in lower case.
bool is_one_of(std::string_view field, std::initializer_list<std::string_view> names);
bool is_label_heading(std::string_view field);

enum class Header : std::uint8_t { none, numbers, names };

/// What a table's first row is. With no names to write, pandas numbers the columns.
Header header_kind(const Row& first);

struct Columns {
  std::vector<std::size_t> values;  ///< In the picture's or the vector's order.
  std::optional<std::size_t> label;
  std::optional<ItemKind> kind;  ///< What the headings imply.
};

/// `rows` is at the first row of values, and `headings` is empty without a header. A label column
/// that is neither named nor has a usual heading is looked for only with `guess_label`.
Columns find_columns(const Row& headings, const CsvRows& rows, const ReadOptions& options,
                     bool guess_label, Notes& notes);

/// The label in this column of the current row. Throws if it is missing.
std::string label_text(const CsvRows& rows, std::size_t column);
/// Labels stay as typed, but where all are whole numbers, 7.0 and 7.0e+00 become 7.
Labels labels_from_column(std::span<const std::string> texts);

}  // namespace qixel::formats
