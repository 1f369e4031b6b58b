// Tables with a flattened picture or a vector in each row.
#include <algorithm>

#include "formats/csv/columns.hpp"
#include "formats/csv/tables.hpp"
#include "formats/csv/values.hpp"

namespace qixel::formats {
namespace {

constexpr const char* kNoRows = "the table has a header but no rows";

/// A title or note above the table is much narrower than the rows below it.
void skip_titles(CsvRows& rows) {
  std::size_t widest = 0;
  CsvRows ahead = rows;
  for (int i = 0; i < kMaxTitleRows && ahead.next(); ++i) {
    widest = std::max(widest, ahead.fields().size());
  }
  if (widest == 0) {
    fail("the table is empty");
  }
  while (rows.next() &&
         (2 * rows.fields().size() < widest || (rows.fields().size() == 1 && widest > 1)) &&
         !parse_decimal(rows.fields()[0])) {
  }
}

/// Moves past the header, and past a row of units or types below it.
bool leave_header(CsvRows& rows, Notes& notes) {
  if (!rows.next()) {
    return false;
  }
  const bool is_units = std::none_of(rows.fields().begin(), rows.fields().end(), parse_decimal);
  if (is_units) {
    notes.emplace_back("left out the row below the header, which has no numbers");
  }
  return !is_units || rows.next();
}

/// Whether no row from here on has anything in this column, as in a test set to be filled in.
bool is_blank(CsvRows rows, std::size_t column) {
  while (rows.field(column).empty()) {
    if (!rows.next()) {
      return true;
    }
  }
  return false;
}

/// A last row headed "Total", where that is not one of the labels.
bool is_totals(const CsvRows& rows, std::span<const std::string> labels) {
  return is_one_of(rows.field(0), {"total", "totals", "sum"}) && rows.is_last() &&
         std::count(labels.begin(), labels.end(), rows.field(0)) == 0;
}

}  // namespace

LabelledArray read_table(std::string_view text, const ReadOptions& options, bool has_labels,
                         Notes& notes) {
  CsvRows rows(text);
  skip_titles(rows);
  const CsvRows top = rows;
  const Header header =
      top.is_last() && parse_decimal(top.field(0)) ? Header::none : header_kind(top.fields());
  const Row headings = header == Header::none ? Row{} : top.fields();
  const std::size_t width = top.fields().size();
  if (header != Header::none && !leave_header(rows, notes)) {
    fail(kNoRows);
  }
  // Without an axis of items, the table is one picture.
  const bool is_grid =
      !options.axes.empty() && std::count(options.axes.begin(), options.axes.end(), "n") == 0;
  Columns columns = find_columns(headings, rows, options, !has_labels && !is_grid, notes);
  if (header != Header::none && columns.label && is_blank(rows, *columns.label)) {
    notes.emplace_back("the label column is empty, so there are no labels");
    columns.label.reset();
  }
  const std::size_t needed = 1 + *std::max_element(columns.values.begin(), columns.values.end());
  CsvValues values;
  values.reserve(text.size() / 2);  // Each has at least a digit and a separator.
  std::vector<std::string> labels;
  std::size_t count = 0;
  do {
    const Row& fields = rows.fields();
    if (fields == headings) {  // Where files were joined.
      continue;
    }
    if (count > 0 && is_totals(rows, labels)) {
      notes.emplace_back("left out the last row, which is headed as a total");
      break;
    }
    if (fields.size() < needed || fields.size() > width) {
      rows.fail_here(formatted("expected {} values, found {}", width, fields.size()));
    }
    if (++count > kMaxItems) {
      rows.fail_here(formatted("over the limit of {} rows", kMaxItems));
    }
    values.add_row(rows, columns.values);
    if (columns.label) {
      labels.push_back(label_text(rows, *columns.label));
    }
  } while (rows.next());

  if (count == 0) {
    fail(kNoRows);
  }
  if (header == Header::none && columns.label && !options.label_column && count == width) {
    fail(
        "this could be one picture, or a labelled item in each row: give --axes h,w or "
        "--label-column {}",
        columns.label == 0U ? "first" : "last");
  }
  LabelledArray table{.array = values.array({count, columns.values.size()}),
                      .labels = labels_from_column(labels),
                      .is_table = header == Header::names || columns.label,
                      .is_text = true,
                      .kind = columns.kind};
  for (std::size_t i = 0; header == Header::names && i < columns.values.size(); ++i) {
    table.features.push_back(top.text(columns.values[i]));
  }
  return table;
}

}  // namespace qixel::formats
