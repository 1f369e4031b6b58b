// The folds of a training job in turn, its test, and its checkpoints.
#include <algorithm>

#include <qixel/model_file.hpp>
#include <qixel/workflows/reading.hpp>
#include <qixel/workflows/training.hpp>

#include "learn/digest.hpp"

namespace qixel {
namespace {

constexpr std::string_view kLaterRunPrefix = "later_fold_";

/// A model that has not been trained yet holds all options, and the digests of its data.
std::uint32_t start_digest(const Model& model, std::size_t runs, double memory) {
  // The memory limit sizes an SVM's rounds.
  const std::array job{static_cast<double>(runs),
                       model.settings.kind == ModelKind::svm ? memory : 0};
  std::uint64_t hash = add_to_digest(0, std::as_bytes(std::span(job)));
  for (const auto& [name, array] : to_members(model)) {
    hash = add_to_digest(hash, std::as_bytes(std::span(name)));
    hash = add_to_digest(hash, std::as_bytes(array.bytes));
  }
  return static_cast<std::uint32_t>(hash ^ hash >> 32);
}

std::vector<TrainOptions> runs_of(const TrainOptions& options, bool resumes) {
  if (!options.folds || options.fold) {
    return {options};
  }
  if (resumes) {
    fail("resuming goes on with one model, and cannot cross-validate");
  }
  return fold_options(options);
}

}  // namespace

ReadOptions test_options_for(const Model& model, ReadOptions training) {
  training.limit.reset();
  training.test_split = true;
  training.all_splits = false;
  return read_options_for(model, std::move(training));
}

Training::Training(DataSet data, const TrainOptions& options, std::optional<Model> resume)
    : runs_(runs_of(options, resume.has_value())),
      data_(runs_.size() > 1 ? data : DataSet{}),
      trainer_(start_training(std::move(data), runs_.front(), std::move(resume))) {
  result_.train_count = trainer_.training_items().size();
  digest_ = start_digest(trainer_.model(), runs_.size(), options.memory);
}

void Training::set_test(DataSet test) {
  check(test);
  prepare_for(trainer_.model(), test);
  check_compatible(trainer_.model(), test);
  check_has_states(test);
  check_test_apart(trainer_.data(), test);
  test_count_ = item_count(test);
  test_data_ = std::move(test);
}

bool Training::step(const ParallelFor& parallel_for) {
  if (run_ < runs_.size()) {
    if (trainer_.progress().phase == Phase::done) {
      start_next_run();
    } else {
      trainer_.step(parallel_for);
    }
  } else if (test_ && !test_->step(parallel_for)) {
    const Classified found = test_->result();
    result_.test = found.evaluation;
    result_.test_baseline_accuracy = found.baseline_accuracy;
    test_.reset();
  }
  return run_ < runs_.size() || test_ != nullptr;
}

void Training::start_next_run() {
  if (run_ == 0) {
    static_cast<Trained&>(result_) = trained_so_far(trainer_);
  }
  if (run_ == accuracies_.size()) {  // Otherwise a checkpoint had it.
    accuracies_.push_back(trainer_.validation().accuracy);
  }
  run_ = accuracies_.size();
  if (run_ < runs_.size()) {
    trainer_.release_data();  // So that there are never three copies.
    trainer_ = later_run_ ? Trainer(data_, std::move(*later_run_), {}, runs_[run_].memory)
                          : Trainer(data_, runs_[run_]);
    later_run_.reset();
    trainer_.restore_fit(std::exchange(later_fit_, {}));
    return;
  }
  result_.accuracy = mean_accuracy(accuracies_);
  if (runs_.size() > 1) {
    result_.fold_accuracies = accuracies_;
  }
  if (test_data_) {
    test_ = std::make_unique<Classifying>(result_.model, std::move(*test_data_),
                                          ClassifyOptions{training_conditions(result_.model)});
  }
}

SetProgress Training::progress() const noexcept {
  const double per_run =
      static_cast<double>(result_.train_count) * std::max(trainer_.model().settings.epochs, 1);
  const bool running = run_ < runs_.size() && run_ == accuracies_.size();
  const double runs =
      static_cast<double>(accuracies_.size()) + (running ? trainer_.progress().fraction : 0);
  const auto tests = static_cast<double>(test_count_);
  const double tested = test_ ? test_->progress().done : (result_.test ? tests : 0);
  return {per_run * runs + tested, per_run * static_cast<double>(runs_.size()) + tests};
}

Members Training::checkpoint() const {
  const bool running = run_ < runs_.size();
  const bool has_model = trainer_.progress().phase != Phase::fit;
  // Until the run that they belong to starts, what a checkpoint gave is passed on.
  const std::vector<float> fit_state = has_model ? later_fit_ : trainer_.fit_state();
  Members members;
  if (run_ > 0 || has_model) {
    members = to_members(run_ == 0 ? trainer_.model() : result_.model);
    members["fold_accuracies"] = copy_array(accuracies_);
  }
  if (later_run_ || (run_ > 0 && running && has_model)) {
    for (const auto& [name, array] : to_members(later_run_ ? *later_run_ : trainer_.model())) {
      members[std::string(kLaterRunPrefix) + name] = array;
    }
  }
  if (!fit_state.empty()) {
    members["fit_state"] = copy_array(fit_state);
  }
  return members;
}

void Training::restore(const Members& checkpoint) {
  if (checkpoint.contains("fit_state")) {
    later_fit_ = member_values<float>(checkpoint, "fit_state");
    if (!checkpoint.contains("format")) {
      trainer_.restore_fit(std::exchange(later_fit_, {}));
      return;
    }
  }
  Model first = model_from_members(checkpoint);
  accuracies_ = member_values<double>(checkpoint, "fold_accuracies");
  if (first.settings != trainer_.model().settings || accuracies_.size() > runs_.size()) {
    fail("the checkpoint is of a job with other options");
  }
  if (const Members later = members_under(checkpoint, kLaterRunPrefix); !later.empty()) {
    later_run_ = model_from_members(later);
  }
  // If the first run had ended, this validates its model once more, for the result.
  trainer_ = Trainer(trainer_.release_data(), std::move(first), {}, runs_.front().memory);
}

}  // namespace qixel
