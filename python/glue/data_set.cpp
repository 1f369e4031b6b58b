// Reading sets, and looking at them.
#include <qixel/preparation.hpp>

#include "formats/csv/columns.hpp"
#include "source.hpp"

namespace qixel::python {
namespace {

DataSet read_set(const Source& source, const Keywords& keywords) {
  ReadOptions options;
  Runner runner;
  parse(keywords, options, runner.options);
  return without_gil([&] { return noted(source.read(options, runner)); });
}

DataSet checked_subset(const DataSet& data, const std::vector<std::size_t>& items) {
  if (items.empty()) {
    fail("no item is chosen");
  }
  if (*std::max_element(items.begin(), items.end()) >= item_count(data)) {
    throw nb::index_error("the set has no such item");
  }
  return subset(data, items);
}

/// A value for each circuit, or a row of `length` values.
Array by_circuit(const DataSet& data, const std::vector<double>& values,
                 std::optional<std::size_t> length = {}) {
  Shape shape{item_count(data)};
  if (patch_count(data) > 1) {
    shape.push_back(patch_count(data));
  }
  if (length) {
    shape.push_back(*length);
  }
  return borrow_array(values, shape);
}

Array shared_angles(const DataSet& data) {
  return by_circuit(data, circuits_of(data).angles, angle_count(shared_layout(data)));
}

/// One patch's circuit, as a picture of its own.
DataSet patch_circuit(const DataSet& data, std::size_t index) {
  DataSet one = data_set_of(program_of(data, index));
  std::get<CircuitSet>(one.items).psnrs = {circuits_of(data).psnrs[index]};
  return one;
}

/// Which columns of a table hold its values and its labels, from a sample of it as CSV.
std::pair<std::vector<std::size_t>, std::optional<std::size_t>> table_columns(
    const std::string& sample, bool has_labels, const Keywords& keywords) {
  ReadOptions options;
  parse(keywords, options);
  formats::CsvRows rows(sample);
  rows.next();
  const formats::CsvRows top = rows;
  if (!rows.next()) {
    fail("the table is empty");
  }
  Notes notes;
  formats::Columns columns = formats::find_columns(top.fields(), rows, options, !has_labels, notes);
  warn(notes);
  return {std::move(columns.values), columns.label};
}

BondEntropies entropies(const DataSet& data, const Keywords& keywords) {
  Runner runner;
  parse(keywords, runner.options);
  return without_gil([&] {
    MeanEntropies job(data);
    runner.run("Entropies", job);
    return job.result();
  });
}

void save_set(const DataSet& data, const Path& path) {
  OutputFile file(path.text);
  write_npz(file, to_members(data));
}

}  // namespace

void bind_data_set(nb::module_& module) {
  using Set = const DataSet&;
  const nb::call_guard<ReleasedGil> release;
  nb::class_<DataSet>(module, "DataSet")
      .def("__len__", [](Set data) { return item_count(data); })
      .def_prop_ro("qubits", [](Set data) { return qubit_count(data); })
      .def_prop_ro("patches", [](Set data) { return patch_count(data); })
      .def_prop_ro("has_circuits",
                   [](Set data) { return std::holds_alternative<CircuitSet>(data.items); })
      .def_prop_ro("classes", [](Set data) { return data.labels.classes; })
      .def_prop_ro("labels",
                   [](Set data) {
                     return data.labels.class_of.empty() ? std::nullopt
                                                         : std::optional(labels_array(data.labels));
                   })
      .def_ro("encoding", &DataSet::encoding)
      .def_ro("names", &DataSet::names)
      .def_ro("features", &DataSet::features)
      .def_prop_ro("angles", shared_angles)
      .def_prop_ro("fidelities",
                   [](Set data) { return by_circuit(data, circuits_of(data).fidelities); })
      .def_prop_ro("psnrs", [](Set data) { return by_circuit(data, circuits_of(data).psnrs); })
      .def("subset", checked_subset, release)
      .def("circuit", patch_circuit)
      .def(
          "summary", [](Set data) { return summarize(data); }, release)
      .def(
          "description", [](Set data) { return describe_set(data); }, release)
      .def("entropies", entropies)
      .def("members", [](Set data) { return to_members(data); })
      .def("save", save_set, release);
  module.def("read", read_set);
  module.def("data_set_from_members", data_set_from_members);
  module.def("table_columns", table_columns);
  module.def("file_kind",
             [](const Path& path) { return std::string(name_of(file_kind(path.text))); });
}

}  // namespace qixel::python
