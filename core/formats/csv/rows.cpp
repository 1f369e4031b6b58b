#include "formats/csv/rows.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>

namespace qixel::formats {
namespace {

constexpr std::size_t kMaxColumns = 1100 * 1000;  // A flattened 1024x1024 picture fits.
constexpr std::size_t kMaxPlainRow = 1 << 17;     // In bytes; a 128x128 picture fits.
constexpr std::size_t kSampleBytes = 1 << 20;

bool is_line_end(char c) noexcept {
  return c == '\n' || c == '\r';
}

std::string_view trimmed(std::string_view text) noexcept {
  const auto is_blank = [](char c) { return c == ' ' || c == '\t' || c == 0x1A; };
  while (!text.empty() && is_blank(text.front())) {
    text.remove_prefix(1);
  }
  while (!text.empty() && is_blank(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

char find_separator(std::string_view sample) noexcept {
  const auto count = [&](char c) { return std::count(sample.begin(), sample.end(), c); };
  // Commas may be decimal, but then there are nearly as many separators.
  for (const char separator : {';', '\t', '|'}) {
    if (2 * count(separator) > count(',')) {
      return separator;
    }
  }
  // Spaces separate numbers, as from numpy.savetxt, but not the words of a label.
  const auto digits = std::count_if(sample.begin(), sample.end(), is_digit);
  const auto lines = std::max(count('\n'), count('\r'));
  return count(',') == 0 && count(' ') > 2 * lines && digits > count(' ') / 2 ? ' ' : ',';
}

}  // namespace

CsvRows::CsvRows(std::string_view text)
    : text_(text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0)),
      separator_(find_separator(text_.substr(0, kSampleBytes))) {}

std::string_view CsvRows::take_field() {
  while (at_ < text_.size() && text_[at_] == ' ') {
    ++at_;
  }
  const std::size_t start = at_;
  std::size_t closed = 0;
  while (at_ < text_.size() && text_[at_] == '"') {  // A doubled quote closes and reopens.
    at_ = closed = text_.find('"', at_ + 1) + 1;
    if (closed == 0) {
      fail_here("a quote is never closed");
    }
  }
  while (at_ < text_.size() && text_[at_] != separator_ && !is_line_end(text_[at_])) {
    ++at_;
  }
  const std::string_view field = trimmed(text_.substr(start, at_ - start));
  const bool enclosed = closed > 0 && start + field.size() == closed;
  return enclosed ? trimmed(field.substr(1, field.size() - 2)) : field;
}

void CsvRows::take_row() {
  fields_.clear();
  do {
    if (fields_.size() == kMaxColumns) {
      fail_here(formatted("over the limit of {} columns", kMaxColumns));
    }
    fields_.push_back(take_field());
  } while (at_ < text_.size() && !is_line_end(text_[at_++]));
}

// The same for a row with no quotes or blanks, without a branch at each separator.
bool CsvRows::take_plain_row() {
  const std::string_view rest = text_.substr(at_, kMaxPlainRow);
  std::size_t count = 0;
  std::uint32_t length = 0;
  ends_.resize(std::max(ends_.size(), rest.size() + 1));
  std::uint32_t* ends = ends_.data();
  const auto separator = static_cast<unsigned char>(separator_);
  for (; length < rest.size(); ++length) {
    const auto byte = static_cast<unsigned char>(rest[length]);
    ends[count] = length;
    count += byte == separator ? 1 : 0;
    if (byte <= '"' && (byte != '\t' || separator != '\t')) {
      break;
    }
  }
  if (length == rest.size() || !is_line_end(rest[length])) {
    return false;
  }
  fields_.resize(count + 1);
  for (std::size_t i = 0, start = 0; i <= count; start = ends[i++] + 1) {
    fields_[i] = {rest.data() + start, ends[i] - start};
  }
  at_ += length + (rest.substr(length).starts_with("\r\n") ? 2 : 1);
  return true;
}

bool CsvRows::next() {
  while (at_ < text_.size()) {
    row_start_ = at_;
    if (text_.substr(at_).starts_with("# ") || text_.substr(at_).starts_with("```")) {
      at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
    }
    if (!take_plain_row()) {
      take_row();
    }
    while (!fields_.empty() && fields_.back().empty()) {
      fields_.pop_back();
    }
    if (!fields_.empty()) {
      return true;
    }
  }
  fields_.clear();
  return false;
}

std::string CsvRows::text(std::size_t column) const {
  std::string text;
  const std::string_view field = fields_[column];
  for (std::size_t i = 0; i < field.size(); i += field.substr(i).starts_with("\"\"") ? 2 : 1) {
    text += field[i];
  }
  if (valid_utf8(text) != text) {
    fail_here("the text " + excerpt(text) + " is not UTF-8; save the file as CSV UTF-8");
  }
  return text;
}

void CsvRows::fail_here(const std::string& cause) const {
  const auto before = [&](char c) {
    return std::count(text_.begin(), text_.begin() + row_start_, c);
  };
  fail("line {}: {}", 1 + std::max(before('\n'), before('\r')), cause);
}

std::optional<double> parse_decimal(std::string_view text) noexcept {
  text.remove_prefix(text.starts_with('+') ? 1 : 0);
  const char* end = text.data() + text.size();
  double value = 0;
  auto read = fast_float::from_chars(text.data(), end, value);
  if (read.ptr != end) {
    const fast_float::parse_options with_comma(fast_float::general, ',');
    read = fast_float::from_chars_advanced(text.data(), end, value, with_comma);
  }
  const bool is_number = read.ec == std::errc() && read.ptr == end && std::isfinite(value);
  return is_number ? std::optional(value) : std::nullopt;
}

}  // namespace qixel::formats
