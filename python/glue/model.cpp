// Training, classifying and refitting.
#include <qixel/native/training_files.hpp>

#include "source.hpp"

namespace qixel::python {
namespace {

void train_to_files(Training& job, TrainingFiles& files, Runner& runner) {
  note(files.attach(job));
  try {
    runner.run("Training", job, [&] { files.save_if_due(job); });
  } catch (const nb::python_error&) {
    files.save(job);
    throw;
  }
  files.finish(job);
}

std::pair<Model, TrainingResult> train_model(const Source& source, const Source* test,
                                             const Model* resume, const std::optional<Path>& output,
                                             const Keywords& keywords) {
  ReadOptions reading;
  TrainOptions options;
  Runner runner;
  parse(keywords, reading, options, runner.options);
  const ReleasedGil release;
  if (resume == nullptr) {
    settle_encoding(options, reading);
    check(options);
  } else {
    check_resumable(*resume, options);
    check_resumable(*resume, reading);
  }
  std::optional<TrainingFiles> files;
  if (output) {
    std::vector<std::string> inputs = source.files();
    for (std::string& path : test != nullptr ? test->files() : Notes{}) {
      inputs.push_back(std::move(path));
    }
    files.emplace(output->text, "", std::move(inputs));
  }
  const ReadOptions settled =
      resume != nullptr ? read_options_for(*resume, reading, /*match=*/false) : reading;
  Training job(noted(source.read(reading, settled, runner)), options,
               resume != nullptr ? std::optional(*resume) : std::nullopt);
  if (test != nullptr) {
    job.set_test(
        noted(test->read(reading, test_options_for(job.trainer().model(), reading), runner)));
  }
  files ? train_to_files(job, *files, runner) : runner.run("Training", job);
  TrainingResult result = job.result();
  Model model = std::move(result.model);
  return {std::move(model), std::move(result)};
}

Classified classify_source(const Model& model, const Source& source,
                           const std::optional<Path>& output, const std::optional<Path>& seen,
                           const Keywords& keywords) {
  ReadOptions reading;
  ClassifyOptions options;
  CountsOptions keys;
  Runner runner;
  parse(keywords, reading, options, keys, runner.options);
  const ReleasedGil release;
  check(model, options);
  std::optional<OutputFile> table = optional_output(output, source.files());
  std::optional<OutputFile> sheet = optional_output(seen, source.files());
  const std::optional<MeasuredCounts> counts = source.counts(keys, reading, &model);
  if (counts && (options.device || options.shots > 0)) {
    fail("--device and --shots simulate measurements, and these are counts already");
  }
  const ReadOptions settled = read_options_for(model, reading, options.match);
  Classifying job = counts ? Classifying(model, *counts)
                           : Classifying(model, source.read(reading, settled, runner), options);
  if (sheet) {
    write_png(*sheet, job.seen().view());
  }
  runner.run("Classifying", job);
  Classified found = job.result();
  note(found.notes);
  if (table) {
    table->write(predictions_csv(model, job.data(), found));
    table->commit();
  }
  return found;
}

Array predict_labels(const Model& model, const Source& source, const Keywords& keywords) {
  return labels_array({model.classes, classify_source(model, source, {}, {}, keywords).class_of});
}

/// The new model, and the accuracy on these items before and after.
std::tuple<Model, double, double> refit_model(const Model& model, const Source& source,
                                              const Keywords& keywords) {
  ReadOptions reading;
  PredictOptions options;
  CountsOptions keys;
  Runner runner;
  parse(keywords, reading, options, keys, runner.options);
  const ReleasedGil release;
  const std::optional<MeasuredCounts> counts = source.counts(keys, reading, &model);
  Refitting job =
      counts
          ? Refitting(model, *counts, options)
          : Refitting(model, noted(source.read(reading, read_options_for(model, reading), runner)),
                      options);
  runner.run("Refitting", job);
  const Refitted& result = job.result();
  note(result.notes);
  return {result.model, result.accuracy_before, result.accuracy_after};
}

DataSet load_items(const Model& model, const Source& source, const Keywords& keywords) {
  ReadOptions reading;
  Runner runner;
  parse(keywords, reading, runner.options);
  const ReleasedGil release;
  Loading job(model, noted(source.read(reading, read_options_for(model, reading), runner)));
  runner.run("Compiling", job);
  return job.result();
}

Members parameters_of(const Model& model) {
  Members arrays;
  for (const Parameter& parameter : model.parameters) {
    arrays[parameter.name] = borrow_array(parameter.values, parameter.shape);
  }
  return arrays;
}

template <class Scalar>
std::pair<Array, Array> readout_of(const Model& model) {
  const LinearVqc<Scalar> vqc = linear_vqc<Scalar>(model);
  return {copy_array(vqc.weights, {vqc.bias.size(), vqc.measured.outcomes()}),
          copy_array(vqc.bias)};
}

void save_model(const Model& model, const Path& path) {
  OutputFile file(path.text);
  write_npz(file, to_members(model));
}

}  // namespace

void bind_model(nb::module_& module) {
  using namespace nb::literals;
  const nb::call_guard<ReleasedGil> release;
  nb::class_<Model>(module, "Model")
      .def_ro("encoding", &Model::encoding)
      .def_prop_ro("parameters", parameters_of)
      .def("readout",
           [](const Model& model) {
             return model.settings.kind == ModelKind::vqc_su4
                        ? readout_of<std::complex<double>>(model)
                        : readout_of<double>(model);
           })
      .def("summary", summary_of)
      .def("curve_svg", [](const Model& model) { return curve_svg(model); })
      .def("members", [](const Model& model) { return to_members(model); })
      .def("save", save_model, release)
      .def("classify", classify_source)
      .def("predict", predict_labels)
      .def("refit", refit_model)
      .def("loading", load_items);
  module.def("train", train_model, "data"_a, "test"_a.none(), "resume"_a.none(), "output"_a,
             "options"_a);
  module.def(
      "read_model", [](const Path& path) { return read_model(path.text); }, release);
  module.def("model_from_members", model_from_members);
}

}  // namespace qixel::python
