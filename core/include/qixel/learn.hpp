// Classifiers of quantum states. All six kinds are trained, stored and applied in the same way.
#pragma once

#include <qixel/figure_style.hpp>
#include <qixel/learn/options.hpp>
#include <qixel/vqc.hpp>

namespace qixel {

/// A named row-major array.
struct Parameter {
  std::string name;
  std::vector<std::size_t> shape;
  std::vector<double> values;

  bool operator==(const Parameter&) const = default;
};

/// One point of the curves. Training values are means over the epoch's batches; the SVM has one
/// epoch, with NaN for them.
struct Epoch {
  double train_loss = 0;
  double train_accuracy = 0;
  double val_loss = 0;
  double val_accuracy = 0;
};

template <>
struct Fields<Epoch> {
  static constexpr const char* name = "Epoch";
  static constexpr std::tuple rows{
      Field{"train_loss", &Epoch::train_loss}, Field{"train_accuracy", &Epoch::train_accuracy},
      Field{"val_loss", &Epoch::val_loss}, Field{"val_accuracy", &Epoch::val_accuracy}};
};

/// What it takes to go on training as if there had been no break. Arrays run over all parameters.
struct TrainingState {
  std::uint64_t steps = 0;          ///< Batches so far.
  std::uint64_t labels_digest = 0;  ///< To recognise the training data.
  std::uint64_t items_digest = 0;   ///< Likewise; 0 if unknown.
  double loss_sum = 0;              ///< Over the unfinished epoch.
  std::uint64_t correct = 0;        ///< Likewise.
  std::vector<double> mean;         ///< Adam's first moment.
  std::vector<double> mean_square;  ///< Adam's second moment.
  /// With patience or the paper's recipe, training ends on its best epoch. These are that epoch's
  /// parameters until then, and the last epoch's afterwards.
  std::vector<double> best_or_last;
};

/// Scores are weights * frequencies + bias.
struct Readout {
  std::vector<double> weights;  ///< [class][outcome].
  std::vector<double> bias;
};

/// What a VQC that was trained for shots or for a device remembers of that.
struct Hardware {
  std::uint32_t shots = 0;
  int cnots = 0;                 ///< That load an item.
  std::vector<Wire> chain;       ///< Of both the loading and the classifier.
  std::optional<Device> device;  ///< Placed.
  /// For items that are loaded and measured with no classifier gates: what those gates must beat.
  Readout baseline;
  double baseline_accuracy = 0;  ///< On the validation items.
};

struct Model {
  Settings settings;
  std::optional<Encoding> encoding;   ///< How to prepare pictures; absent if trained on vectors.
  int qubits = 0;                     ///< Per patch.
  std::size_t length = 0;             ///< As in the training set.
  std::vector<std::string> features;  ///< Likewise.
  Preparation preparation;            ///< Learnt from the training items.
  std::vector<std::string> classes;
  std::vector<Parameter> parameters;
  DataSet support_vectors;  ///< Of an SVM; prepared, and without labels.
  DataSet mean_state;       ///< Of a VQC's training items, in the default recipe.
  std::vector<Epoch> curve;
  TrainingState training;
  /// How the training pictures look, if they are figures on a plain ground.
  std::optional<FigureStyle> figure_style;
  std::optional<Hardware> hardware;
};

/// Throws unless the parts of the model agree. The functions below assume that they do.
void check(const Model& model);

/// Throws if an option contradicts the model. Only the epochs can change when training resumes.
void check_resumable(const Model& model, const TrainOptions& options);

std::size_t parameter_count(const Model& model) noexcept;
/// That of its prepared items, which have none if they are principal components.
std::optional<Encoding> state_encoding(const Model& model) noexcept;
int patch_count(const Model& model) noexcept;
/// Whether its training has come to its end. The parameters are then the final ones.
bool is_finished(const Model& model) noexcept;

/// Brings a set to the terms of the model's training items, or throws. Pictures of its side and
/// channels get its encoding, a table's columns are matched to its own by name if both have names,
/// and its preparation is applied.
void prepare_for(const Model& model, DataSet& data);

struct Evaluation {
  std::size_t count = 0;
  double accuracy = 0;
  double loss = 0;                       ///< Mean softmax cross-entropy of the scores.
  std::vector<std::uint32_t> confusion;  ///< [true class][predicted class], in the model's order.
  std::vector<double> class_accuracy;    ///< NaN for a class with no items.
};

template <>
struct Fields<Evaluation> {
  using T = Evaluation;
  static constexpr const char* name = "Evaluation";
  static constexpr std::tuple rows{
      Field{"count", &T::count}, Field{"accuracy", &T::accuracy}, Field{"loss", &T::loss},
      Field{"confusion", &T::confusion, "A row per true class and a column per predicted one"},
      Field{"class_accuracy", &T::class_accuracy}};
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
          double memory = TrainOptions{}.memory);
  Trainer(Trainer&&) noexcept;
  Trainer& operator=(Trainer&&) noexcept;
  ~Trainer();

  /// Does a short piece of work, such as one batch or a part of it. Returns false once there is
  /// none left.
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
  /// What an SVM has done so far in Phase::fit, as finite numbers; empty for other models.
  std::vector<float> fit_state() const;
  /// Goes on from that. Call it before the first step, with the same data and options.
  void restore_fit(std::span<const float> state);
  /// On the held-out items: of the last finished epoch, and in the end of the final model.
  const Evaluation& validation() const noexcept;
  std::span<const std::size_t> training_items() const noexcept;
  std::span<const std::size_t> validation_items() const noexcept;
  /// As prepared.
  const DataSet& data() const noexcept;
  /// Gives up the data. The trainer can take no further step.
  DataSet release_data() noexcept;

 private:
  class Run;
  std::unique_ptr<Run> run_;
};

struct Predictions {
  std::vector<std::uint32_t> class_of;  ///< Per item, an index into the model's classes.
  std::vector<double> scores;           ///< [item][class]; the highest wins.
  /// From shots, for a model with Hardware: the classes that its baseline gives.
  std::vector<std::uint32_t> baseline_class_of{};
};

/// Applies a model, which must outlive it and stay unchanged.
class Predictor {
 public:
  explicit Predictor(const Model& model, const PredictOptions& options = {});
  Predictor(Predictor&&) noexcept;
  ~Predictor();

  /// Appends a short run of the items that `predictions` lacks. Returns false once it has all.
  /// They go through `prepare_for` on the way.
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
