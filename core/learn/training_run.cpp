#include "learn/training_run.hpp"

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "learn/adam.hpp"
#include "learn/batch_sums.hpp"
#include "learn/metrics.hpp"
#include "learn/model.hpp"
#include "learn/vqc/ansatz.hpp"

namespace qixel {
namespace {

std::array<ArrayRates, 3> array_rates(const Model& model, const Defaults& defaults,
                                      std::size_t items) noexcept {
  // A nonlinear VQC's maps would soon learn a small set by heart.
  constexpr double kItemsForMaps = 3000;
  const double readout = model.hardware ? 1 : defaults.readout_share;
  const double maps = model.settings.recipe == Recipe::standard
                          ? std::min(static_cast<double>(items) / kItemsForMaps, 1.0)
                          : 1;
  return {{{.name = "weights", .share = readout, .decay = model.settings.readout_decay},
           {.name = "bias", .share = readout},
           {.name = "maps", .share = maps}}};
}

}  // namespace

void Trainer::Run::finish_step(const ParallelFor& parallel_for) {
  switch (phase) {
    case Phase::fit:
      return fit(parallel_for);
    case Phase::train:
      return train();
    case Phase::validate:
      return validate();
    case Phase::done:
      return;
  }
}

const std::vector<double>& Trainer::Run::compute_share(Share share,
                                                       const ParallelFor& parallel_for) {
  if (phase == Phase::train) {
    const Sampling sampling{.batch_size = next_batch().size(),
                            .easy_error = model.hardware ? 0 : defaults_.easy_error,
                            .seed = model.settings.seed,
                            .step = model.training.steps};
    sum_runs(*classifier_, {data, next_items()}, sampling, share, computed_, parallel_for);
    return computed_;
  }
  const auto items = share_of(next_items(), share.index, share.count);
  computed_.resize(items.size() * model.classes.size());
  if (!items.empty()) {
    classifier_->score({data, items}, computed_, parallel_for);
  }
  return computed_;
}

void Trainer::Run::adopt(std::span<const double> shares) {
  const std::size_t items = next_items().size();
  if (phase == Phase::train ? !are_whole(*classifier_, shares, items)
                            : shares.size() != items * model.classes.size()) {
    fail("the shares do not add up to this step; all workers must take the same steps");
  }
  computed_.assign(shares.begin(), shares.end());
}

std::size_t Trainer::Run::share_limit() const noexcept {
  return classifier_
             ? classifier_->run_count(std::min<std::size_t>(model.settings.batch, step_items_))
             : 1;
}

TrainProgress Trainer::Run::progress() const noexcept {
  const std::uint64_t steps = model.training.steps;
  const std::size_t scores =
      std::max<std::size_t>(split.validation.size(), 1) * model.classes.size();
  const double validated =
      static_cast<double>(validation_scores_.size()) / static_cast<double>(scores);
  const Settings& settings = model.settings;
  double fraction = 0.9 * fitted_ + 0.1 * validated;
  if (settings.epochs > 0) {
    double start = settings.warm_start ? 8 : 1;  // What it costs, in batches.
    if (model.hardware && model.hardware->device) {
      constexpr double kLoadingEpochs = 20;
      start = kLoadingEpochs * batches_per_epoch();
    }
    const double batches =
        static_cast<double>(steps) + static_cast<double>(summed_) / settings.batch;
    fraction = (start * fitted_ + batches) /
               (start + static_cast<double>(settings.epochs * batches_per_epoch() + 1));
  }
  return {.phase = phase,
          .fraction = phase == Phase::done ? 1 : fraction,
          .epoch = static_cast<int>(model.curve.size()),
          .steps = steps,
          .loss = batch_loss_,
          .accuracy = batch_accuracy_};
}

void Trainer::Run::fit(const ParallelFor& parallel_for) {
  if (hardware_start_) {
    fitted_ = hardware_start_->step(parallel_for);
    if (fitted_ >= 1) {
      hardware_start_.reset();
    }
    return;
  }
  fitted_ = fitter_ ? fitter_->step(parallel_for) : 1;
  if (fitted_ >= 1) {
    end_fit();
  }
}

void Trainer::Run::end_fit() {
  fitter_.reset();
  fitted_ = 1;
  const bool epoch_ended = model.training.steps == (model.curve.size() + 1) * batches_per_epoch();
  phase = is_finished(model) || epoch_ended ? Phase::validate : Phase::train;
  classifier_ = model.hardware
                    ? hardware_classifier(model)
                    : family_of(model.settings.kind).classifier(model, Precision::single);
  classifier_->refresh();
  step_items_ = most_items_per_step(model);
  if (model.settings.epochs > 0) {
    model.training.mean.resize(parameter_count(model));
    model.training.mean_square.resize(parameter_count(model));
  }
}

std::span<const std::size_t> Trainer::Run::next_batch() {
  if (order_.empty()) {
    order_ = split.training;
    Random(model.settings.seed, kShuffleStream + model.curve.size()).shuffle(order_);
  }
  const std::size_t size = model.settings.batch;
  const auto rest = std::span(order_).subspan(model.training.steps % batches_per_epoch() * size);
  return rest.first(std::min(size, rest.size()));
}

std::span<const std::size_t> Trainer::Run::next_items() {
  std::span<const std::size_t> rest;
  std::size_t most = step_items_;
  if (phase == Phase::train) {
    rest = next_batch().subspan(summed_);
  } else if (phase == Phase::validate) {
    most = std::min(most, classifier_->items_per_step());
    rest = std::span(split.validation).subspan(validation_scores_.size() / model.classes.size());
  }
  return rest.first(std::min(most, rest.size()));
}

void Trainer::Run::train() {
  const Settings& settings = model.settings;
  TrainingState& state = model.training;
  summed_ += next_items().size();
  if (summed_ < next_batch().size()) {
    carry_over(*classifier_, computed_, carried_);
    return;
  }
  const auto count = static_cast<double>(std::exchange(summed_, 0));
  const auto [loss, correct, gradient] =
      add_up(*classifier_, computed_, std::exchange(carried_, {}));
  if (!std::isfinite(std::reduce(gradient.begin(), gradient.end(), loss))) {
    fail("training diverged at step {}; try a lower rate", state.steps + 1);
  }
  const double decay = defaults_.cosine_decay
                           ? cosine_schedule(state.steps, settings.epochs * batches_per_epoch())
                           : 1;
  adam_step(model.parameters, state, gradient, decay * settings.rate, defaults_.weight_decay,
            array_rates(model, defaults_, split.training.size()));
  classifier_->refresh();

  state.loss_sum += loss;
  state.correct += correct;
  batch_loss_ = loss / count;
  batch_accuracy_ = static_cast<double>(correct) / count;
  if (state.steps % batches_per_epoch() == 0) {
    order_.clear();
    phase = Phase::validate;
  }
}

void Trainer::Run::validate() {
  const std::size_t classes = model.classes.size();
  validation_scores_.insert(validation_scores_.end(), computed_.begin(), computed_.end());
  if (validation_scores_.size() < split.validation.size() * classes) {
    return;
  }
  std::vector<std::uint32_t> truth;
  for (const std::size_t item : split.validation) {
    truth.push_back(data.labels.class_of[item]);
  }
  validation = evaluate(validation_scores_, truth, classes);
  validation_scores_.clear();
  if (is_finished(model)) {
    phase = Phase::done;
  } else {
    end_epoch();
  }
}

void Trainer::Run::end_epoch() {
  TrainingState& state = model.training;
  const double items = model.settings.epochs > 0 ? static_cast<double>(split.training.size()) : NAN;
  model.curve.push_back({.train_loss = state.loss_sum / items,
                         .train_accuracy = static_cast<double>(state.correct) / items,
                         .val_loss = validation.loss,
                         .val_accuracy = validation.accuracy});
  state.loss_sum = 0;
  state.correct = 0;
  const bool is_best = epochs_since_best(model.curve) == 0;
  if (keeps_best(model.settings) && is_best) {
    state.best_or_last.clear();
    for (const Parameter& parameter : model.parameters) {
      state.best_or_last.insert(state.best_or_last.end(), parameter.values.begin(),
                                parameter.values.end());
    }
  }
  if (!is_finished(model)) {
    phase = Phase::train;
  } else if (keeps_best(model.settings) && !is_best) {
    // One more round of validation reports on the parameters that are kept.
    swap_best();
    classifier_->refresh();
  } else {
    phase = Phase::done;
  }
}

void Trainer::Run::swap_best() {
  std::vector<double>& other = model.training.best_or_last;
  if (!other.empty()) {
    auto next = other.begin();
    for (Parameter& parameter : model.parameters) {
      next = std::swap_ranges(parameter.values.begin(), parameter.values.end(), next);
    }
  }
}

std::uint64_t Trainer::Run::batches_per_epoch() const noexcept {
  const std::size_t batch = model.settings.batch;
  return batch == 0 ? 0 : (split.training.size() + batch - 1) / batch;
}

}  // namespace qixel
