// Whatever a call was given as data, after qixel/_sources.py has turned it into plain values.
#pragma once

#include <qixel/files.hpp>

#include "runner.hpp"

namespace qixel::python {

/// It borrows from Python objects that it keeps alive. Its functions need no GIL.
struct Source {
  std::vector<std::string> paths;
  std::vector<Members> arrays;
  std::vector<ImageView> pictures;
  std::vector<const DataSet*> sets;
  std::vector<KeyedCounts> keyed_counts;
  std::optional<KeyOrder> key_order;  ///< Of those counts, if they say.
  std::optional<Program> given_program;
  std::string labels_path;
  Bytes labels;  ///< As an .npy file.
  std::vector<nb::object> owners;

  /// The files that no output may replace.
  std::vector<std::string> files() const;
  /// The circuit, if this is one from OpenQASM or a model.
  std::optional<Program> program() const;
  /// The counts, if this holds some: of loading circuits, or else of this model's.
  std::optional<MeasuredCounts> counts(CountsOptions keys, const ReadOptions& options,
                                       const Model* model = nullptr) const;

  ReadResult read(const ReadOptions& options, Runner& runner) const;
  /// The same in the form that a model needs, where `for_model` is `options` as it has settled
  /// them.
  ReadResult read(const ReadOptions& options, const ReadOptions& for_model, Runner& runner) const;
};

/// Takes the GIL for a moment, gives the notes as warnings, and gives the data.
DataSet noted(ReadResult read);
/// Likewise for any notes.
void note(const Notes& notes);

std::optional<OutputFile> optional_output(const std::optional<Path>& path,
                                          std::span<const std::string> inputs);

void bind_source(nb::module_& module);
void bind_data_set(nb::module_& module);
void bind_compiling(nb::module_& module);
void bind_states(nb::module_& module);
void bind_exporting(nb::module_& module);
void bind_model(nb::module_& module);

}  // namespace qixel::python
