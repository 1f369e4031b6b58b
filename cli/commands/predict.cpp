#include <qixel/native/device_files.hpp>
#include <qixel/workflows/classifying.hpp>

#include "commands/commands.hpp"
#include "models.hpp"
#include "options.hpp"
#include "outputs.hpp"
#include "progress.hpp"
#include "text.hpp"

namespace qixel::cli {

namespace {

void report_predictions(Report& report, const Classifying& job, std::optional<OutputFile>& file) {
  const Classified found = job.result();
  const Model& model = job.model();
  const std::vector<std::string>& names = job.data().names;
  const std::size_t count = found.class_of.size();
  std::for_each(found.notes.begin(), found.notes.end(), note);
  report.set("count", count);
  report.set("predictions", labels_json(model, found.class_of));
  report.set("matched", found.matched);
  report.set("notes", found.notes);
  set_classes(report, model);
  if (!names.empty()) {
    report.set("names", names);
  }
  if (file) {
    file->write(predictions_csv(model, job.data(), found));
    file->commit();
    report.line(formatted("Wrote {} to {}", count_of(count, "prediction"), file->path()));
  } else {
    for (std::size_t item = 0; item < count; ++item) {
      report.line((names.empty() ? "" : names[item] + ": ") + found.predictions[item]);
    }
  }
  if (found.evaluation) {
    set_evaluation(report, "", *found.evaluation);
    if (found.baseline_accuracy) {
      report.set("baseline_accuracy", *found.baseline_accuracy);
    }
    const std::string summary =
        "Accuracy " + accuracy_text(*found.evaluation, found.baseline_accuracy);
    if (file) {
      report.line(summary);
      print_confusion(report, model, *found.evaluation);
    } else {
      note(summary);  // Standard output has one line for each item, and no other.
    }
  }
}

void run_predict(Parser& parser) {
  std::string model_path;
  DataOptions input;
  std::string output;
  std::string seen;
  ClassifyOptions options;
  CountsOptions keys;
  RunOptions common;
  parser.text({"MODEL.npz", "", "From 'qixel train'", true}, model_path);
  parser.texts({"DATA", "", "Pictures, a table, states, circuits or counts", true}, input.paths);
  add_selection(parser, input);
  add_circuit_depth(parser, input.read);
  parser.choice<PixelOrder>("--order", "That of states whose file does not say", input.read.order);
  parser.output({"-o,--output", "TABLE.csv", "Write labels and scores there, not to the terminal"},
                output, {".csv"});
  parser.output({"--seen", "PICTURE.png", "Write the pictures as the model saw them"}, seen,
                {".png"});
  parser.fields(options);
  parser.fields(keys);
  add_run_options(parser, common);
  parser.parse();

  std::optional<OutputFile> file = optional_output(output, input_paths(input, {model_path}));
  std::optional<OutputFile> sheet = optional_output(seen, input_paths(input, {model_path}));
  Model model = read_model(model_path);
  about_file(model_path, [&] { check(model, options); });
  Classifying job = [&] {
    const std::string& path = input.paths.front();
    if (const auto counts = read_model_counts(model, input.paths, keys, input.labels, input.read)) {
      if (options.device || options.shots > 0) {
        throw UsageError(
            "--device and --shots simulate measurements, and these are counts already");
      }
      return about_file(path, [&] { return Classifying(std::move(model), *counts); });
    }
    ReadResult data =
        read_data(input.paths, read_options_for(model, input.read, options.match), input.labels);
    report_reading(data.summary);
    return about_file(path,
                      [&] { return Classifying(std::move(model), std::move(data), options); });
  }();
  if (sheet) {
    write_png(*sheet, about_file(input.paths.front(), [&] { return job.seen(); }).view());
  }
  ThreadPool pool(common.threads);
  run_to_end("Classifying", job, pool.parallel_for());
  Report report(common.json);
  report_predictions(report, job, file);
  report.finish();
}

}  // namespace

const Command kPredict{"predict",
                       "Classify pictures, rows, states or circuits with a trained model",
                       "  qixel predict model.npz photo.jpg --seen seen.png\n"
                       "  qixel predict model.npz t10k-images-idx3-ubyte.gz -o predictions.csv\n"
                       "  qixel predict model.npz counts.json\n"
                       "  qixel predict model.npz digits/ --device props_fez.json --shots 1000\n"
                       "  qixel predict model.npz circuits.npz --shots 10000 --json\n",
                       run_predict};

}  // namespace qixel::cli
