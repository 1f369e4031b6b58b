// Where an export goes: a file or a folder, which appears whole or not at all.
#pragma once

#include <qixel/files.hpp>
#include <qixel/native/output_folder.hpp>
#include <qixel/workflows/exporting.hpp>

namespace qixel {

/// `plan_export` for this output.
ExportPlan plan_export(const std::string& path, const ExportOptions& options);

class ExportOutput {
 public:
  /// Construct it before reading data, so that a bad path fails early.
  ExportOutput(const std::string& path, const ExportPlan& plan,
               std::span<const std::string> inputs = {});

  /// Whether the output is for `write_set`, and not for an Export.
  bool takes_whole_set() const noexcept;
  /// Writes and commits. `originals` are what was compiled, to be stored as exact states.
  void write_set(const DataSet& circuits, std::optional<DataSet> originals = {});

  /// For an Export, after which call `commit`.
  FileSink sink();
  void commit();

 private:
  ExportTarget target_;
  std::optional<OutputFile> file_;
  std::optional<OutputFolder> folder_;
};

}  // namespace qixel
