// What each kind of model supplies. The trainer adds splits, batches, the loss, Adam and curves.
//
// Results must not depend on the threads: cut work into chunks whose size is fixed, give each its
// own sums, and add those up in order.
#pragma once

#include <qixel/learn.hpp>

namespace qixel {

/// Some items of a data set. Each task reads their states through a StateReader of its own.
struct Batch {
  const DataSet& data;
  std::span<const std::size_t> items;
};

/// Takes the scores of the item at `position` in a batch, and replaces them by the derivative of
/// the batch's mean loss by each. Call it once per item, from any thread. Items
/// that come back with zeros need no backward pass.
using Loss = std::function<void(std::size_t position, std::span<double> scores)>;

/// A model in the form that computes. It keeps a reference to the Model that it was made from.
class Classifier {
 public:
  virtual ~Classifier() = default;

  /// Does the work that all items share. Called before first use and whenever parameters change.
  virtual void refresh() = 0;

  /// Does a short piece of what `refresh` left for later, and says whether more is left. Calling it
  /// is optional, and keeps the next `score` short.
  virtual bool continue_refresh(const ParallelFor& /*parallel_for*/) { return false; }

  /// Writes [position][class].
  virtual void score(const Batch& batch, std::span<double> scores,
                     const ParallelFor& parallel_for) = 0;

  /// Overwrites `sums` with `sum_count()` sums over the items, from which `gradient_of` follows.
  /// Only models that train for epochs have it.
  virtual void differentiate(const Batch& /*batch*/, const Loss& /*loss*/,
                             std::span<double> /*sums*/, const ParallelFor& /*parallel_for*/) {
    fail("this model has no gradient");
  }
  virtual std::size_t sum_count() const noexcept { return 0; }

  /// Into how many runs to cut a batch. They may be differentiated at the same time.
  virtual std::size_t run_count(std::size_t /*items*/) const noexcept { return 1; }

  /// From the sums over a whole batch, the derivative of its mean loss by the model's parameters,
  /// one array after the other. Call it once after each `refresh`. It may use up the sums, and its
  /// result holds until the next call.
  virtual std::span<const double> gradient_of(std::span<double> sums) { return sums; }

  /// How many items `score` should be given at once, for a step of some tens of milliseconds.
  virtual std::size_t items_per_step() const noexcept { return 256; }
};

/// Finds a model's first parameters in short steps: a random start, a warm start or a whole SVM.
class Fitter {
 public:
  virtual ~Fitter() = default;

  /// Returns the share of the work that is done. At 1, and no sooner, the model must be complete.
  virtual double step(const ParallelFor& parallel_for) = 0;

  /// The work so far, as finite numbers; none if it is short enough to be done again.
  virtual std::vector<float> state() const { return {}; }
  /// Takes that into a new Fitter of the same run.
  virtual void restore(std::span<const float> /*state*/) {}
};

/// Training and prediction compute in single precision; tests of gradients ask for double.
enum class Precision : std::uint8_t { single, full };

/// A recipe's choices. Options that are zero here are refused, as not belonging to the model;
/// `warm_start` goes with `bond`, and `patience` with `epochs`.
struct Defaults {
  int depth = 0;
  int measured_wires = 0;
  int epochs = 0;  ///< Zero if the Fitter does all the training.
  int batch = 0;
  double rate = 0;
  bool cosine_decay = false;  ///< Of the rate, to zero, after a short warm-up.
  double weight_decay = 0;    ///< Decoupled, as in AdamW.
  double readout_share = 1;   ///< Of the rate, for a VQC's readout.
  double easy_error = 0;      ///< See `Sampling`.
  int copies = 0;
  int patches = 0;  ///< For pictures that come uncut. Zero if the model takes whole states only.
  int bond = 0;
  bool warm_start = false;
  double penalty = 0;
  double validation = 0.1;
};

/// One kind of model. Each function sees a model whose settings, encoding, qubits and classes are
/// set and within their general limits.
struct Family {
  Defaults (*defaults)(Recipe recipe);

  /// The names and shapes of the parameters, without values; they may depend on
  /// `model.support_vectors`. Throws if the kind cannot be built with these settings, qubits or
  /// classes.
  std::vector<Parameter> (*shapes)(const Model& model);

  /// The least bytes needed to train on so many items, besides the data and the trainer's six
  /// doubles per parameter. The trainer varies the settings to tell the user what would fit.
  double (*working_memory)(const Model& model, std::size_t items);

  /// About how many multiply-adds of a matrix product take as long as one item's gradient.
  double (*item_cost)(const Model& model);

  /// `model.parameters` arrives in its shapes, filled with zeros. The model, and the data and items
  /// that `training` refers to, outlive the Fitter. Caches may grow up to `memory_limit` bytes.
  std::unique_ptr<Fitter> (*fitter)(Model& model, const Batch& training,
                                    std::uint64_t memory_limit);

  std::unique_ptr<Classifier> (*classifier)(const Model& model, Precision precision);

  /// Revises the settings that `options` left open, for so many training items.
  void (*adapt)(Model& model, const TrainOptions& options, std::size_t items);
};

/// For `adapt`: gives a small set smaller batches, and then more epochs, to make so many steps.
void adapt_steps(Settings& settings, const TrainOptions& options, std::size_t items,
                 std::size_t fewest_steps);

const Family& family_of(ModelKind kind);
const Family& vqc_family(ModelKind kind);
const Family& svm_family();
const Family& tensor_family();

/// The most items to score or differentiate in one step, which then takes under a second.
std::size_t most_items_per_step(const Model& model);

/// The product of a shape's extents, as a double so that it cannot overflow.
double element_count(std::span<const std::size_t> shape) noexcept;

/// Streams of a run's seed. Epoch e is shuffled by stream `kShuffleStream + e`.
inline constexpr std::uint64_t kSplitStream = 0;
inline constexpr std::uint64_t kStartStream = 1;
inline constexpr std::uint64_t kShuffleStream = 2;

/// The stream of an item's random choices in a training step.
constexpr std::uint64_t item_stream(std::uint64_t step, std::size_t item) noexcept {
  return (step + 1) << 32 | item;
}

}  // namespace qixel
