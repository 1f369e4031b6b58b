// Tables with a flattened picture in each row.
#include <algorithm>

#include "formats/csv/columns.hpp"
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
  while (rows.next() && 2 * rows.fields().size() < widest && !parse_decimal(rows.fields()[0])) {
  }
}

/// Judges whether the first column of a table without a header holds labels or a corner pixel,
/// which is the same in every picture, or nearly always black.
class Corners {
 public:
  void add(const Fields& fields, const Fields& first) {
    last_varies_ = last_varies_ || fields.back() != first.back();
    first_zeros_ += parse_decimal(fields.front()) == 0.0 ? 1 : 0;
    last_zeros_ += parse_decimal(fields.back()) == 0.0 ? 1 : 0;
  }

  bool first_is_like_one(const Labels& labels) const noexcept {
    return (labels.classes.size() == 1 && last_varies_) ||
           (10 * first_zeros_ > 9 * labels.class_of.size() && last_zeros_ < first_zeros_);
  }

 private:
  bool last_varies_ = false;
  std::size_t first_zeros_ = 0;
  std::size_t last_zeros_ = 0;
};

/// Moves past the header, and past a row of units or types below it.
bool leave_header(CsvRows& rows, const Columns& columns, Notes& notes) {
  const auto is_number = [&](std::size_t column) {
    return parse_decimal(rows.field(column)).has_value();
  };
  if (!rows.next()) {
    return false;
  }
  const bool is_units = (!columns.label || !is_number(*columns.label)) &&
                        std::none_of(columns.pixels.begin(), columns.pixels.end(), is_number);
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

LabelledArray read_pixel_csv(std::string_view text, Notes& notes) {
  CsvRows rows(text);
  skip_titles(rows);
  const Fields first = rows.fields();
  const bool header = is_header(first);
  Columns columns = find_columns(first, header);
  const std::size_t side = square_side(columns.pixels.size());
  const std::string not_pictures =
      "expected a table with a square picture in each row, such as 784 pixels and a label; found " +
      std::to_string(first.size()) + " columns";
  if (side < 2 && (header || columns.label || first.size() < 2)) {
    rows.fail_here(not_pictures);
  }
  if (header && !leave_header(rows, columns, notes)) {
    fail(kNoRows);
  }
  if (header && columns.label && is_blank(rows, *columns.label)) {
    notes.emplace_back("the label column is empty, so the pictures have no labels");
    columns.label.reset();
  }
  const std::size_t needed = 1 + *std::max_element(columns.pixels.begin(), columns.pixels.end());
  CsvValues values;
  values.reserve(text.size() / 2);  // Each has at least a digit and a separator.
  Corners corners;
  std::vector<std::string> labels;
  std::size_t count = 0;
  do {
    const Fields& fields = rows.fields();
    if (header && fields == first) {  // Where files were joined.
      continue;
    }
    if (count > 0 && is_totals(rows, labels)) {
      notes.emplace_back("left out the last row, which is headed as a total");
      break;
    }
    if (fields.size() < needed || fields.size() > first.size()) {
      rows.fail_here("expected " + std::to_string(first.size()) + " values, found " +
                     std::to_string(fields.size()));
    }
    if (++count > kMaxItems) {
      rows.fail_here("over the limit of " + std::to_string(kMaxItems) + " rows");
    }
    values.add_row(rows, columns.pixels);
    if (columns.label) {
      labels.push_back(label_text(rows, *columns.label));
    }
    corners.add(fields, first);
  } while (rows.next());

  if (count == 0) {
    fail(kNoRows);
  }
  if (!header && columns.label && count == first.size() && side < 28) {
    fail("this could be one picture, or a labelled picture in each row; add a header, or use npy");
  }
  if (side < 2 && count != first.size()) {
    fail(not_pictures);
  }
  const Shape shape =
      header || columns.label ? Shape{count, side, side, 1} : Shape{count, columns.pixels.size()};
  LabelledArray table{values.array(shape), labels_from_texts(labels)};
  if (!header && columns.label == 0U && corners.first_is_like_one(table.labels)) {
    fail("the labels could be in the first column or the last; add a header that names one label");
  }
  return table;
}

}  // namespace qixel::formats
