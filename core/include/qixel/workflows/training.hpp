// Training, resuming and cross-validating.
#pragma once

#include <qixel/workflows/classifying.hpp>

namespace qixel {

// ---- One run ----

/// Starts a run, or goes on with `resume` on the same data. With folds, it holds out the first
/// unless the options name another.
Trainer start_training(DataSet data, const TrainOptions& options, std::optional<Model> resume = {});

/// Throws if an option for reading the data contradicts the model that is to be resumed.
void check_resumable(const Model& model, const ReadOptions& options);

struct RunProgress : TrainProgress {
  std::vector<Epoch> curve;
};

template <>
struct Fields<RunProgress> {
  using T = RunProgress;
  static constexpr const char* name = "TrainProgress";
  static constexpr std::tuple rows{
      Field{"phase", &T::phase, "What the next step will do. A model exists once 'fit' is over"},
      Field{"fraction", &T::fraction},
      Field{"steps", &T::steps, "Batches so far"},
      Field{"loss", &T::loss, "Of the last batch; NaN before the first"},
      Field{"accuracy", &T::accuracy},
      Field{"curve", &T::curve, "One entry for each finished epoch"}};
};

struct Trained {
  Model model;
  Evaluation validation;
  std::vector<std::uint32_t> validation_items;
};

template <>
struct Fields<Trained> {
  using T = Trained;
  static constexpr const char* name = "Trained";
  static constexpr std::tuple rows{
      Field{"model", &T::model},
      Field{"validation", &T::validation, "On the held-out items, after the last finished epoch"},
      Field{"validation_items", &T::validation_items}};
};

/// The result so far. Throws during Phase::fit.
Trained trained_so_far(const Trainer& trainer);

/// Among how many workers that share no memory it pays to divide the run, up to `most`.
std::size_t useful_workers(const Trainer& trainer, std::size_t most, double data_bytes);

struct ModelSummary {
  Settings settings;
  int qubits = 0;
  std::vector<std::string> classes;
  std::vector<std::string> features;
  std::string preparation;
  std::size_t parameter_count = 0;
  std::vector<Epoch> curve;
  bool finished = false;
  std::optional<HardwareSummary> hardware;
};

template <>
struct Fields<ModelSummary> {
  using T = ModelSummary;
  static constexpr const char* name = "ModelSummary";
  static constexpr std::tuple rows{
      Field{"settings", &T::settings, "The options as decided. What a model does not have is zero"},
      Field{"qubits", &T::qubits},
      Field{"classes", &T::classes},
      Field{"features", &T::features, "The names of a table's columns; may be empty"},
      Field{"preparation", &T::preparation, "Done to every item, such as 'centred'; may be empty"},
      Field{"parameter_count", &T::parameter_count},
      Field{"curve", &T::curve},
      Field{"finished", &T::finished, "Whether its training came to its end"},
      Field{"hardware", &T::hardware, "If it was trained for shots or a device"}};
};

ModelSummary summary_of(const Model& model);

// ---- Folds ----

/// The options of each run of a cross-validation, for callers that run those side by side.
std::vector<TrainOptions> fold_options(const TrainOptions& options);
/// The accuracy that a cross-validation reports, from those of its folds.
double mean_accuracy(const std::vector<double>& accuracies) noexcept;

// ---- The whole job ----

/// All but the accuracies are of the first fold.
struct TrainingResult : Trained {
  std::size_t train_count = 0;
  std::vector<double> fold_accuracies;  ///< Empty unless it cross-validated.
  double accuracy = 0;                  ///< On the validation items; the mean over the folds.
  std::optional<Evaluation> test;  ///< Under the shots and noise that the model was trained for.
  std::optional<double> test_baseline_accuracy;
};

/// How to read a test set for a model whose training data was read with `training`.
ReadOptions test_options_for(const Model& model, ReadOptions training);

/// One run, or one for each fold in turn, and then the test of the first run's model.
class Training {
 public:
  /// Throws on whatever would keep the first run from starting.
  Training(DataSet data, const TrainOptions& options, std::optional<Model> resume = {});

  /// Call it before the first step, with data read by `test_options_for`.
  /// Throws if the set cannot test the model. It takes no part in training.
  void set_test(DataSet test);

  bool step(const ParallelFor& parallel_for = serial_for);
  /// In items, each counted once for every pass over it.
  SetProgress progress() const noexcept;
  /// Complete once `step` has returned false.
  const TrainingResult& result() const noexcept { return result_; }
  /// The current run, or the last.
  const Trainer& trainer() const noexcept { return trainer_; }

  /// The same for two jobs only if they have the same training data and options.
  std::uint32_t digest() const noexcept { return digest_; }
  /// The work so far; empty if none is worth keeping. Once the first run has a model, this is also
  /// a file of that model. It borrows from this object.
  Members checkpoint() const;
  /// Goes on from a checkpoint of a job with the same digest. Call it before the first step.
  void restore(const Members& checkpoint);

 private:
  void start_next_run();

  std::vector<TrainOptions> runs_;
  DataSet data_;  // Only if there are several runs; each prepares its own copy.
  Trainer trainer_;
  std::size_t run_ = 0;
  std::vector<double> accuracies_;  // Of the runs that have ended.
  std::optional<Model> later_run_;  // From a checkpoint, until the first run has ended.
  std::vector<float> later_fit_;    // Likewise.
  std::size_t test_count_ = 0;
  std::optional<DataSet> test_data_;
  std::unique_ptr<Classifying> test_;
  TrainingResult result_;
  std::uint32_t digest_ = 0;
};

using TrainingTables =
    Tables<TrainOptions, RunProgress, Trained, ModelSummary, ClassifyOptions, Classified, Refitted>;

}  // namespace qixel
