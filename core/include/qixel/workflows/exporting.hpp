// Circuits and models as files for other tools.
#pragma once

#include <qixel/device.hpp>
#include <qixel/exports.hpp>
#include <qixel/workflows/hardware.hpp>

namespace qixel {

struct ExportOptions {
  std::optional<ExportFormat> format{};
  std::optional<Device> device{};
  bool measure = false;
  bool is_template = false;
};

template <>
struct Fields<ExportOptions> {
  static constexpr const char* name = "ExportOptions";
  static constexpr std::tuple rows{
      Field{"format", &ExportOptions::format,
            "Default: qasm2 for .qasm and folders, pennylane for .py"},
      Field{"device", &ExportOptions::device, "Give this device's best qubits as initial_layout"},
      Field{"measure", &ExportOptions::measure, "End each circuit by measuring its qubits"},
      Field{"template", &ExportOptions::is_template,
            "One circuit for the whole set, with its angles as parameters"}};
};

/// `hdf5` and `csv` hold a whole set, by `write_pennylane` and `statistics_csv`.
enum class ExportTarget : std::uint8_t { file, folder, hdf5, csv };

struct ExportPlan {
  ExportTarget target = ExportTarget::file;
  ExportFormat format = ExportFormat::qasm2;
  std::optional<Device> device{};
  bool measure = false;
  bool is_template = false;
};

/// From the output's ending, such as ".py". Throws if that and the format disagree.
ExportPlan plan_export(std::string_view extension, bool is_folder, const ExportOptions& options);

/// Throws if an input of this kind, with a set to come `after` or `originals`, cannot give that.
void check_export(const ExportPlan& plan, FileKind input, bool after, bool originals);

/// The gates that all circuits of a set share. Throws if they differ.
const Layout& shared_layout(const DataSet& data);

/// A program, a set of circuits, a model, or a model to follow each circuit of a set.
struct ExportSource {
  std::optional<Program> program{};
  std::optional<DataSet> circuits{};
  std::optional<Model> model{};
  std::size_t first_item = 0;  ///< The number in the name of the first file.
};

struct Exported {
  std::size_t count = 0;
  Notes notes;
};

/// Any thread may call it. A name is such as "07.qasm", or "07-03.qasm" for a patch.
using FileSink = std::function<void(const std::string& name, std::string_view text)>;

/// Writes a file for each circuit of a folder, or the first circuit as a single file. A template is
/// one file, and in a folder it comes with "angles.csv", which has a row for each circuit.
class Export {
 public:
  Export(ExportSource source, const ExportPlan& plan, FileSink sink);

  bool step(const ParallelFor& parallel_for = serial_for);
  SetProgress progress() const noexcept;
  const Exported& result() const noexcept { return result_; }

  /// What a file holds. A template has the first circuit's angles.
  Program program(std::size_t index) const;
  /// The rotations that a template leaves open, which are its first.
  std::size_t parameter_count() const;

 private:
  void write_template();
  std::string text(std::size_t index) const;
  std::string file_name(std::size_t index) const;

  ExportSource source_;
  ExportPlan plan_;
  std::vector<int> model_qubits_;   // On the plan's device.
  std::optional<Loading> loading_;  // Of a template's items.
  FileSink sink_;
  Exported result_;
  std::size_t done_ = 0;
};

/// The text of a single file.
std::string export_text(ExportSource source, ExportFormat format);

}  // namespace qixel
