#include <qixel/native/export_output.hpp>

#include <qixel/statistics.hpp>
#include <qixel/workflows/simulation.hpp>

#include "base/text.hpp"

namespace qixel {

std::string extension_of(const std::string& path) {
  const std::size_t dot = path.find_last_of("./");
  return dot != std::string::npos && path[dot] == '.' ? lower_case(path.substr(dot)) : "";
}

ExportPlan plan_export(const std::string& path, const ExportOptions& options) {
  return plan_export(extension_of(path), names_folder(path), options);
}

ExportOutput::ExportOutput(const std::string& path, const ExportPlan& plan,
                           std::span<const std::string> inputs)
    : target_(plan.target) {
  if (target_ != ExportTarget::folder) {
    file_.emplace(path, inputs);
  } else if (plan.is_template) {
    folder_.emplace(path, std::array{file_extension(plan.format), std::string_view(".csv")});
  } else {
    folder_.emplace(path, std::array{file_extension(plan.format)});
  }
}

bool ExportOutput::takes_whole_set() const noexcept {
  return target_ == ExportTarget::hdf5 || target_ == ExportTarget::csv;
}

void ExportOutput::write_set(const DataSet& circuits, std::optional<DataSet> originals) {
  check_has_circuits(circuits);
  if (originals) {
    apply_preparation(circuits.preparation, *originals);
    check_originals(circuits, *originals);
  }
  if (target_ == ExportTarget::csv) {
    sink()("", statistics_csv(circuits));
    commit();
  } else if (file_) {
    write_hdf5(*file_, circuits, {}, originals ? &*originals : nullptr);
  }
}

FileSink ExportOutput::sink() {
  return [this](const std::string& name, std::string_view text) {
    folder_ ? folder_->write(name, text) : file_->write(text);
  };
}

void ExportOutput::commit() {
  folder_ ? folder_->commit() : file_->commit();
}

}  // namespace qixel
