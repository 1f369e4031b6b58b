// The state of a Trainer. All that outlasts a batch is in the model, or follows from it.
#pragma once

#include <cmath>

#include "learn/family.hpp"
#include "learn/split.hpp"

namespace qixel {

class Trainer::Run {
 public:
  Run(DataSet data, const TrainOptions& options);
  Run(DataSet data, Model model, std::optional<int> epochs, double memory);

  /// The part of a step that can be divided: a batch's records, or validation scores.
  const std::vector<double>& compute_share(Share share, const ParallelFor& parallel_for);
  /// Takes the whole of that from elsewhere.
  void adopt(std::span<const double> shares);
  void finish_step(const ParallelFor& parallel_for);
  std::size_t share_limit() const noexcept;
  TrainProgress progress() const noexcept;
  bool continue_refresh(const ParallelFor& parallel_for) {
    return classifier_ && classifier_->continue_refresh(parallel_for);
  }
  /// Null once its work is done.
  Fitter* fitter() const noexcept { return fitter_.get(); }

  DataSet data;
  Model model;
  Split split;
  Phase phase = Phase::fit;
  Evaluation validation;

 private:
  void fit(const ParallelFor& parallel_for);
  std::span<const std::size_t> next_batch();
  /// What the next step trains or validates on. A costly batch takes several steps.
  std::span<const std::size_t> next_items();
  // These two take the whole step's results from `computed_`.
  void train();
  void validate();
  void end_epoch();
  void end_fit();
  /// Exchanges the last epoch's parameters with the best epoch's, if the run keeps those.
  void swap_best();
  std::uint64_t batches_per_epoch() const noexcept;

  Defaults defaults_;
  std::optional<Batch> training_;  // The fitter may keep a reference to it.
  std::unique_ptr<Fitter> hardware_start_;
  std::unique_ptr<Fitter> fitter_;  // None if the run is resumed.
  std::unique_ptr<Classifier> classifier_;
  std::vector<std::size_t> order_;  // The training items, shuffled for this epoch.
  std::size_t step_items_ = 0;
  std::size_t summed_ = 0;       // Items of the next batch that earlier steps have taken.
  std::vector<double> carried_;  // Their record.
  std::vector<double> computed_;
  std::vector<double> validation_scores_;  // Of the items validated so far.
  double fitted_ = 0;
  double batch_loss_ = NAN;
  double batch_accuracy_ = NAN;
};

}  // namespace qixel
