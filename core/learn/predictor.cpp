#include <algorithm>
#include <numeric>

#include "learn/metrics.hpp"
#include "learn/model.hpp"
#include "learn/vqc/ansatz.hpp"

namespace qixel {

struct Predictor::Parts {
  const Model& model;
  std::unique_ptr<Classifier> classifier;
};

Predictor::Predictor(const Model& model, const PredictOptions& options)
    : parts_(new Parts{model, nullptr}) {
  check(model);
  if (options.shots > 0) {
    check_linear_vqc(model, "prediction from shots");
    parts_->classifier = vqc_classifier(model, Precision::single, options);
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
  const bool encode_anew = needs_encoding(model, data);
  const std::size_t classes = model.classes.size();
  const std::size_t first = predictions.class_of.size();
  if (first >= item_count(data)) {
    return false;
  }
  std::vector<std::size_t> items(std::min(classifier.items_per_step(), item_count(data) - first));
  std::iota(items.begin(), items.end(), first);
  DataSet slice;
  if (encode_anew) {
    slice = subset(data, items);
    slice.encoding = model.encoding;
    std::iota(items.begin(), items.end(), 0);
  }
  predictions.scores.resize((first + items.size()) * classes);
  const auto scores = std::span(predictions.scores).subspan(first * classes);
  classifier.score({encode_anew ? slice : data, items}, scores, parallel_for);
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
  needs_encoding(model, data);
  model_classes(model, data.labels);
}

}  // namespace qixel
