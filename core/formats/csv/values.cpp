#include "formats/csv/values.hpp"

#include <algorithm>

namespace qixel::formats {
namespace {

constexpr unsigned kNoByte = 256;

/// The value of each character.
constexpr auto kDigits = [] {
  std::array<unsigned, 256> digits{};
  for (unsigned c = 0; c < digits.size(); ++c) {
    digits[c] = c >= '0' && c <= '9' ? c - '0' : kNoByte;
  }
  return digits;
}();

/// A field of one to three digits as a number, and any other as one over 255. It does not branch on
/// the length, which pixels make unpredictable.
unsigned small_number(std::string_view field) noexcept {
  const std::size_t last = field.size() - 1;
  if (last > 2) {
    return kNoByte;
  }
  const auto digit = [&](std::size_t at) { return kDigits[static_cast<std::uint8_t>(field[at])]; };
  constexpr std::array kTens{0U, 10U, 10U};
  constexpr std::array kHundreds{0U, 0U, 100U};
  return digit(last) + kTens[last] * digit(last / 2) + kHundreds[last] * digit(0);
}

}  // namespace

void CsvValues::add_row(const CsvRows& rows, std::span<const std::size_t> columns) {
  if (floats_.empty() && add_bytes(rows.fields().data(), columns)) {
    return;
  }
  for (const std::size_t column : columns) {
    const std::string_view field = rows.field(column);
    const std::optional<double> value = parse_decimal(field);
    if (!value) {
      rows.fail_here(
          formatted("column {} is {}, not a number; mend it, or choose columns with --features and "
                    "--label-column",
                    column + 1, field.empty() ? "empty" : excerpt(field)));
    }
    // With both marks in one table, one of them separates thousands.
    const auto mark =
        std::find_if(field.begin(), field.end(), [](char c) { return c == '.' || c == ','; });
    if (mark != field.end() && std::exchange(decimal_mark_, *mark) == (*mark == '.' ? ',' : '.')) {
      rows.fail_here(
          formatted("column {} is {}, but other numbers have another decimal mark; save "
                    "the table without thousands separators",
                    column + 1, excerpt(field)));
    }
    add(*value);
  }
}

Array CsvValues::array(const Shape& shape) const {
  return floats_.empty() ? copy_array(bytes_, shape) : copy_array(floats_, shape);
}

/// The usual row: adds it if all its values are plain numbers up to 255.
bool CsvValues::add_bytes(const std::string_view* fields, std::span<const std::size_t> columns) {
  const std::size_t start = bytes_.size();
  bytes_.resize(start + columns.size());
  unsigned any = 0;
  for (std::uint8_t* out = &bytes_[start]; const std::size_t column : columns) {
    const unsigned value = small_number(fields[column]);
    any |= value;
    *out++ = static_cast<std::uint8_t>(value);
  }
  if (any > 255) {
    bytes_.resize(start);
  }
  return any <= 255;
}

void CsvValues::add(double value) {
  if (floats_.empty() && value >= 0 && value <= 255 && value == static_cast<int>(value)) {
    bytes_.push_back(static_cast<std::uint8_t>(value));
    return;
  }
  if (floats_.empty()) {
    floats_.assign(bytes_.begin(), bytes_.end());
    bytes_ = Bytes();
  }
  floats_.push_back(value);
}

}  // namespace qixel::formats
