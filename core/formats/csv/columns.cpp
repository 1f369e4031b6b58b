#include "formats/csv/columns.hpp"

#include <algorithm>
#include <numeric>

#include "formats/import/picture_array.hpp"

namespace qixel::formats {
namespace {

/// So many rows settle which end holds the labels, unless the table is sorted by them.
constexpr std::size_t kRowsForLabels = 500;

bool is_index_heading(std::string_view field) {
  return field.starts_with("Unnamed: ") ||
         is_one_of(field, {"", "#", "id", "imageid", "index", "file", "filename", "usage", "notes",
                           "comment", "comments"});
}

bool is_pixel_heading(std::string_view field) {
  return lower_case(field.substr(0, 5)) == "pixel";
}

std::size_t named_column(const Row& headings, std::string_view name) {
  const auto found = std::find(headings.begin(), headings.end(), name);
  if (found == headings.end()) {
    fail("there is no column headed {}", excerpt(name));
  }
  return found - headings.begin();
}

std::optional<std::size_t> headed_label(const Row& headings, const CsvRows& rows) {
  std::optional<std::size_t> label;
  for (std::size_t i = headings.size(); i-- > 0;) {
    // "y" may be a coordinate, beside the label or beside "x".
    const bool is_y = is_one_of(headings[i], {"y"});
    const bool is_fraction = std::fmod(parse_decimal(rows.field(i)).value_or(0), 1) != 0;
    if (is_label_heading(headings[i]) &&
        !(is_y && (label || is_fraction || (i > 0 && is_one_of(headings[i - 1], {"x"}))))) {
      label = i;
    }
  }
  return label;
}

/// The one column of words, or else the end that holds a few recurring whole numbers.
std::optional<std::size_t> likely_label(std::span<const std::size_t> columns, CsvRows rows) {
  const auto is_word = [&](std::size_t column) {
    return !rows.field(column).empty() && !parse_decimal(rows.field(column));
  };
  if (std::count_if(columns.begin(), columns.end(), is_word) == 1) {
    return *std::find_if(columns.begin(), columns.end(), is_word);
  }
  ValueCounts first;
  ValueCounts last;
  std::size_t count = 0;
  do {
    for (const auto& [counts, column] :
         {std::pair{&first, columns.front()}, {&last, columns.back()}}) {
      if (const auto value = parse_decimal(rows.field(column))) {
        counts->add(*value);
      }
    }
  } while ((++count % kRowsForLabels != 0 || first.look_like_labels() == last.look_like_labels()) &&
           rows.next());
  if (!first.look_like_labels()) {
    return last.look_like_labels() ? std::optional(columns.back()) : std::nullopt;
  }
  if (last.look_like_labels() && columns.size() > 1) {
    fail(
        "the labels could be in the first column or the last: give --label-column first or "
        "--label-column last or --label-column none");
  }
  return columns.front();
}

/// Headings such as pixel0, pixel1, pixel10 pick the pixels from other columns, and order them.
bool keep_pixel_columns(std::vector<std::size_t>& columns, const Row& headings) {
  const auto is_pixel = [&](std::size_t column) { return is_pixel_heading(headings[column]); };
  if (std::count_if(columns.begin(), columns.end(), is_pixel) < 4) {
    return false;
  }
  std::erase_if(columns, std::not_fn(is_pixel));
  std::stable_sort(columns.begin(), columns.end(), [&](std::size_t a, std::size_t b) {
    return natural_less(headings[a].substr(5), headings[b].substr(5));
  });
  return true;
}

}  // namespace

bool is_one_of(std::string_view field, std::initializer_list<std::string_view> names) {
  return field.size() < 16 && std::count(names.begin(), names.end(), lower_case(field)) > 0;
}

bool is_label_heading(std::string_view field) {
  return is_one_of(field, {"label", "labels", "class", "target", "y", "digit", "category",
                           "species", "diagnosis", "outcome"});
}

Header header_kind(const Row& first) {
  std::size_t words = 0;
  std::size_t counting = 0;
  for (const std::string_view field : first) {
    words += parse_decimal(field) ? 0 : 1;
    counting += parse_integer(field) == static_cast<std::int64_t>(counting) ? 1 : 0;
  }
  // A frame of labels joined on the right starts again at 0. A ramp of 256 is a row of pixels.
  const std::size_t others = first.size() - counting - words;
  if (counting > 3 && counting != 256 && others == (first.back() == "0" ? 1 : 0)) {
    return Header::numbers;
  }
  const bool named =
      2 * words > first.size() || std::any_of(first.begin(), first.end(), is_label_heading);
  return named ? Header::names : Header::none;
}

Columns find_columns(const Row& headings, const CsvRows& rows, const ReadOptions& options,
                     bool guess_label, Notes& notes) {
  Columns columns;
  std::vector<std::size_t> others(headings.empty() ? rows.fields().size() : headings.size());
  std::iota(others.begin(), others.end(), 0);
  if (!headings.empty()) {
    std::erase_if(others, [&](std::size_t column) { return is_index_heading(headings[column]); });
    columns.label = options.label_column ? std::nullopt : headed_label(headings, rows);
  }
  if (others.empty()) {
    rows.fail_here("expected columns of pixels or features");
  }
  if (const std::string name = options.label_column.value_or("none");
      name == "first" || name == "last") {
    columns.label = name == "first" ? others.front() : others.back();
  } else if (name != "none") {
    columns.label = named_column(headings, name);
  }
  std::erase(others, columns.label);

  // The values, where the user or the headings single them out.
  const bool has_names = !headings.empty() && header_kind(headings) == Header::names;
  if (has_names && !options.features.empty()) {
    columns.kind = ItemKind::vectors;
    for (const std::string& name : options.features) {
      columns.values.push_back(named_column(headings, name));
    }
  } else if (std::vector pixels = others; has_names && keep_pixel_columns(pixels, headings)) {
    columns.kind = ItemKind::pictures;
    columns.values = std::move(pixels);
  }
  std::vector<bool> is_taken(std::max(headings.size(), rows.fields().size()));
  for (const std::size_t column : columns.values) {
    is_taken[column] = true;
  }
  std::erase_if(others, [&](std::size_t column) { return is_taken[column]; });

  // A square of pixels, or a model's number of features, leaves no room for a label.
  const bool is_full = columns.values.empty() && !has_names &&
                       (others.size() == 1 || others.size() == options.features.size() ||
                        square_side(others.size()) >= 8);
  if (guess_label && !columns.label && !options.label_column && !others.empty() && !is_full) {
    columns.label = likely_label(others, rows);
    if (columns.label) {
      std::erase(others, *columns.label);
      notes.push_back(formatted(
          "took column {} for the labels; --label-column names another, or none",
          has_names ? excerpt(headings[*columns.label]) : std::to_string(*columns.label + 1)));
    }
  }
  if (columns.values.empty()) {
    columns.values = std::move(others);
    const auto is_numbered = [&](std::size_t column) {
      return std::any_of(headings[column].begin(), headings[column].end(), is_digit);
    };
    if (has_names && !std::all_of(columns.values.begin(), columns.values.end(), is_numbered)) {
      columns.kind = ItemKind::vectors;
    }
  }
  if (!options.features.empty() && columns.values.size() != options.features.size()) {
    fail("expected {}, but the table has {} and no headings to choose by",
         count_of(options.features.size(), "feature"), columns.values.size());
  }
  if (columns.values.empty()) {
    rows.fail_here("there is no column but the labels; are the images and labels swapped?");
  }
  return columns;
}

}  // namespace qixel::formats
