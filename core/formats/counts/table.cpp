// Counts as arrays, bare or in an .npz that says what was measured.
#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include <qixel/formats/counts.hpp>
#include <qixel/formats/stored.hpp>

#include "formats/import/labels.hpp"
#include "formats/stored/shared_members.hpp"

namespace qixel {
namespace {

bool has_counts_shape(const Array& array) {
  const Shape& shape = array.shape;
  return !shape.empty() && shape.size() <= 3 && array.size() > 0 && shape.back() > 1 &&
         std::has_single_bit(shape.back()) && shape.back() <= std::size_t{1} << kMaxQubits &&
         (shape.size() < 3 || shape[1] == 1 || shape[1] == 4 || shape[1] == 16);
}

/// Readout mitigation leaves some negative values, but they weigh less than the positive ones.
void check_weights(MeasuredCounts& counts) {
  std::vector<double> row(std::size_t{1} << counts.qubits);
  std::size_t negatives = 0;
  for (std::size_t first = 0; first < counts.table.size(); first += row.size()) {
    read_numbers(counts.table, first, row);
    const double total = std::reduce(row.begin(), row.end());
    const double least = *std::min_element(row.begin(), row.end());
    if (!std::isfinite(total) || least < -total / 2) {
      fail("a count is {}", number_text(std::isfinite(total) ? least : total));
    }
    if (total == 0) {
      fail("there are no counts");
    }
    negatives += std::count_if(row.begin(), row.end(), [](double weight) { return weight < 0; });
  }
  if (negatives > 0) {
    counts.notes.push_back(formatted("took {} as 0", count_of(negatives, "negative value")));
  }
}

}  // namespace

std::vector<double> MeasuredCounts::weights(std::size_t item) const {
  const std::size_t outcomes = std::size_t{1} << qubits;
  std::vector<double> values(patches() * outcomes);
  read_numbers(table, item * values.size(), values);
  std::replace_if(
      values.begin(), values.end(), [](double weight) { return weight < 0; }, 0);
  for (std::size_t index = 0; reversed && index < values.size(); ++index) {
    std::size_t mirror = index >> qubits;
    for (int bit = 0; bit < qubits; ++bit) {
      mirror = 2 * mirror + (index >> bit & 1);
    }
    if (mirror < index) {
      std::swap(values[index], values[mirror]);
    }
  }
  return values;
}

MeasuredCounts counts_from_array(const Array& array, const CountsOptions& options) {
  if (!has_counts_shape(array)) {
    fail("counts must have the shape (count, 2^qubits), not {}", shape_text(array.shape));
  }
  if (!options.layout.empty()) {
    fail("a layout applies to counts with keys, not to an array");
  }
  const Shape& shape = array.shape;
  MeasuredCounts counts;
  counts.qubits = std::countr_zero(shape.back());
  if (options.qubits > 0 && options.qubits != counts.qubits) {
    fail("the outcomes have {}, not {}", count_of(counts.qubits, "bit"), options.qubits);
  }
  counts.table = array.storage ? array : copy_array(array.dtype, shape, array.bytes);
  counts.table.shape = {shape.size() > 1 ? shape[0] : 1, shape.size() > 2 ? shape[1] : 1,
                        shape.back()};
  counts.order_known = options.key_order || array.dtype == kDtypeOf<std::uint32_t>;
  // Only a model says how many bits to expect, and its exports number outcomes as Qiskit does.
  counts.reversed =
      options.key_order == KeyOrder::qiskit || (!counts.order_known && options.qubits > 0);
  check_weights(counts);
  return counts;
}

bool is_counts(const Array& array, const CountsOptions& options) {
  if (array.dtype == kDtypeOf<std::uint32_t> || options.key_order) {
    return true;
  }
  const Shape& shape = array.shape;
  const bool whole = (array.dtype.kind == 'i' || array.dtype.kind == 'u') && array.dtype.size > 1;
  if (!has_counts_shape(array) || !(whole || array.dtype.kind == 'f') ||
      (shape.size() > 1 && shape[shape.size() - 2] == shape.back() && shape.back() < 512)) {
    return false;
  }
  constexpr std::size_t kRowsLookedAt = 64;
  std::vector<double> row(shape.back());
  const std::size_t rows = std::min(array.size() / row.size(), kRowsLookedAt);
  double expected = 1;
  for (std::size_t i = 0; i < rows; ++i) {
    read_numbers(array, i * row.size(), row);
    const double total = std::reduce(row.begin(), row.end());
    expected = whole && i == 0 ? total : expected;
    const double squares = std::inner_product(row.begin(), row.end(), row.begin(), 0.0);
    if (!(std::abs(total - expected) < 1e-4) || total == 0 || std::abs(squares - 1) < 1e-4) {
      return false;
    }
  }
  if (whole && rows == 1 && std::countr_zero(row.size()) % 2 == 0) {
    fail(
        "its {} integers could be pixels or counts: give --as pictures, or for counts "
        "--key-order pennylane or --key-order qiskit",
        row.size());
  }
  return true;
}

Members counts_members(const Array& counts, const DataSet& data) {
  Members members{{"format", text_array("counts")}, {"counts", counts}};
  need_version_2(members);
  if (data.encoding) {
    put_encoding(members, *data.encoding);
  }
  put_features(members, data.length, data.features);
  put_preparation(members, data.preparation);
  formats::put_labels(members, data.labels);
  if (!data.names.empty()) {
    members["names"] = texts_array(data.names);
  }
  if (!std::isnan(state_norm(data, 0))) {
    std::vector<double> norms(counts.size() / counts.shape.back());
    for (std::size_t index = 0; index < norms.size(); ++index) {
      norms[index] = state_norm(data, index);
    }
    members["norms"] = copy_array(norms);
  }
  return members;
}

MeasuredCounts counts_from_members(const Members& members, const CountsOptions& options) {
  MeasuredCounts counts = counts_from_array(member(members, "counts"), options);
  DataSet& about = counts.about;
  about.encoding = get_encoding(members);
  get_features(members, about.length, about.features);
  about.labels = formats::get_labels(members);
  if (members.contains("names")) {
    about.names = member_texts(members, "names");
  }
  if (members.contains("norms")) {
    about.norms = member_values<double>(members, "norms", {counts.count() * counts.patches()});
  }
  for (const std::size_t size : {about.names.size(), about.labels.class_of.size()}) {
    if (size != 0 && size != counts.count()) {
      fail("it has {} names or labels for the counts of {}", size,
           count_of(counts.count(), "item"));
    }
  }
  counts.signs_lost = get_preparation(members).brings_signs();
  return counts;
}

}  // namespace qixel
