#include "source.hpp"

#include <qixel/native/device_files.hpp>

namespace qixel::python {
namespace {

bool is_default(const ReadOptions& options) {
  static const ReadOptions kDefault;
  return std::apply(
      [&](const auto&... row) { return ((options.*row.member == kDefault.*row.member) && ...); },
      Fields<ReadOptions>::rows);
}

Bytes labels_file(const Source& source) {
  return source.labels_path.empty() ? source.labels : read_file(source.labels_path);
}

}  // namespace

std::vector<std::string> Source::files() const {
  std::vector<std::string> all = paths;
  if (!labels_path.empty()) {
    all.push_back(labels_path);
  }
  return all;
}

std::optional<Program> Source::program() const {
  return paths.size() == 1 && file_kind(paths[0]) == FileKind::qasm ? read_program(paths[0])
                                                                    : given_program;
}

std::optional<MeasuredCounts> Source::counts(CountsOptions keys, const ReadOptions& options,
                                             const Model* model) const {
  std::optional<MeasuredCounts> found;
  if (paths.empty()) {
    // A table's rows can look like counts, as shares of a whole do.
    const bool is_table = model != nullptr && !model->encoding && !keys.key_order;
    const bool array_is_data =
        is_table || options.as == ItemKind::pictures || !options.axes.empty();
    if (keyed_counts.empty() && (arrays.size() != 1 || arrays[0].size() != 1 || array_is_data ||
                                 !is_counts(member(arrays[0], "data"), keys))) {
      return std::nullopt;
    }
    keys.key_order = keys.key_order ? keys.key_order : key_order;
    const bool says_order = keys.key_order || !keys.layout.empty();
    keys = model != nullptr ? counts_options_for(*model, keys) : keys;
    found = keyed_counts.empty() ? counts_from_array(member(arrays[0], "data"), keys)
                                 : counts_from_keys(keyed_counts, keys);
    if (!keyed_counts.empty() && model == nullptr) {
      found->order_known = says_order;  // to_qiskit and to_qasm number the qubits differently.
    }
  } else if (model != nullptr) {
    found = read_model_counts(*model, paths, keys, "", options);
  } else if (options.as != ItemKind::pictures ? holds_counts(paths[0], keys)
                                              : file_kind(paths[0]) == FileKind::json) {
    found = read_counts(paths[0], keys);
  }
  if (found && !(labels.empty() && labels_path.empty())) {
    set_labels(*found, parse_labels(labels_file(*this), {}, found->notes));
  }
  return found;
}

ReadResult Source::read(const ReadOptions& options, Runner& runner) const {
  return read(options, options, runner);
}

ReadResult Source::read(const ReadOptions& options, const ReadOptions& for_model,
                        Runner& runner) const {
  if (!paths.empty()) {
    return read_data(paths, for_model, labels_path, labels, [&](SetProgress progress) {
      if (runner.is_due()) {
        runner.report("Reading", progress);
      }
    });
  }
  if (!keyed_counts.empty()) {
    fail("expected data, found counts");
  }
  const Bytes given_labels = labels_file(*this);
  if (sets.size() == 1 && given_labels.empty() && is_default(options) &&
      !(for_model.encoding && std::holds_alternative<Pictures>(sets[0]->items))) {
    return {*sets[0], 0, {}};
  }
  const DataSet of_program = given_program ? data_set_of(*given_program) : DataSet{};
  std::vector<Contents> contents(arrays.begin(), arrays.end());
  contents.insert(contents.end(), pictures.begin(), pictures.end());
  for (const DataSet* set : given_program ? std::vector{&of_program} : sets) {
    contents.emplace_back(to_members(*set));
  }
  return read_contents(std::move(contents), given_labels, for_model);
}

void note(const Notes& notes) {
  if (!notes.empty()) {
    const HeldGil acquire;
    warn(notes);
  }
}

DataSet noted(ReadResult read) {
  note(read.notes);
  return std::move(read.data);
}

std::optional<OutputFile> optional_output(const std::optional<Path>& path,
                                          std::span<const std::string> inputs) {
  return path ? std::optional<OutputFile>(std::in_place, path->text, inputs) : std::nullopt;
}

void bind_source(nb::module_& module) {
  const auto borrowed = [](Source& source, nb::object array) {
    const std::optional<Array> values = borrow_numpy(array);
    if (!values) {
      throw nb::type_error("expected an array of numbers of at most 64 bits, or of text");
    }
    source.owners.push_back(std::move(array));
    return *values;
  };
  nb::class_<Source>(module, "Source")
      .def(nb::init<>())
      .def("add_path", [](Source& source, const Path& path) { source.paths.push_back(path.text); })
      .def("add_arrays",
           [=](Source& source, const std::map<std::string, nb::object>& arrays) {
             Members& members = source.arrays.emplace_back();
             for (const auto& [name, array] : arrays) {
               members[name] = borrowed(source, array);
             }
           })
      .def("add_picture",
           [=](Source& source, const nb::object& array) {
             source.pictures.push_back(image_view(borrowed(source, array)));
           })
      .def("add_set",
           [](Source& source, const DataSet& set) {
             source.owners.push_back(nb::find(set));
             source.sets.push_back(&set);
           })
      .def("add_counts",
           [](Source& source, KeyedCounts counts, const std::optional<std::string>& key_order) {
             source.keyed_counts.push_back(std::move(counts));
             if (key_order) {
               source.key_order = from_name<KeyOrder>(*key_order);
             }
           })
      .def("set_program",
           [](Source& source, Program program) { source.given_program = std::move(program); })
      .def("set_labels_path",
           [](Source& source, const Path& path) { source.labels_path = path.text; })
      .def("set_labels", [=](Source& source, const nb::object& labels) {
        source.labels = write_npy(borrowed(source, labels));
      });
}

}  // namespace qixel::python
