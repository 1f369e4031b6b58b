// Labels in tables.
#include <algorithm>
#include <cmath>

#include "formats/csv/columns.hpp"
#include "formats/csv/tables.hpp"

namespace qixel::formats {
namespace {

/// Moves to the header, if there is one, and gives the column that it heads as labels. Below the
/// first row, a "y" or "class" that stands alone or beside a number is a label, not a header.
std::optional<std::size_t> find_heading(CsvRows& rows, const ReadOptions& options) {
  const auto heads_labels = [&](std::string_view field) {
    return options.label_column == field || is_label_heading(field);
  };
  CsvRows ahead = rows;
  for (int row = 0; row < kMaxTitleRows && ahead.next(); ++row) {
    const Row& fields = ahead.fields();
    const auto heading = std::find_if(fields.begin(), fields.end(), heads_labels);
    const bool all_words = std::none_of(fields.begin(), fields.end(), parse_decimal);
    if (heading != fields.end() && (row == 0 || (fields.size() > 1 && all_words))) {
      rows = ahead;
      return heading - fields.begin();
    }
  }
  return std::nullopt;
}

bool names_files(std::string_view heading) {
  return is_one_of(heading, {"file", "filename", "path", "image", "name"});
}

}  // namespace

std::string label_text(const CsvRows& rows, std::size_t column) {
  const std::string_view field = rows.field(column);
  if (field.empty()) {
    rows.fail_here("the label is missing");
  }
  if (field[0] == '#' &&
      is_one_of(field, {"#div/0!", "#n/a", "#name?", "#null!", "#num!", "#ref!", "#value!"})) {
    rows.fail_here("the label is the spreadsheet error " + excerpt(field));
  }
  return rows.text(column);
}

Labels labels_from_column(std::span<const std::string> texts) {
  Labels labels = labels_from_texts(texts);
  std::vector<std::string> wholes;
  for (const std::string& name : labels.classes) {
    const double value = parse_decimal(name).value_or(NAN);
    if (!(std::abs(value) < 1e15 && std::abs(value - std::round(value)) < 1e-9)) {
      return labels;
    }
    const bool has_decimals = name.find_first_of(".,") != std::string::npos;
    wholes.push_back(has_decimals ? std::to_string(std::llround(value)) : name);
  }
  Labels renamed = labels_from_texts(wholes);
  for (std::uint32_t& label : labels.class_of) {
    label = renamed.class_of[label];
  }
  return {std::move(renamed.classes), std::move(labels.class_of)};
}

Labels read_label_csv(std::string_view text, const ReadOptions& options) {
  CsvRows rows(text);
  const std::optional<std::size_t> column = find_heading(rows, options);
  if (std::any_of(rows.fields().begin(), rows.fields().end(), names_files)) {
    rows.fail_here("labels are matched by position, not by file name; use class folders instead");
  }
  std::vector<std::string> labels;
  while (rows.next()) {
    if (!column && rows.fields().size() != 1) {
      rows.fail_here(
          formatted("expected one label a line or a column headed label, found {} values",
                    rows.fields().size()));
    }
    if (labels.size() == kMaxItems) {
      rows.fail_here(formatted("over the limit of {} labels", kMaxItems));
    }
    labels.push_back(label_text(rows, column.value_or(0)));
  }
  if (labels.empty()) {
    fail("there are no labels");
  }
  return labels_from_column(labels);
}

}  // namespace qixel::formats
