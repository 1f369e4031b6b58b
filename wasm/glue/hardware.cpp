// Devices, and a model and counts from one.
#include <qixel/workflows/classifying.hpp>
#include <qixel/workflows/device_trial.hpp>
#include <qixel/workflows/simulation.hpp>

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

val described_device(Device device, const Arg& options) {
  options.allow_only({"noise"});
  if (const Arg noise = options["noise"]; noise.given()) {
    device = with_noise_scaled(std::move(device), noise.as<double>());
  }
  return assign(to_js(summarize(device)), object({{"calibration", to_js(device)}}));
}

DataSet loaded_items(const Model& model, DataSet data) {
  Loading job(model, std::move(data));
  while (job.step()) {
  }
  return job.result();
}

const Bindings kHardwareBindings{
    {"loadingCircuits", "model data", loaded_items},
    {"describeDevice", "device options", described_device},
    {"tryOnDevice", "circuit device options",
     [](const Circuit& circuit, const Device& device, const ShotOptions& options) {
       Random random(options.seed.value_or(0));
       return try_on_device(circuit, device, options.shots.value_or(kDefaultShots), random);
     }},
    {"predictCounts", "model file options",
     [](const Model& model, const Bytes& file, const Arg& options) {
       return Classifying(model, labelled_counts(model, file, options)).result();
     }},
    {"refit", "model source options", refit},
};

}  // namespace
}  // namespace qixel::glue
