#include <algorithm>

#include <qixel/workflows/reading.hpp>

#include "formats/import/collector.hpp"

namespace qixel {
namespace {

ByteView item_bytes(const DataSet& data, std::size_t item) {
  const auto share = [&](const auto& values) {
    const std::size_t size = values.size() / item_count(data);
    return borrow_array(std::span(values).subspan(item * size, size)).bytes;
  };
  if (const auto* pictures = std::get_if<Pictures>(&data.items)) {
    return share(pictures->pixels);
  }
  if (const auto* vectors = std::get_if<Vectors>(&data.items)) {
    return share(vectors->amplitudes);
  }
  return borrow_array(circuits_of(data).angles_of(item * patch_count(data))).bytes;
}

/// Sorted, with each item once.
std::vector<std::string_view> distinct_items(const DataSet& data) {
  std::vector<std::string_view> items(item_count(data));
  for (std::size_t item = 0; item < items.size(); ++item) {
    items[item] = text_of(item_bytes(data, item));
  }
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
  return items;
}

}  // namespace

ReadResult read_array(const Array& values, const std::optional<Array>& labels,
                      const ReadOptions& options) {
  Members members{{"data", values}};
  if (labels) {
    members.emplace("labels", *labels);
  }
  return read_contents({std::move(members)}, {}, options);
}

ReadResult read_contents(std::vector<Contents> contents, ByteView labels,
                         const ReadOptions& options) {
  std::vector<Input> inputs(contents.size());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    inputs[i].path = formatted("{}.png", i);  // Of which the reader makes nothing.
  }
  if (!labels.empty()) {
    inputs.push_back({"labels", InputRole::labels});
  }
  DataReader reader(std::move(inputs), options);
  bool has_pictures = false;
  while (const auto index = reader.next()) {
    if (*index == contents.size()) {
      reader.add_bytes(labels);
    } else if (auto* members = std::get_if<Members>(&contents[*index])) {
      reader.add_members(std::move(*members));
    } else {
      has_pictures = true;
      reader.add_image(std::get<ImageView>(contents[*index]));
    }
  }
  ReadResult result = reader.finish();
  if (has_pictures) {
    result.data.names.clear();
  }
  return result;
}

Array labels_array(const Labels& labels) {
  Members members;
  formats::put_labels(members, labels);
  return member(members, "labels");
}

DataSet picture_set(const ImageView& image, const ReadOptions& options) {
  check_image_size(image.width, image.height);
  formats::Collector collector(options);
  collector.select(1, {});
  collector.add_picture(image, false);
  Notes notes;
  return collector.finish(notes);
}

DataSet select_items(const DataSet& data, std::span<const std::string> classes,
                     std::optional<std::size_t> limit) {
  ReadOptions options;
  options.classes.assign(classes.begin(), classes.end());
  options.limit = limit;
  formats::Collector collector(options);
  DataSet chosen = subset(data, collector.select(item_count(data), data.labels));
  Notes notes;
  chosen.labels = collector.selected_labels(notes);
  return chosen;
}

void check_test_apart(const DataSet& training, const DataSet& test) {
  const auto a = distinct_items(training);
  const auto b = distinct_items(test);
  // Where few different items exist, as in a truth table, they recur in any sample.
  const bool mostly_distinct =
      2 * a.size() > item_count(training) && 2 * b.size() > item_count(test);
  if (mostly_distinct && (std::includes(a.begin(), a.end(), b.begin(), b.end()) ||
                          std::includes(b.begin(), b.end(), a.begin(), a.end()))) {
    fail(
        "the test data has no test split, and holds the same items as the training data; test on "
        "other data, or go by the validation accuracy");
  }
}

}  // namespace qixel
