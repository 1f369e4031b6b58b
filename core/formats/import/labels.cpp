#include "formats/import/labels.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <unordered_set>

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

/// More classes than this are not recognised as labels by their values alone.
constexpr std::size_t kMostLikelyClasses = 100;

}  // namespace

Labels labels_from_texts(std::span<const std::string> texts) {
  std::unordered_set<std::string_view> distinct;
  distinct.insert(texts.begin(), texts.end());
  std::vector<std::string_view> names(distinct.begin(), distinct.end());
  std::sort(names.begin(), names.end(), natural_less);
  return index_labels({names.begin(), names.end()}, texts);
}

Labels labels_from_array(const Array& array, Notes& notes) {
  const Shape& shape = array.shape;
  if (shape.size() <= 1 || (shape.size() == 2 && shape[1] == 1)) {
    return labels_from_texts(read_texts(array));
  }
  bool is_binary = shape.size() == 2 && array.size() > 0 && shape[0] <= kMaxItems;
  std::vector<std::string> texts;
  std::vector<double> row(is_binary ? shape[1] : 0);
  for (std::size_t first = 0; is_binary && first < array.size(); first += row.size()) {
    read_numbers(array, first, row);
    const auto ones = std::count(row.begin(), row.end(), 1.0);
    is_binary = ones + std::count(row.begin(), row.end(), 0.0) == std::ssize(row);
    if (ones == 1) {
      texts.push_back(std::to_string(std::find(row.begin(), row.end(), 1.0) - row.begin()));
    }
  }
  if (!is_binary) {
    fail("expected labels, found an array of shape {}; are the images and labels swapped?",
         shape_text(shape));
  }
  if (texts.size() < shape[0]) {
    notes.push_back(formatted(
        "left out the labels, which are multi-label: each item may have any of {} classes",
        shape[1]));
    return {};
  }
  return labels_from_texts(texts);
}

void ValueCounts::add(double value) {
  ruled_out_ = ruled_out_ || value != std::floor(value) || counts_.size() > kMostLikelyClasses;
  if (!ruled_out_) {
    ++counts_[value];
    ++total_;
  }
}

bool ValueCounts::look_like_labels() const {
  const std::size_t classes = counts_.size();
  const auto dominates = [&](const auto& entry) { return 10 * entry.second > 9 * total_; };
  if (ruled_out_ || classes < 2 || std::any_of(counts_.begin(), counts_.end(), dominates)) {
    return false;
  }
  const double span = counts_.rbegin()->first - counts_.begin()->first;
  const bool in_sequence =
      counts_.begin()->first < 10 && span < std::max(10.0, 1.25 * static_cast<double>(classes));
  // A column that numbers the rows is in sequence too.
  return in_sequence ? classes <= 10 || 2 * classes <= total_
                     : classes <= 10 && 10 * classes <= total_;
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
