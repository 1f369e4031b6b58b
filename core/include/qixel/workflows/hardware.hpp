// A model and a device: what the model remembers, its counts, and refitting its readout.
#pragma once

#include <qixel/formats.hpp>
#include <qixel/learn/hardware.hpp>

namespace qixel {

/// For training on files with shots or a device: a size or an encoding that the user names is kept,
/// and the other is chosen to suit it.
void settle_encoding(TrainOptions& training, ReadOptions& reading);

struct HardwareSummary {
  std::optional<std::string> device;
  std::vector<int> initial_layout;
  std::uint32_t shots = 0;
  int loading_cnots = 0;
  int classifier_cnots = 0;
  int measured_wires = 0;
  double baseline_accuracy = 0;
  std::string description;
};

template <>
struct Fields<HardwareSummary> {
  using T = HardwareSummary;
  static constexpr const char* name = "HardwareSummary";
  static constexpr std::tuple rows{
      Field{"device", &T::device, "Its name; absent if the model was trained for shots alone"},
      Field{"initial_layout", &T::initial_layout, "The device's qubit for each wire"},
      Field{"shots", &T::shots},
      Field{"loading_cnots", &T::loading_cnots},
      Field{"classifier_cnots", &T::classifier_cnots},
      Field{"measured_wires", &T::measured_wires},
      Field{"baseline_accuracy", &T::baseline_accuracy, "In validation, with no classifier gates"},
      Field{"description", &T::description, "The same in a line"}};
};

std::optional<HardwareSummary> hardware_summary(const Model& model);

/// Such as "1,000 shots under the simulated noise of ibm_fez", for settled conditions.
std::string describe(const PredictOptions& conditions);

/// The options for reading the counts of this model's circuits.
CountsOptions counts_options_for(const Model& model, CountsOptions given = {});
/// Gives each item of the counts one of these labels. Throws unless they are as many.
void set_labels(MeasuredCounts& counts, Labels labels);

/// Each item's counts as `predict_from_counts` takes them. Throws if they have another width.
std::vector<double> model_counts(const Model& model, MeasuredCounts counts);

/// Compiles the circuits that load a model's items, as its training did. They share one layout.
class Loading {
 public:
  /// Throws on data that does not suit the model.
  Loading(Model model, DataSet data);

  bool step(const ParallelFor& parallel_for = serial_for);
  SetProgress progress() const noexcept;
  /// Call it once, after the last step.
  DataSet result();

 private:
  Model model_;
  DataSet data_;
  CircuitSet circuits_;
};

struct Refitted {
  Model model;
  double accuracy_before = 0;
  double accuracy_after = 0;
  Notes notes;
};

template <>
struct Fields<Refitted> {
  using T = Refitted;
  static constexpr const char* name = "Refitted";
  static constexpr std::tuple rows{Field{"model", &T::model},
                                   Field{"accuracy_before", &T::accuracy_before},
                                   Field{"accuracy_after", &T::accuracy_after,
                                         "On the items that it was fitted on, so optimistic"},
                                   Field{"notes", &T::notes}};
};

/// Refits a model's readout to a device that has drifted, or to another. If the options name one,
/// the model's exports go to its best qubits from then on.
class Refitting {
 public:
  /// From counts that have labels.
  Refitting(Model model, const MeasuredCounts& counts, const PredictOptions& options = {});
  /// From labelled items, which it measures under the simulated noise of the options' device.
  Refitting(Model model, DataSet data, const PredictOptions& options);

  bool step(const ParallelFor& parallel_for = serial_for);
  SetProgress progress() const noexcept;
  /// Complete once `step` has returned false.
  const Refitted& result() const noexcept { return result_; }

 private:
  Refitted result_;
  PredictOptions conditions_;
  DataSet data_;
  std::vector<double> counts_;
  std::size_t measured_ = 0;
};

}  // namespace qixel
