#include <qixel/workflows/classifying.hpp>

#include "base/text.hpp"
#include "learn/vqc/ansatz.hpp"
#include "workflows/negatives.hpp"

namespace qixel {

ReadOptions read_options_for(const Model& model, ReadOptions given) {
  given.encoding = model.encoding;
  if (!model.encoding && model.length > 0) {
    given.as = ItemKind::vectors;
    given.features = model.features;
  }
  return given;
}

void check(const Model& model, const PredictOptions& options) {
  if (options.shots > 0) {
    check_linear_vqc(model, "prediction from shots");
  }
}

Classifying::Classifying(Model model, DataSet data, const ClassifyOptions& options)
    : model_(std::move(model)), data_(std::move(data)), predictor_(model_, options) {
  check(data_);
  if (!is_finished(model_)) {
    found_.notes.push_back(
        formatted("the model is unfinished: its training stopped after {} of {} epochs",
                  model_.curve.size(), std::max(model_.settings.epochs, 1)));
  }
  if (options.invert) {
    invert(data_);
  }
  found_.negatives = count_negatives(model_, data_);
  if (found_.negatives > 0) {
    found_.notes.push_back(formatted(
        "the background is the opposite of the model's in {}, so expect wrong answers; {} --invert",
        count_of(found_.negatives, "picture"), options.invert ? "drop" : "add"));
  }
  prepare_for(model_, data_);
  check_has_states(data_);
}

bool Classifying::step(const ParallelFor& parallel_for) {
  return predictor_.step(data_, found_, parallel_for);
}

SetProgress Classifying::progress() const noexcept {
  return {static_cast<double>(found_.class_of.size()), static_cast<double>(item_count(data_))};
}

Classified Classifying::result() const {
  Classified result = found_;
  const std::size_t classes = model_.classes.size();
  result.probabilities = result.scores;
  for (std::size_t item = 0; item < result.class_of.size(); ++item) {
    result.predictions.push_back(model_.classes[result.class_of[item]]);
    softmax(std::span(result.probabilities).subspan(item * classes, classes));
  }
  if (!data_.labels.class_of.empty()) {
    try {
      result.evaluation = evaluate(model_, result, data_.labels);
    } catch (const Error& error) {
      // A folder of new pictures may well have names that are not classes.
      result.notes.push_back(formatted("no accuracy is given: {}", error.what()));
    }
  }
  return result;
}

}  // namespace qixel
