// Setting up a training run, new or resumed. Its steps are in training_run.cpp.
#include <algorithm>

#include "learn/metrics.hpp"
#include "learn/model.hpp"
#include "learn/training_run.hpp"

namespace qixel {
namespace {

constexpr std::size_t kMaxClasses = 1000;

/// Cuts pictures into the patches that were asked for, or else into the recipe's.
void choose_patches(DataSet& data, const TrainOptions& options, const Defaults& defaults) {
  if (data.encoding && std::holds_alternative<Pictures>(data.items)) {
    Encoding& encoding = *data.encoding;
    const bool room = encoding.side * encoding.side >= 4 * defaults.patches;
    const int usual = encoding.patches == 1 && room ? defaults.patches : encoding.patches;
    encoding.patches = options.patches.value_or(std::max(usual, 1));
    check(encoding);
  } else if (options.patches && *options.patches != patch_count(data)) {
    fail("only pictures can be cut into other patches, and the data holds states or circuits");
  }
  if (defaults.patches == 0 && patch_count(data) > 1) {
    fail("the " + std::string(name_of(options.model)) + " model takes whole pictures, not patches");
  }
}

}  // namespace

Trainer::Run::Run(DataSet items, const TrainOptions& options) : data(std::move(items)) {
  check(data);
  const Family& family = family_of(options.model);
  defaults_ = family.defaults(options.recipe);
  model.settings = decide_settings(options);
  choose_patches(data, options, defaults_);
  if (family.adapt != nullptr) {
    family.adapt(model.settings, patch_count(data), options);
  }
  if (data.labels.classes.size() > kMaxClasses) {
    fail("the labels have " + std::to_string(data.labels.classes.size()) +
         " classes, and a model takes at most " + std::to_string(kMaxClasses));
  }
  split = stratified_split(data.labels, model.settings);
  model.encoding = data.encoding;
  model.qubits = qubit_count(data);
  model.classes = data.labels.classes;
  model.training.data_digest = digest(data.labels);
  check_memory(model, split.training.size(), options.memory_limit);
  model.parameters = family.shapes(model);
  for (Parameter& parameter : model.parameters) {
    parameter.values.resize(static_cast<std::size_t>(element_count(parameter.shape)));
  }
  fitter_ =
      family.fitter(model, training_.emplace(Batch{data, split.training}), options.memory_limit);
}

Trainer::Run::Run(DataSet items, Model saved, std::optional<int> epochs, std::uint64_t memory_limit)
    : data(std::move(items)), model(std::move(saved)) {
  check(data);
  check(model);
  Settings& settings = model.settings;
  if (settings.epochs == 0) {
    fail("the " + std::string(name_of(settings.kind)) + " model has no epochs to resume");
  }
  defaults_ = family_of(settings.kind).defaults(settings.recipe);
  if (needs_encoding(model, data)) {
    data.encoding = model.encoding;
  }
  data.labels = {model.classes, model_classes(model, data.labels)};
  if (digest(data.labels) != model.training.data_digest) {
    fail("the model was trained on other data; resuming needs the same items in the same order");
  }
  split = stratified_split(data.labels, settings);
  check_memory(model, split.training.size(), memory_limit);

  const std::uint64_t batches = batches_per_epoch();
  const std::uint64_t steps = model.training.steps;
  const std::uint64_t validated = model.curve.size() * batches;
  if (steps < validated || steps > validated + batches) {
    fail("the model's curve does not match its count of steps");
  }
  if (finished()) {
    swap_best();
  }
  settings.epochs = epochs.value_or(settings.epochs);
  check(settings);
  if (steps > settings.epochs * batches) {
    fail("the model is already past " + std::to_string(settings.epochs) +
         " epochs, which count from the start of its training");
  }
  if (finished()) {
    swap_best();
  }
  start_classifier();
  phase = finished() || steps == validated + batches ? Phase::validate : Phase::train;
}

Trainer::Trainer(DataSet data, const TrainOptions& options)
    : run_(std::make_unique<Run>(std::move(data), options)) {}

Trainer::Trainer(DataSet data, Model model, std::optional<int> epochs, std::uint64_t memory_limit)
    : run_(std::make_unique<Run>(std::move(data), std::move(model), epochs, memory_limit)) {}

Trainer::Trainer(Trainer&&) noexcept = default;
Trainer::~Trainer() = default;

bool Trainer::step(const ParallelFor& parallel_for) {
  run_->compute_share({}, parallel_for);
  run_->finish_step(parallel_for);
  return run_->phase != Phase::done;
}

std::vector<double> Trainer::compute_share(Share share) {
  if (share.index >= share.count) {
    fail("there is no share " + std::to_string(share.index) + " of " + std::to_string(share.count));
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
const Evaluation& Trainer::validation() const noexcept {
  return run_->validation;
}

std::span<const std::size_t> Trainer::training_items() const noexcept {
  return run_->split.training;
}

std::span<const std::size_t> Trainer::validation_items() const noexcept {
  return run_->split.validation;
}

}  // namespace qixel
