// A model and counts from a device.
#include <qixel/workflows/classifying.hpp>

#include "bind.hpp"
#include "formats/import/labels.hpp"
#include "models.hpp"

namespace qixel::glue {
namespace {

MeasuredCounts labelled_counts(const Model& model, const Bytes& file, const Arg& options) {
  const auto keys = options.options<CountsOptions>("labels device shots seed");
  MeasuredCounts counts = parse_counts(file, counts_options_for(model, keys));
  if (options["labels"].given()) {
    set_labels(counts,
               formats::labels_from_texts(options["labels"].as<std::vector<std::string>>()));
  }
  return counts;
}

val refit(const Model& model, const Arg& source, const Arg& settings) {
  const auto options = settings.options<PredictOptions>("labels keyOrder layout");
  if (source.kind() == "a data set") {
    return start_workflow<Refitting>(model, source.as<DataSet>(), options);
  }
  source.require(source.kind() == "a Uint8Array", "a data set or the text of counts");
  return start_workflow<Refitting>(model, labelled_counts(model, source.as<Bytes>(), settings),
                                   options);
}

const Bindings kHardwareBindings{
    {"predictCounts", "model file options",
     [](const Model& model, const Bytes& file, const Arg& options) {
       return Classifying(model, labelled_counts(model, file, options)).result();
     }},
    {"refit", "model source options", refit},
};

}  // namespace
}  // namespace qixel::glue
