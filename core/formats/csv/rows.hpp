// CSV as spreadsheets save it, row by row.
#pragma once

#include "formats/array/storage.hpp"

namespace qixel::formats {

using Row = std::vector<std::string_view>;

class CsvRows {
 public:
  /// The separator is whichever of comma, semicolon, tab and bar is commonest, or else a space.
  explicit CsvRows(std::string_view text);

  /// Moves to the next row that is not blank, a # comment or a ``` fence. Returns false at the end.
  bool next();

  /// Whether only blanks and separators follow this row.
  bool is_last() const noexcept {
    return text_.find_first_not_of(",;|\t \r\n", at_) == std::string_view::npos;
  }

  /// Trimmed, without their enclosing quotes, and without empty ones at the end of the row.
  const Row& fields() const noexcept { return fields_; }
  /// Empty past the end of the row.
  std::string_view field(std::size_t column) const noexcept {
    return column < fields_.size() ? fields_[column] : "";
  }
  /// A field as text, with doubled quotes made single.
  std::string text(std::size_t column) const;
  /// Throws an Error that starts with the row's line number.
  [[noreturn]] void fail_here(const std::string& cause) const;

 private:
  bool take_plain_row();
  void take_row();
  std::string_view take_field();

  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t row_start_ = 0;
  char separator_ = ',';
  Row fields_;
  std::vector<std::uint32_t> ends_;  // Of the fields of a plain row.
};

/// A finite decimal number with a point or a comma, whatever the locale.
std::optional<double> parse_decimal(std::string_view text) noexcept;

}  // namespace qixel::formats
