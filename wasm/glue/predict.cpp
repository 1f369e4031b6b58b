// Applying a model.
#include <algorithm>

#include <qixel/model_file.hpp>
#include <qixel/negatives.hpp>

#include "bind.hpp"
#include "models.hpp"

namespace qixel::glue {
namespace {

PredictOptions read_predict_options(const Arg& options) {
  const Shots shots = read_shots(options, 0, "invert");
  return {shots.count, shots.seed};
}

DataSet read_inputs(const Arg& data, const Model& model) {
  if (data.kind() == "a data set") {
    return read_data_set(data);
  }
  data.require(data.kind() == "a picture", "a data set or a picture");
  ReadOptions options;
  options.encoding = model.encoding;
  return set_of_image(data, options);
}

class PredictJob : public Job {
 public:
  explicit PredictJob(const Arg& args)
      : model_(read_model(args["model"])),
        data_(read_inputs(args["data"], model_)),
        predictor_(model_, read_predict_options(args["options"])) {
    if (args["options"]["invert"].value_or(false)) {
      args["options"]["invert"].blame([this] { invert(data_); });
    }
  }

  bool step() override { return predictor_.step(data_, predictions_); }

  val progress() override {
    return object(
        {{"done", to_js(predictions_.class_of.size())}, {"total", to_js(item_count(data_))}});
  }

  val result() override {
    std::vector<double> shares = predictions_.scores;
    for (std::size_t at = 0; at < shares.size(); at += model_.classes.size()) {
      softmax(std::span(shares).subspan(at, model_.classes.size()));
    }
    const auto name = [this](std::uint32_t index) { return to_js(model_.classes[index]); };
    val result = object({{"predictions", list_of(predictions_.class_of, name)},
                         {"classOf", copy_out(predictions_.class_of)},
                         {"scores", copy_out(predictions_.scores)},
                         {"probabilities", copy_out(shares)},
                         {"negatives", to_js(count_negatives(model_, data_))}});
    if (knows_all_labels()) {
      set(result, "evaluation", evaluation_to_js(evaluate(model_, predictions_, data_.labels)));
    }
    return result;
  }

 private:
  bool knows_all_labels() const {
    const Labels& labels = data_.labels;
    const auto& known = model_.classes;
    return !labels.class_of.empty() &&
           std::all_of(labels.class_of.begin(), labels.class_of.end(), [&](std::uint32_t index) {
             return std::find(known.begin(), known.end(), labels.classes[index]) != known.end();
           });
  }

  Model model_;
  DataSet data_;
  Predictor predictor_;
  Predictions predictions_;
};

val predictions_csv_call(const Arg& args) {
  const Model model = read_model(args["model"]);
  const DataSet data = read_data_set(args["data"]);
  const Arg given = args["predictions"];
  const Predictions predictions{given["classOf"].array<std::uint32_t>(),
                                given["scores"].array<double>()};
  const auto unknown = [&](std::uint32_t index) { return index >= model.classes.size(); };
  if (predictions.class_of.size() != item_count(data) ||
      predictions.scores.size() != item_count(data) * model.classes.size() ||
      std::any_of(predictions.class_of.begin(), predictions.class_of.end(), unknown)) {
    fail("predictions must be those of this model on this data");
  }
  return to_js(predictions_csv(model, data, predictions));
}

const Bindings kBindings{
    {"predictor", start<PredictJob>},
    {"predictionsCsv", predictions_csv_call},
};

}  // namespace
}  // namespace qixel::glue
