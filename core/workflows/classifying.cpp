#include <qixel/workflows/classifying.hpp>

#include <qixel/matching.hpp>

#include "base/text.hpp"
#include "learn/metrics.hpp"

namespace qixel {
namespace {

void swap_black_and_white(DataSet& data) {
  auto* pictures = std::get_if<Pictures>(&data.items);
  if (pictures == nullptr) {
    fail("only pictures can be inverted, not states or circuits");
  }
  for (std::uint8_t& value : pictures->pixels) {
    value = 255 - value;
  }
}

ReadResult read_one_picture(const ImageView& image, const ReadOptions& options) {
  DataReader reader({{"picture"}}, options);
  reader.next();
  reader.add_image(image);
  reader.next();
  return reader.finish();
}

}  // namespace

ReadOptions read_options_for(const Model& model, ReadOptions given, std::optional<bool> match) {
  given.encoding = model.encoding;
  given.figure_style = match.value_or(true) ? model.figure_style : std::nullopt;
  if (!model.encoding && model.length > 0) {
    given.as = ItemKind::vectors;
    given.features = model.features;
    if (model.length == 1 && model.features.empty()) {
      given.features = {""};  // So that a column is not taken for one vector.
    }
  }
  return given;
}

void check(const Model& model, const PredictOptions& options) {
  settled_conditions(model, options);
}

Classifying::Classifying(Model model, DataSet data, const ClassifyOptions& options)
    : Classifying(std::move(model), std::move(data), std::nullopt, options) {}

Classifying::Classifying(Model model, ReadResult read, const ClassifyOptions& options)
    : Classifying(std::move(model), std::move(read.data), read.matches, options) {
  found_.notes.insert(found_.notes.begin(), read.notes.begin(), read.notes.end());
}

Classifying::Classifying(const Model& model, const ImageView& image, const ClassifyOptions& options)
    : Classifying(model, read_one_picture(image, read_options_for(model, {}, options.match)),
                  options) {}

Classifying::Classifying(Model model, DataSet&& data, std::optional<MatchCounts> matches,
                         const ClassifyOptions& options)
    : model_(std::move(model)), data_(std::move(data)), predictor_(model_, options) {
  check(data_);
  if (!is_finished(model_)) {
    found_.notes.push_back(
        formatted("the model is unfinished: its training stopped after {} of {} epochs",
                  model_.curve.size(), std::max(model_.settings.epochs, 1)));
  }
  if (options.invert) {
    swap_black_and_white(data_);
  }
  MatchCounts now;
  if (model_.figure_style && options.match.value_or(true) && (!matches || options.invert)) {
    now = match_figures(*model_.figure_style, data_);
  }
  found_.matched = std::max(matches.value_or(now).matched, now.matched);
  if (!matches || matches->matched == 0) {
    note_matches(now, found_.notes);
  }
  // Pictures are kept for `seen`, so the predictor takes their components as it goes.
  if (model_.preparation.axes.empty() || !std::holds_alternative<Pictures>(data_.items)) {
    prepare_for(model_, data_);
    check_has_states(data_);
  }
  if (options.device) {
    found_.notes.push_back("each item is measured in " +
                           describe(settled_conditions(model_, options)));
  }
}

Classifying::Classifying(Model model, const MeasuredCounts& counts)
    : model_(std::move(model)), predictor_(model_), from_counts_(true) {
  const std::vector<double> rows = model_counts(model_, counts);
  static_cast<Predictions&>(found_) = predict_from_counts(model_, rows);
  found_.notes = counts.notes;
  data_ = vector_set(rows, outcome_count(model_));
  data_.labels = counts.about.labels;
  data_.names = counts.about.names;
}

bool Classifying::step(const ParallelFor& parallel_for) {
  return !from_counts_ && predictor_.step(data_, found_, parallel_for);
}

Image Classifying::seen() const {
  const auto* pictures = std::get_if<Pictures>(&data_.items);
  if (pictures == nullptr || !data_.encoding) {
    fail("only pictures can be shown as the model saw them, not rows, states or circuits");
  }
  return contact_sheet(pictures->pixels, data_.encoding->side, data_.encoding->channels);
}

SetProgress Classifying::progress() const noexcept {
  return {static_cast<double>(found_.class_of.size()), static_cast<double>(item_count(data_))};
}

Classified Classifying::result() const {
  Classified result = found_;
  if (std::holds_alternative<Pictures>(data_.items) && item_count(data_) == 1) {
    result.seen = seen();
  }
  const std::size_t classes = model_.classes.size();
  result.probabilities = result.scores;
  for (std::size_t item = 0; item < result.class_of.size(); ++item) {
    result.predictions.push_back(model_.classes[result.class_of[item]]);
    softmax(std::span(result.probabilities).subspan(item * classes, classes));
  }
  if (!data_.labels.class_of.empty()) {
    try {
      result.evaluation = evaluate(model_, result, data_.labels);
      if (!result.baseline_class_of.empty()) {
        result.baseline_accuracy =
            share_equal(result.baseline_class_of, model_classes(model_, data_.labels));
      }
    } catch (const Error& error) {
      // A folder of new pictures may well have names that are not classes.
      result.notes.push_back(formatted("no accuracy is given: {}", error.what()));
    }
  }
  return result;
}

}  // namespace qixel
