#include "formats/import/summary.hpp"

#include <algorithm>

#include "formats/import/state_encoding.hpp"

namespace qixel::formats {
namespace {

std::string values_text(const ValueRange& values) {
  return formatted("values {} to {}", number_text(values.low), number_text(values.high));
}

std::string pictures_text(const DataSet& data, const Encoding& encoding, const Source& source) {
  std::string text =
      formatted("{} of {}, {}", count_of(item_count(data), "picture"),
                source.sizes_differ ? "several sizes"
                                    : formatted("{}x{}", source.size.first, source.size.second),
                values_text(source.values));
  if (source.white != 255 && number_text(source.white) != number_text(source.values.high)) {
    append_format(text, " of {}", number_text(source.white));
  }
  append_format(text, ", as {0}x{0} {1} {2}", encoding.side,
                encoding.channels == 3 ? "colour" : "grey", encoding_name(encoding));
  return text;
}

std::string items_text(const DataSet& data, const Source& source) {
  const std::size_t count = item_count(data);
  if (data.encoding && std::holds_alternative<Pictures>(data.items)) {
    return pictures_text(data, *data.encoding, source);
  }
  const std::string qubits = count_of(qubit_count(data), "qubit");
  if (source.values.low <= source.values.high) {
    return formatted("{} of {}, {}, as states of {}", count_of(count, "vector"),
                     count_of(data.length, "feature"), values_text(source.values), qubits);
  }
  const char* kind = std::holds_alternative<Vectors>(data.items) ? "state" : "circuit";
  std::string text = patch_count(data) == 1
                         ? formatted("{} of {}", count_of(count, kind), qubits)
                         : formatted("{}, each {} of {}", count_of(count, "item"),
                                     count_of(patch_count(data), kind), qubits);
  if (!data.encoding) {
    return text;
  }
  Encoding stored = *data.encoding;
  stored.order = source.order.value_or(stored.order);
  return formatted(
      "{}, for {}{}", text, encoding_text(stored),
      source.order ? formatted(", put into {} order", name_of(data.encoding->order)) : "");
}

std::string classes_text(std::span<const std::string> classes) {
  if (classes.empty()) {
    return "no labels";
  }
  std::string names = one_line(classes.front().substr(0, 40));
  for (std::size_t i = classes.size() > 4 ? classes.size() - 1 : 1; i < classes.size(); ++i) {
    append_format(names, "{}{}", classes.size() > 4 ? " ... " : ", ",
                  one_line(classes[i].substr(0, 40)));
  }
  return formatted("{} ({})", count_of(classes.size(), "class"), names);
}

}  // namespace

void Source::add_values(const ValueRange& more, double its_white) noexcept {
  values.low = std::min(values.low, more.low);
  values.high = std::max(values.high, more.high);
  white = std::max(white, its_white);
}

void Source::add_size(int width, int height) noexcept {
  if (size.first == 0) {
    size = {width, height};
  }
  sizes_differ = sizes_differ || size != std::pair(width, height);
}

std::string summary_line(const ReadResult& result, const Source& source) {
  std::string line = formatted("{}; {}", items_text(result.data, source),
                               classes_text(result.data.labels.classes));
  if (result.split != DataSplit::whole) {
    append_format(line, "; {} split", name_of(result.split));
  }
  if (result.skipped > 0) {
    append_format(line, "; skipped {}", count_of(result.skipped, "file"));
  }
  return line;
}

}  // namespace qixel::formats
