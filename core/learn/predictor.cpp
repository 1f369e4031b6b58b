#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "learn/metrics.hpp"
#include "learn/model.hpp"
#include "learn/vqc/ansatz.hpp"
#include "learn/vqc/hardware_plan.hpp"
#include "learn/vqc/readout_fit.hpp"
#include "learn/vqc/shot_noise.hpp"

namespace qixel {

struct Predictor::Parts {
  const Model& model;
  PredictOptions options;
  std::unique_ptr<Classifier> classifier;
};

Predictor::Predictor(const Model& model, const PredictOptions& options)
    : parts_(new Parts{model, {}, nullptr}) {
  check(model);
  parts_->options = settled_conditions(model, options);
  if (parts_->options.shots > 0) {
    parts_->classifier = vqc_classifier(model, Precision::single, parts_->options);
  } else {
    parts_->classifier = family_of(model.settings.kind).classifier(model, Precision::single);
  }
  parts_->classifier->refresh();
}

Predictor::Predictor(Predictor&&) noexcept = default;
Predictor::~Predictor() = default;

bool Predictor::step(const DataSet& data, Predictions& predictions,
                     const ParallelFor& parallel_for) {
  const Model& model = parts_->model;
  Classifier& classifier = *parts_->classifier;
  const bool prepared = is_prepared_for(model, data);
  const std::size_t classes = model.classes.size();
  const std::size_t first = predictions.class_of.size();
  if (first >= item_count(data)) {
    return false;
  }
  if (classifier.continue_refresh(parallel_for)) {
    return true;
  }
  std::vector<std::size_t> items(std::min(
      {classifier.items_per_step(), most_items_per_step(model), item_count(data) - first}));
  std::iota(items.begin(), items.end(), first);
  DataSet slice;
  if (!prepared) {
    slice = subset(data, items);
    for (std::size_t i = slice.names.size(); i < items.size(); ++i) {
      slice.names.push_back(formatted("item {}", items[i]));  // For messages.
    }
    prepare_for(model, slice);
    check_has_states(slice);
    std::iota(items.begin(), items.end(), 0);
  } else if (first == 0) {
    check_has_states(data);
  }
  const PredictOptions& options = parts_->options;
  if (options.device) {
    slice = loading_circuits(model, prepared ? data : slice, items, parallel_for);
    std::iota(items.begin(), items.end(), 0);
  }
  const Batch batch{prepared && !options.device ? data : slice, items};
  predictions.scores.resize((first + items.size()) * classes);
  const auto scores = std::span(predictions.scores).subspan(first * classes);
  classifier.score(batch, scores, parallel_for);
  if (model.hardware && options.shots > 0) {
    Predictions baseline;
    read_out(model.hardware->baseline,
             measure_items(model, batch, options, first, Gates::none, parallel_for), baseline);
    predictions.baseline_class_of.insert(predictions.baseline_class_of.end(),
                                         baseline.class_of.begin(), baseline.class_of.end());
  }
  for (std::size_t i = 0; i < items.size(); ++i) {
    predictions.class_of.push_back(winner(scores.subspan(i * classes, classes)));
  }
  return predictions.class_of.size() < item_count(data);
}

Predictions predict(const Model& model, const DataSet& data, const PredictOptions& options,
                    const ParallelFor& parallel_for) {
  check(data);
  Predictor predictor(model, options);
  Predictions predictions;
  while (predictor.step(data, predictions, parallel_for)) {
  }
  return predictions;
}

void check_compatible(const Model& model, const DataSet& data) {
  DataSet sample =
      subset(data, std::vector<std::size_t>(std::min<std::size_t>(item_count(data), 1)));
  prepare_for(model, sample);
  model_classes(model, data.labels);
}

}  // namespace qixel
