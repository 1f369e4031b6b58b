// Classifiers of quantum states. All six kinds are trained, stored and applied in the same way.
#pragma once

#include <qixel/data_set.hpp>

namespace qixel {

enum class ModelKind : std::uint8_t { vqc, vqc_su4, vqc_nonlinear, svm, mps, mpo };

template <>
struct Names<ModelKind> {
  static constexpr const char* what = "model";
  static constexpr std::array values{"vqc", "vqc-su4", "vqc-nonlinear", "svm", "mps", "mpo"};
};

/// Whose definition of a model and its training to follow: ours, the PennyLane demo's (vqc only)
/// or the paper's.
enum class Recipe : std::uint8_t { standard, demo, paper };

template <>
struct Names<Recipe> {
  static constexpr const char* what = "recipe";
  static constexpr std::array values{"default", "demo", "paper"};
};

/// What is left unset comes from the model's recipe. Setting an option that the model does not
/// have is an error.
struct TrainOptions {
  ModelKind model = ModelKind::vqc;
  Recipe recipe = Recipe::standard;
  std::optional<int> depth;  ///< Layers of a VQC.
  std::optional<int> epochs;
  std::optional<int> batch;
  std::optional<double> rate;        ///< Adam's, at its peak.
  std::optional<int> patience;       ///< Stop after this many epochs that do not improve.
  std::optional<int> copies;         ///< Of the state, for svm, mps and mpo.
  std::optional<int> patches;        ///< Only pictures can be cut up anew.
  std::optional<int> bond;           ///< Bond dimension of mps and mpo.
  std::optional<bool> warm_start;    ///< For mps and mpo.
  std::optional<double> penalty;     ///< The SVM's C.
  std::optional<double> validation;  ///< Share of each class that is held out.
  int folds = 0;                     ///< From 2 on, holds out part `fold` of so many instead.
  int fold = 0;
  std::uint64_t seed = 0;
  std::uint64_t memory_limit = std::uint64_t{2} << 30;  ///< In bytes, besides the data.
};

/// Throws on options that no data could suit.
void check(const TrainOptions& options);

/// TrainOptions with everything decided. What a model does not have is zero.
struct Settings {
  ModelKind kind = ModelKind::vqc;
  Recipe recipe = Recipe::standard;
  int depth = 0;
  int epochs = 0;
  int batch = 0;
  double rate = 0;
  int patience = 0;
  int copies = 0;
  int bond = 0;
  bool warm_start = false;
  double penalty = 0;
  double validation = 0;
  int folds = 0;
  int fold = 0;
  std::uint64_t seed = 0;

  bool operator==(const Settings&) const = default;
};

/// A named row-major array.
struct Parameter {
  std::string name;
  std::vector<std::size_t> shape;
  std::vector<double> values;

