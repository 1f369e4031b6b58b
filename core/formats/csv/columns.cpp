#include "formats/csv/columns.hpp"

#include <algorithm>

namespace qixel::formats {
namespace {

bool is_index_heading(std::string_view field) {
  return is_one_of(field, {"", "id", "imageid", "index", "unnamed: 0", "file", "filename"});
}

}  // namespace

bool is_one_of(std::string_view field, std::initializer_list<std::string_view> names) {
  return field.size() < 16 && std::count(names.begin(), names.end(), lower_case(field)) > 0;
}

bool is_label_heading(std::string_view field) {
  return is_one_of(field, {"label", "labels", "class", "target", "y", "digit", "category"});
}

bool is_header(const Fields& fields) {
  std::size_t words = 0;
  std::size_t counting = 0;  // With no names to write, pandas numbers the columns.
  for (const std::string_view field : fields) {
    words += parse_decimal(field) ? 0 : 1;
    counting += parse_integer(field) == static_cast<std::int64_t>(counting) ? 1 : 0;
  }
  const bool numbered = counting + words == fields.size() && counting > 16 && counting != 256;
  return 2 * words > fields.size() || numbered ||
         std::any_of(fields.begin(), fields.end(), is_label_heading);
}

Columns find_columns(const Fields& fields, bool header) {
  Columns columns;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (header && !columns.label && is_label_heading(fields[i])) {
      columns.label = i;
    } else if (!header || !is_index_heading(fields[i])) {
      columns.pixels.push_back(i);
    }
  }
  std::vector<std::size_t>& pixels = columns.pixels;
  if (!columns.label && pixels.size() > 1 && square_side(pixels.size() - 1) > 1) {
    // Pixels and their headings have digits. Labels come first unless the last column is a word.
    const auto is_word = [&](std::size_t column) {
      return !fields[column].empty() &&
             fields[column].find_first_of("0123456789") == std::string_view::npos;
    };
    const bool last = is_word(pixels.back()) && !is_word(pixels.front());
    columns.label = last ? pixels.back() : pixels.front();
    std::erase(pixels, *columns.label);
  }
  // Headings such as pixel0, pixel1, pixel10 pick the pixels from other columns, and order them.
  const auto is_numbered = [&](std::size_t column) {
    return lower_case(fields[column]).starts_with("pixel") &&
           parse_integer(fields[column].substr(5));
  };
  if (square_side(std::count_if(pixels.begin(), pixels.end(), is_numbered)) > 1) {
    std::erase_if(pixels, std::not_fn(is_numbered));
    std::stable_sort(pixels.begin(), pixels.end(), [&](std::size_t a, std::size_t b) {
      return parse_integer(fields[a].substr(5)) < parse_integer(fields[b].substr(5));
    });
  }
  return columns;
}

}  // namespace qixel::formats
