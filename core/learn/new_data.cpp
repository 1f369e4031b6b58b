// Bringing a set to the terms of a model's training items.
#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "encoding/encoding_text.hpp"
#include "learn/model.hpp"

namespace qixel {
namespace {

std::string qubits_text(int patches, int qubits) {
  return (patches > 1 ? formatted("{} patches of ", patches) : "") + count_of(qubits, "qubit");
}

bool encodings_differ(const Model& model, const DataSet& data) noexcept {
  return model.encoding && data.encoding && *model.encoding != *data.encoding;
}

bool columns_differ(const Model& model, const DataSet& data) noexcept {
  return !model.features.empty() && !data.features.empty() && model.features != data.features;
}

bool lengths_differ(const Model& model, const DataSet& data) noexcept {
  const bool are_components = !data.preparation.axes.empty();
  return !are_components && model.length > 0 && data.length > 0 && model.length != data.length;
}

bool qubits_differ(const Model& model, const DataSet& data) noexcept {
  return qubit_count(data) != model.qubits || patch_count(data) != patch_count(model);
}

/// Keeps these columns of a table, in this order. Columns of one name are taken from the left.
void pick_columns(const std::vector<std::string>& names, DataSet& data) {
  const auto* vectors = std::get_if<Vectors>(&data.items);
  if (vectors == nullptr || data.preparation != Preparation{}) {
    fail("these states were made from other columns than the model's; give the original table");
  }
  std::multimap<std::string_view, std::size_t> unused;
  for (const std::string& name : data.features) {
    unused.emplace(name, unused.size());
  }
  std::vector<std::size_t> columns;
  for (const std::string& name : names) {
    const auto found = unused.lower_bound(name);
    if (found == unused.end() || found->first != name) {
      fail("the table has no column {}, which the model was trained on", excerpt(name));
    }
    columns.push_back(found->second);
    unused.erase(found);
  }
  std::vector<double> rows;
  for (std::size_t item = 0, count = item_count(data); item < count; ++item) {
    const double norm = data.norms.empty() ? 1 : data.norms[item];
    for (const std::size_t column : columns) {
      rows.push_back(norm * vectors->amplitudes[(item << vectors->qubits) + column]);
    }
  }
  DataSet picked = vector_set(rows, names.size());
  picked.labels = std::move(data.labels);
  picked.names = std::move(data.names);
  picked.features = names;
  data = std::move(picked);
}

}  // namespace

bool is_prepared_for(const Model& model, const DataSet& data) noexcept {
  return !encodings_differ(model, data) && !columns_differ(model, data) &&
         !lengths_differ(model, data) && !qubits_differ(model, data) &&
         data.preparation == model.preparation;
}

void prepare_for(const Model& model, DataSet& data) {
  if (model.encoding && data.encoding && encodings_differ(model, data)) {
    if (!std::holds_alternative<Pictures>(data.items) || !data.preparation.centre.empty() ||
        model.encoding->side != data.encoding->side ||
        model.encoding->channels != data.encoding->channels) {
      fail("the model was trained on {}, but the data holds {}", encoding_text(*model.encoding),
           encoding_text(*data.encoding));
    }
    data.encoding = model.encoding;
  }
  if (columns_differ(model, data)) {
    pick_columns(model.features, data);
  }
  if (lengths_differ(model, data)) {
    fail("the model was trained on rows of {}, but these have {}",
         count_of(model.length, "feature"), data.length);
  }
  apply_preparation(model.preparation, data);
  if (qubits_differ(model, data)) {
    fail("the model was trained on {}, but the data has {}",
         qubits_text(patch_count(model), model.qubits),
         qubits_text(patch_count(data), qubit_count(data)));
  }
}

}  // namespace qixel
