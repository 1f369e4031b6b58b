// Setting up a training run, new or resumed. Its steps are in training_run.cpp.
#include <algorithm>

#include <qixel/matching.hpp>

#include "base/text.hpp"
#include "learn/default_preparation.hpp"
#include "learn/digest.hpp"
#include "learn/metrics.hpp"
#include "learn/model.hpp"
#include "learn/training_run.hpp"
#include "learn/vqc/hardware_plan.hpp"
#include "learn/vqc/hardware_start.hpp"

namespace qixel {
namespace {

constexpr std::size_t kMaxClasses = 1000;

/// Cuts pictures into the patches that were asked for, or else into the recipe's.
void choose_patches(DataSet& data, const TrainOptions& options, const Defaults& defaults) {
  if (data.encoding && std::holds_alternative<Pictures>(data.items) &&
      data.preparation.centre.empty()) {
    Encoding& encoding = *data.encoding;
    const bool room = encoding.side * encoding.side >= 4 * defaults.patches;
    const int usual = encoding.patches == 1 && room ? defaults.patches : encoding.patches;
    encoding.patches = options.patches.value_or(std::max(usual, 1));
    check(encoding);
  } else if (options.patches && *options.patches != patch_count(data)) {
    fail("only pictures can be cut into other patches, and the data holds states or circuits");
  }
  if (defaults.patches == 0 && patch_count(data) > 1) {
    fail("the {} model takes whole pictures, not patches",
         name_of(options.model.value_or(ModelKind::vqc)));
  }
}

/// Learns the preparation from the training items, unless the set has one, and applies it to all.
/// The model keeps the form that new items must have for that.
void prepare_items(Model& model, DataSet& data, std::span<const std::size_t> training,
                   const TrainOptions& options) {
  const bool is_prepared = data.preparation != Preparation{};
  const auto chosen =
      is_prepared ? PreparationOptions{} : decide_preparation(options, data, training);
  model.encoding = data.encoding;
  model.length = data.length;
  model.features = data.features;
  if (is_prepared) {
    check_agrees(options, data.preparation, "what the set was made with");
  } else {
    apply_preparation(learn_preparation(data, training, chosen), data);
  }
  check_has_states(data);
}

}  // namespace

Trainer::Run::Run(DataSet items, const TrainOptions& options) : data(std::move(items)) {
  check(data);
  model.settings = decide_settings(options);
  const Family& family = family_of(model.settings.kind);
  defaults_ = family.defaults(model.settings.recipe);
  choose_patches(data, options, defaults_);
  if (data.labels.classes.size() > kMaxClasses) {
    fail("the labels have {} classes, and a model takes at most {}", data.labels.classes.size(),
         kMaxClasses);
  }
  split = stratified_split(data.labels, model.settings);
  if (split.validation.empty() && options.validation > 0) {
    fail("the validation split of {} would be empty; give more items or a larger share",
         count_of(item_count(data), "item"));
  }
  model.figure_style = learn_figure_style(data, split.training);
  prepare_items(model, data, split.training, options);
  model.qubits = qubit_count(data);
  model.preparation = data.preparation;
  model.classes = data.labels.classes;
  model.training.labels_digest = labels_digest(data.labels);
  model.training.items_digest = items_digest(data);
  family.adapt(model, options, split.training.size());
  if (options.device || options.shots) {
    plan_hardware(model, options, data, split.training);
    hardware_start_ = hardware_start(model, data, split, false);
  }
  check_memory(model, split.training.size(), options.memory);
  model.parameters = family.shapes(model);
  for (Parameter& parameter : model.parameters) {
    parameter.values.resize(static_cast<std::size_t>(element_count(parameter.shape)));
  }
  fitter_ = family.fitter(model, training_.emplace(Batch{data, split.training}),
                          static_cast<std::uint64_t>(options.memory * kMebibyte));
}

Trainer::Run::Run(DataSet items, Model saved, std::optional<int> epochs, double memory)
    : data(std::move(items)), model(std::move(saved)) {
  check(data);
  check(model);
  Settings& settings = model.settings;
  defaults_ = family_of(settings.kind).defaults(settings.recipe);
  prepare_for(model, data);
  data.labels = {model.classes, model_classes(model, data.labels)};
  const TrainingState& state = model.training;
  if (labels_digest(data.labels) != state.labels_digest ||
      (state.items_digest != 0 && items_digest(data) != state.items_digest)) {
    fail("the model was trained on other data; resuming needs the same items in the same order");
  }
  split = stratified_split(data.labels, settings);
  check_memory(model, split.training.size(), memory);

  const std::uint64_t batches = batches_per_epoch();
  const std::uint64_t steps = state.steps;
  const std::uint64_t validated = model.curve.size() * batches;
  if (steps < validated || steps > validated + batches) {
    fail("the model's curve does not match its count of steps");
  }
  if (is_finished(model)) {
    swap_best();
  }
  settings.epochs = epochs.value_or(settings.epochs);
  check(settings);
  if (steps > settings.epochs * batches) {
    fail("the model is already past {} epochs, which count from the start of its training",
         settings.epochs);
  }
  if (is_finished(model)) {
    swap_best();
  }
  if (model.hardware) {
    hardware_start_ = hardware_start(model, data, split, true);
  } else {
    end_fit();
  }
}

Trainer::Trainer(DataSet data, const TrainOptions& options)
    : run_(std::make_unique<Run>(std::move(data), options)) {}

Trainer::Trainer(DataSet data, Model model, std::optional<int> epochs, double memory)
    : run_(std::make_unique<Run>(std::move(data), std::move(model), epochs, memory)) {}

Trainer::Trainer(Trainer&&) noexcept = default;
Trainer& Trainer::operator=(Trainer&&) noexcept = default;
Trainer::~Trainer() = default;

bool Trainer::step(const ParallelFor& parallel_for) {
  if (run_->continue_refresh(parallel_for)) {
    return true;
  }
  run_->compute_share({}, parallel_for);
  run_->finish_step(parallel_for);
  return run_->phase != Phase::done;
}

std::vector<double> Trainer::compute_share(Share share) {
  if (share.index >= share.count) {
    fail("there is no share {} of {}", share.index, share.count);
  }
  return run_->compute_share(share, serial_for);
}

bool Trainer::step(std::span<const double> shares) {
  run_->adopt(shares);
  run_->finish_step(serial_for);
  return run_->phase != Phase::done;
}

std::size_t Trainer::share_limit() const noexcept {
  return run_->share_limit();
}

TrainProgress Trainer::progress() const noexcept {
  return run_->progress();
}
const Model& Trainer::model() const noexcept {
  return run_->model;
}

std::vector<float> Trainer::fit_state() const {
  return run_->fitter() != nullptr ? run_->fitter()->state() : std::vector<float>{};
}

void Trainer::restore_fit(std::span<const float> state) {
  if (run_->fitter() != nullptr && !state.empty()) {
    run_->fitter()->restore(state);
  }
}

const Evaluation& Trainer::validation() const noexcept {
  return run_->validation;
}

std::span<const std::size_t> Trainer::training_items() const noexcept {
  return run_->split.training;
}

std::span<const std::size_t> Trainer::validation_items() const noexcept {
  return run_->split.validation;
}

const DataSet& Trainer::data() const noexcept {
  return run_->data;
}

DataSet Trainer::release_data() noexcept {
  return std::move(run_->data);
}

}  // namespace qixel
