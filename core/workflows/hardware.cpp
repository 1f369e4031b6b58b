#include <bit>
#include <numeric>

#include <qixel/workflows/hardware.hpp>

#include "base/text.hpp"
#include "learn/default_preparation.hpp"
#include "learn/metrics.hpp"
#include "learn/vqc/shot_noise.hpp"

namespace qixel {

void settle_encoding(TrainOptions& training, ReadOptions& reading) {
  constexpr int kFrqiSide = 8;  // Larger ones take more gates than a device can bear.
  if (!training.device && !training.shots) {
    return;
  }
  if (reading.side || reading.order) {
    reading.kind = reading.kind.value_or(EncodingKind::amplitude);
  }
  if (reading.side || reading.order || reading.kind == EncodingKind::frqi) {
    reading.side = reading.side.value_or(kFrqiSide);
    training.components = training.components.value_or(0);
  }
  if (may_take_components(training)) {
    reading.picture_kind = EncodingKind::amplitude;
  }
}

std::string describe(const PredictOptions& conditions) {
  return count_of(conditions.shots, conditions.device ? "shot" : "simulated shot") +
         (conditions.device ? " under the simulated noise of " + conditions.device->name : "");
}

std::optional<HardwareSummary> hardware_summary(const Model& model) {
  if (!model.hardware) {
    return std::nullopt;
  }
  const Hardware& hardware = *model.hardware;
  const Program classifier = classifier_program(model);
  HardwareSummary summary{
      .device = {},
      .initial_layout = {},
      .shots = hardware.shots,
      .loading_cnots = hardware.cnots,
      .classifier_cnots = static_cast<int>(
          std::count_if(classifier.operations.begin(), classifier.operations.end(),
                        [](const Operation& gate) { return gate.kind == OperationKind::cnot; })),
      .measured_wires = static_cast<int>(classifier.measured.size()),
      .baseline_accuracy = hardware.baseline_accuracy,
      .description = {}};
  summary.description =
      formatted("For {}: {} ({}), {} to load and {} to classify, {} measured",
                describe(training_conditions(model)), count_of(model.qubits, "qubit"),
                model.encoding ? encoding_name(*model.encoding) : "amplitude",
                count_of(hardware.cnots, "CNOT"), summary.classifier_cnots,
                count_of(summary.measured_wires, "wire"));
  if (hardware.device) {
    summary.device = hardware.device->name;
    summary.initial_layout = physical_qubits(*hardware.device);
    summary.description += "; initial_layout";
    for (const int qubit : summary.initial_layout) {
      append_format(summary.description, " {}", qubit);
    }
  }
  return summary;
}

CountsOptions counts_options_for(const Model& model, CountsOptions given) {
  given.qubits = std::countr_zero(outcome_count(model));
  if (given.key_order == KeyOrder::pennylane) {
    given.key_order = KeyOrder::qiskit;  // The first wire is measured into the last bit.
  }
  return given;
}

void set_labels(MeasuredCounts& counts, Labels labels) {
  if (labels.class_of.size() != counts.count()) {
    fail("there are counts of {}, but {}", count_of(counts.count(), "item"),
         count_of(labels.class_of.size(), "label"));
  }
  counts.about.labels = std::move(labels);
}

std::vector<double> model_counts(const Model& model, MeasuredCounts counts) {
  if (counts.about.encoding || counts.about.length > 0) {
    fail(
        "these are counts of loading circuits alone; measure those of 'qixel export MODEL --after "
        "DATA'");
  }
  const int wires = counts_options_for(model).qubits;
  if (counts.qubits != wires || counts.patches() != 1) {
    fail("the model measures {}, but the outcomes have {}", count_of(wires, "wire"),
         count_of(counts.qubits, "bit"));
  }
  counts.reversed = !counts.reversed;  // A readout takes bit 0 as the least significant.
  std::vector<double> rows;
  for (std::size_t item = 0; item < counts.count(); ++item) {
    const std::vector<double> row = counts.weights(item);
    rows.insert(rows.end(), row.begin(), row.end());
  }
  return rows;
}

Loading::Loading(Model model, DataSet data) : model_(std::move(model)), data_(std::move(data)) {
  outcome_count(model_);
  prepare_for(model_, data_);
  check_has_states(data_);
}

bool Loading::step(const ParallelFor& parallel_for) {
  const std::size_t left = item_count(data_) - circuits_.size();
  std::vector<std::size_t> items(std::min(left, loadings_per_step(model_)));
  std::iota(items.begin(), items.end(), circuits_.size());
  append_circuits(circuits_, circuits_of(loading_circuits(model_, data_, items, parallel_for)));
  return items.size() < left;
}

SetProgress Loading::progress() const noexcept {
  return {static_cast<double>(circuits_.size()), static_cast<double>(item_count(data_))};
}

DataSet Loading::result() {
  return with_items(data_, std::move(circuits_));
}

Refitting::Refitting(Model model, const MeasuredCounts& counts, const PredictOptions& options)
    : result_{std::move(model), 0, 0, counts.notes},
      conditions_(settled_conditions(result_.model, options)),
      counts_(model_counts(result_.model, counts)),
      measured_(counts.count()) {
  data_.labels = counts.about.labels;
  if (data_.labels.class_of.size() != measured_) {
    fail("refitting needs the label of each item that was measured; give --labels");
  }
}

Refitting::Refitting(Model model, DataSet data, const PredictOptions& options)
    : result_{std::move(model), 0, 0, {}},
      conditions_(settled_conditions(result_.model, options)),
      data_(std::move(data)) {
  check(data_);
  if (!conditions_.device || data_.labels.class_of.empty()) {
    fail("refitting takes labelled counts, or labelled items and a --device to simulate");
  }
  prepare_for(result_.model, data_);
  check_has_states(data_);
  model_classes(result_.model, data_.labels);
  result_.notes.push_back("each item is measured in " + describe(conditions_));
}

bool Refitting::step(const ParallelFor& parallel_for) {
  Model& model = result_.model;
  if (const std::size_t left = data_.labels.class_of.size() - measured_; left > 0) {
    std::vector<std::size_t> items(std::min(left, loadings_per_step(model)));
    std::iota(items.begin(), items.end(), measured_);
    const DataSet loaded = loading_circuits(model, data_, items, parallel_for);
    std::iota(items.begin(), items.end(), 0);
    const std::vector<double> more = measure_items(model, {loaded, items}, conditions_, measured_,
                                                   Gates::classifier, parallel_for);
    counts_.insert(counts_.end(), more.begin(), more.end());
    measured_ += items.size();
    return true;
  }
  const auto accuracy = [&] {
    return evaluate(model, predict_from_counts(model, counts_), data_.labels).accuracy;
  };
  result_.accuracy_before = accuracy();
  refit_readout(model, counts_, data_.labels);
  result_.accuracy_after = accuracy();
  if (model.hardware && conditions_.device) {
    model.hardware->device = conditions_.device;
  }
  return false;
}

SetProgress Refitting::progress() const noexcept {
  return {static_cast<double>(measured_), static_cast<double>(data_.labels.class_of.size())};
}

}  // namespace qixel
