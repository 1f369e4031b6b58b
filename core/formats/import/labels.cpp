#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "formats/parsers.hpp"

namespace qixel::formats {
namespace {

Labels index_labels(std::vector<std::string> classes, std::span<const std::string> texts) {
  std::unordered_map<std::string_view, std::uint32_t> index;
  for (const std::string& name : classes) {
    if (!index.emplace(name, index.size()).second) {
      fail("the class " + excerpt(name) + " is listed twice");
    }
  }
  std::vector<std::uint32_t> class_of;
  class_of.reserve(texts.size());
  for (const std::string& text : texts) {
    const auto found = index.find(text);
    if (found == index.end()) {
      fail("the label " + excerpt(text) + " is not among the classes");
    }
    class_of.push_back(found->second);
  }
  return {std::move(classes), std::move(class_of)};
}

/// The position of the 1 in each row, or nothing if the rows are not one-hot.
std::optional<std::vector<std::string>> one_hot_texts(const Array& array) {
  if (array.shape.size() != 2 || array.size() == 0 || array.shape[0] > kMaxItems) {
    return std::nullopt;
  }
  std::vector<std::string> texts;
  std::vector<double> row(array.shape[1]);
  for (std::size_t first = 0; first < array.size(); first += row.size()) {
    read_numbers(array, first, row);
    const auto one = std::find(row.begin(), row.end(), 1.0);
    if (one == row.end() || std::count(row.begin(), row.end(), 0.0) + 1 != std::ssize(row)) {
      return std::nullopt;
    }
    texts.push_back(std::to_string(one - row.begin()));
  }
  return texts;
}

}  // namespace

Labels labels_from_texts(std::span<const std::string> texts) {
  std::unordered_set<std::string_view> distinct;
  distinct.insert(texts.begin(), texts.end());
  std::vector<std::string_view> names(distinct.begin(), distinct.end());
  std::sort(names.begin(), names.end(), natural_less);
  return index_labels({names.begin(), names.end()}, texts);
}

Labels labels_from_array(const Array& array) {
  if (array.shape.size() <= 1 || (array.shape.size() == 2 && array.shape[1] == 1)) {
    return labels_from_texts(read_texts(array));
  }
  if (const auto texts = one_hot_texts(array)) {
    return labels_from_texts(*texts);
  }
  fail("expected labels, found an array of shape " + shape_text(array.shape) +
       "; are the images and labels swapped?");
}

bool has_numeric_classes(const Labels& labels) {
  return std::all_of(labels.classes.begin(), labels.classes.end(), [](const std::string& name) {
    return name.size() < 16 && std::to_string(parse_integer(name).value_or(0)) == name;
  });
}

void put_labels(Members& members, const Labels& labels) {
  if (labels.class_of.empty()) {
    return;
  }
  members["classes"] = texts_array(labels.classes);
  Array classes = members["classes"];
  if (has_numeric_classes(labels)) {
    std::vector<std::int64_t> numbers(labels.classes.size());
    std::transform(labels.classes.begin(), labels.classes.end(), numbers.begin(),
                   [](const std::string& name) { return *parse_integer(name); });
    classes = copy_array(numbers);
  }
  const Array& array = members["labels"] = allocate_array(classes.dtype, {labels.class_of.size()});
  auto out = writable_bytes(array).begin();
  for (const std::uint32_t index : labels.class_of) {
    out = std::copy_n(&classes.bytes[index * classes.dtype.size], classes.dtype.size, out);
  }
}

Labels get_labels(const Members& members) {
  if (!members.contains("labels")) {
    return {};
  }
  return index_labels(member_texts(members, "classes"), member_texts(members, "labels"));
}

}  // namespace qixel::formats