  bool operator==(const Parameter&) const = default;
};

/// One point of the curves. Training figures are means over the epoch's batches; the SVM has one
/// epoch, with NaN for them.
struct Epoch {
  double train_loss = 0;
  double train_accuracy = 0;
  double val_loss = 0;
  double val_accuracy = 0;
};

/// What it takes to go on training as if there had been no break. Arrays run over all parameters.
struct TrainingState {
  std::uint64_t steps = 0;          ///< Batches so far.
  std::uint64_t data_digest = 0;    ///< Of the labels, to recognise the training data.
  double loss_sum = 0;              ///< Over the unfinished epoch.
  std::uint64_t correct = 0;        ///< Likewise.
  std::vector<double> mean;         ///< Adam's first moment.
  std::vector<double> mean_square;  ///< Adam's second moment.
  /// With patience or the paper's recipe, training ends on its best epoch. These are that epoch's
  /// parameters until then, and the last epoch's afterwards.
  std::vector<double> set_aside;
};

struct Model {
  Settings settings;
  std::optional<Encoding> encoding;  ///< How to prepare pictures; absent if trained on vectors.
  int qubits = 0;                    ///< Per patch.
  std::vector<std::string> classes;
  std::vector<Parameter> parameters;
  DataSet support;  ///< Unlabelled: the SVM's support vectors, or a VQC's mean state.
  std::vector<Epoch> curve;
  TrainingState training;
};

/// Throws unless the parts of the model agree. The functions below assume that they do.
void check(const Model& model);

/// Throws if an option that is not at its default contradicts the model's settings. Only the epochs
/// can change when training resumes.
void check_resumable(const Model& model, const TrainOptions& options);

std::size_t parameter_count(const Model& model) noexcept;
int patch_count(const Model& model) noexcept;

struct Evaluation {
  std::size_t count = 0;
  double accuracy = 0;
  double loss = 0;                       ///< Mean softmax cross-entropy of the scores.
  std::vector<std::uint32_t> confusion;  ///< [true class][predicted class], in the model's order.
  std::vector<double> class_accuracy;    ///< NaN for a class with no items.
};

/// `fit` is all of an SVM's training, and finds the other models' starting parameters.
enum class Phase : std::uint8_t { fit, train, validate, done };

template <>
struct Names<Phase> {
  static constexpr const char* what = "phase";
  static constexpr std::array values{"fit", "train", "validate", "done"};
};

struct TrainProgress {
  Phase phase = Phase::fit;  ///< What the next step will do.
  double fraction = 0;       ///< Of the whole run.
  int epoch = 0;             ///< Finished so far: the length of the curve.
  std::uint64_t steps = 0;   ///< Batches so far.
  double loss = 0;           ///< Of the last batch; NaN before the first.
  double accuracy = 0;       ///< Likewise.
};

/// Which of `count` copies of a Trainer this is.
struct Share {
  std::size_t index = 0;
  std::size_t count = 1;
};

/// One training run. The result depends on the seed, and not on the threads lent to it.
class Trainer {
 public:
  /// Throws on options or data that do not suit the model, and if it would not fit in memory.
  Trainer(DataSet data, const TrainOptions& options);
  /// Resumes on the same data, up to `epochs` in all if that is given.
  Trainer(DataSet data, Model model, std::optional<int> epochs = {},
          std::uint64_t memory_limit = TrainOptions{}.memory_limit);
  Trainer(Trainer&&) noexcept;
  ~Trainer();

  /// Does a short piece of work, such as one batch. Returns false once there is none left.
  bool step(const ParallelFor& parallel_for = serial_for);

  /// Workers that share no memory can divide a step too. Each holds an identical Trainer, computes
  /// its share, and calls `step` with everyone's, joined in order. The result is that of one alone.
  std::vector<double> compute_share(Share share);
  bool step(std::span<const double> shares);
  /// The most workers that a batch keeps busy, evenly if their number divides it. This is 1 during
  /// Phase::fit and for all but the VQCs.
  std::size_t share_limit() const noexcept;

  TrainProgress progress() const noexcept;
  /// Once Phase::fit is over, it can be applied or saved between any two steps.
  const Model& model() const noexcept;
  /// On the held-out items: of the last finished epoch, and in the end of the final model.
  const Evaluation& validation() const noexcept;
  std::span<const std::size_t> training_items() const noexcept;
  std::span<const std::size_t> validation_items() const noexcept;

 private:
  class Run;
  std::unique_ptr<Run> run_;
};

struct PredictOptions {
  std::uint32_t shots = 0;  ///< Measurements per item of a linear VQC; 0 for exact probabilities.
  std::uint64_t seed = 0;
};

struct Predictions {
  std::vector<std::uint32_t> class_of;  ///< Per item, an index into the model's classes.
  std::vector<double> scores;           ///< [item][class]; the highest wins.
};

/// Applies a model, which must outlive it and stay unchanged.
class Predictor {
 public:
  explicit Predictor(const Model& model, const PredictOptions& options = {});
  Predictor(Predictor&&) noexcept;
  ~Predictor();

  /// Appends a short run of the items that `predictions` lacks. Returns false once it has all.
  /// Pictures need the model's side and channels, and then get its pixel order and patches.
  bool step(const DataSet& data, Predictions& predictions,
            const ParallelFor& parallel_for = serial_for);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// Runs a Predictor to its end.
Predictions predict(const Model& model, const DataSet& data, const PredictOptions& options = {},
                    const ParallelFor& parallel_for = serial_for);

/// Compares predictions with labels, by class name. Throws on a label that the model lacks.
Evaluation evaluate(const Model& model, const Predictions& predictions, const Labels& labels);

/// Throws if `predict` or `evaluate` would, so that a test set can be refused before training.
void check_compatible(const Model& model, const DataSet& data);

/// Turns one item's scores into shares that sum to 1.
void softmax(std::span<double> scores) noexcept;

}  // namespace qixel
