// One run and its options. The whole job is in training_job.cpp.
#include <algorithm>
#include <cmath>
#include <numeric>

#include <qixel/workflows/training.hpp>

#include "base/text.hpp"

namespace qixel {

Trainer start_training(DataSet data, const TrainOptions& options, std::optional<Model> resume) {
  if (!resume) {
    return {std::move(data), options};
  }
  check_resumable(*resume, options);
  return {std::move(data), std::move(*resume), options.epochs, options.memory};
}

void check_resumable(const Model& model, const ReadOptions& options) {
  if (!model.encoding) {
    return;
  }
  const auto compare = [](const char* name, auto option, auto saved) {
    if (option.value_or(saved) != saved) {
      fail("the {} option differs from the saved model's, which resumes on the same states", name);
    }
  };
  compare("encoding", options.kind, model.encoding->kind);
  compare("size", options.side, model.encoding->side);
  compare("colour", options.channels, model.encoding->channels);
  compare("order", options.order, model.encoding->order);
  compare("patches", options.patches, model.encoding->patches);
}

Trained trained_so_far(const Trainer& trainer) {
  if (trainer.progress().phase == Phase::fit) {
    fail("there is no model until the phase 'fit' is over");
  }
  const std::span<const std::size_t> items = trainer.validation_items();
  return {trainer.model(), trainer.validation(), {items.begin(), items.end()}};
}

// Work is counted in amplitudes times parameters, of which one core does about 10^10 a second.
std::size_t useful_workers(const Trainer& trainer, std::size_t most, double data_bytes) {
  constexpr double kMessageWork = 1e6;  // A step costs each worker a message from each other one.
  constexpr double kStartWork = 2e9;    // Starting a worker and copying a set to it.
  constexpr double kAllBytes = 1e9;     // Each worker holds all the data.
  const Model& model = trainer.model();
  const double item = std::ldexp(static_cast<double>(parameter_count(model)), model.qubits);
  const double left = item * static_cast<double>(trainer.training_items().size()) *
                      model.settings.epochs * (1 - trainer.progress().fraction);
  const double paying =
      std::min({static_cast<double>(most), left / kStartWork,
                std::sqrt(item * model.settings.batch / kMessageWork), kAllBytes / data_bytes});
  // The fewest that leave the busiest of them no more to do.
  const auto runs = static_cast<double>(trainer.share_limit());
  return static_cast<std::size_t>(
      std::ceil(runs / std::ceil(runs / std::max(std::floor(paying), 1.0))));
}

ModelSummary summary_of(const Model& model) {
  return {.settings = model.settings,
          .qubits = model.qubits,
          .classes = model.classes,
          .features = model.features,
          .preparation = describe(model.preparation),
          .parameter_count = parameter_count(model),
          .curve = model.curve,
          .finished = is_finished(model),
          .hardware = hardware_summary(model)};
}

std::vector<TrainOptions> fold_options(const TrainOptions& options) {
  check(options);
  if (!options.folds || options.fold) {
    fail("cross-validation needs the number of folds, and takes each fold in turn");
  }
  std::vector<TrainOptions> runs(*options.folds, options);
  for (int fold = 0; fold < *options.folds; ++fold) {
    runs[fold].fold = fold;
  }
  return runs;
}

double mean_accuracy(const std::vector<double>& accuracies) noexcept {
  return std::accumulate(accuracies.begin(), accuracies.end(), 0.0) /
         static_cast<double>(accuracies.size());
}

}  // namespace qixel
