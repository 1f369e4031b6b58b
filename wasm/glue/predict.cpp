// Applying a model.
#include <qixel/model_file.hpp>
#include <qixel/workflows/classifying.hpp>

#include "bind.hpp"
#include "models.hpp"

namespace qixel::glue {
namespace {

val start_classifying(Model model, const Arg& data, const ClassifyOptions& options) {
  const bool one = data.kind() == "a picture";
  data.require(one || data.kind() == "a data set", "a data set or a picture");
  return one ? start_workflow<Classifying>(model, read_image(data).view(), options)
             : start_workflow<Classifying>(std::move(model), data.as<DataSet>(), options);
}

const Bindings kPredictBindings{
    {"predictor", "model data options", start_classifying},
    {"predictionsCsv", "model data predictions",
     [](const Model& model, const DataSet& data, const Arg& found) {
       found.expect("predictions");
       return predictions_csv(
           model, data, {found["classOf"].array<std::uint32_t>(), found["scores"].array<double>()});
     }},
};

}  // namespace
}  // namespace qixel::glue
