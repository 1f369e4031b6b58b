#include "formats/import/array_items.hpp"

#include <algorithm>
#include <bit>

#include "formats/import/state_array.hpp"
#include "formats/import/state_encoding.hpp"

namespace qixel::formats {
namespace {

/// Takes the labels out of the first or last column of a plain array.
void split_label_column(LabelledArray& data, const std::string& column, Notes& notes) {
  const Array table = data.array;
  if (table.shape.size() != 2 || table.shape[1] < 2 || (column != "first" && column != "last")) {
    fail("an array of shape {} has no label column {}; one with two axes has a first and a last",
         shape_text(table.shape), excerpt(column));
  }
  const std::size_t size = table.dtype.size;
  const std::size_t rest = (table.shape[1] - 1) * size;
  const Array labels = allocate_array(table.dtype, {table.shape[0]});
  data.array = allocate_array(table.dtype, {table.shape[0], table.shape[1] - 1});
  for (std::size_t row = 0; row < table.shape[0]; ++row) {
    const std::uint8_t* start = &table.bytes[row * (rest + size)];
    std::copy_n(start + (column == "first" ? 0 : rest), size, &writable_bytes(labels)[row * size]);
    std::copy_n(start + (column == "first" ? size : 0), rest,
                &writable_bytes(data.array)[row * rest]);
  }
  data.labels = labels_from_array(labels, notes);
  data.features.clear();
  data.is_table = true;
}

/// An item in each row, with any further axes flattened.
DataSet read_vectors(const LabelledArray& data, const Select& select) {
  const Array& array = data.array;
  const std::size_t count = array.shape.size() < 2 ? 1 : array.shape[0];
  const std::size_t length = array.size() / count;
  const std::vector<std::size_t> items = select(count, data.labels);
  byte_count(kDtypeOf<double>, {items.size(), std::bit_ceil(length)});
  std::vector<double> values(items.size() * length);
  for (std::size_t i = 0; i < items.size(); ++i) {
    read_numbers(array, items[i] * length, std::span(values).subspan(i * length, length));
  }
  DataSet vectors = vector_set(values, length);
  vectors.features = data.features;
  return vectors;
}

}  // namespace

void add_array_items(LabelledArray data, std::size_t label_count, const Select& select,
                     Collector& collector, Notes& notes) {
  const ReadOptions& options = collector.options();
  Array& array = data.array;
  if (array.size() == 0) {
    fail("an array of shape {} is empty", shape_text(array.shape));
  }
  if (array.dtype.kind == 'c') {
    array = without_phases(array);
  }
  const bool has_named_labels = !data.features.empty() && label_count > 0;
  if (!data.is_text && !has_named_labels && options.label_column.value_or("none") != "none") {
    split_label_column(data, *options.label_column, notes);
  }
  label_count = label_count > 0 ? label_count : data.labels.class_of.size();
  Shape& shape = array.shape;
  const bool has_axes = !data.axes.empty() || !options.axes.empty();
  const bool is_column = shape.size() == 2 && shape[1] == 1 && shape[0] > 1 && label_count < 2 &&
                         options.features.size() != 1;
  if (!has_axes && (is_column || (shape.size() == 5 && shape[0] == 1))) {
    shape.erase(is_column ? shape.begin() + 1 : shape.begin());  // The paper's axis of one patch.
  }

  const bool names_states = std::count(options.axes.begin(), options.axes.end(), "s") > 0;
  const bool may_be_states =
      names_states || !(has_axes || options.as || options.white || data.kind);
  if (const auto axes = may_be_states ? find_states(array, label_count, options) : std::nullopt) {
    Vectors states = read_states(array, *axes, select(axes->count, data.labels));
    const auto encoding = likely_encoding(states, axes->patches, options);
    // With a length they stay vectors in any set. An even number of qubits may yet be a picture's.
    const std::size_t length =
        !encoding && axes->qubits % 2 == 1 ? std::size_t{1} << axes->qubits : 0;
    return collector.add_states({std::move(states), encoding, {}, {}, {}, length});
  }
  if (names_states) {
    fail("an array of shape {} does not hold states of norm 1", shape_text(shape));
  }

  const ValueRange values = value_range(array);
  const Axes axes = find_axes(data, values, label_count, options);
  if (axes.empty()) {
    collector.source().add_values(values);
    return collector.add_states(read_vectors(data, select));
  }
  const double white = find_white(values, array.dtype, options.white ? options.white : data.white,
                                  options.encoding ? options.encoding->white : 0);
  collector.source().add_values(values, white);
  PictureArray pictures(array, axes, white);
  for (const std::size_t item : select(pictures.count(), data.labels)) {
    collector.add_picture(pictures.picture(item), true);
  }
}

}  // namespace qixel::formats
