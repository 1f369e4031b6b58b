#include <qixel/model_file.hpp>
#include <qixel/negatives.hpp>

#include "commands/commands.hpp"
#include "models.hpp"
#include "outputs.hpp"
#include "text.hpp"

namespace qixel::cli {

namespace {

/// Labels are a bonus here: a folder of new pictures may well have names that are not classes.
void report_accuracy(Report& report, const Model& model, const DataSet& data,
                     const Predictions& predictions, bool with_table) {
  Evaluation evaluation;
  try {
    evaluation = evaluate(model, predictions, data.labels);
  } catch (const Error& error) {
    note(std::string("no accuracy is given: ") + error.what());
    return;
  }
  set_evaluation(report, "", evaluation);
  const std::string summary = formatted("Accuracy {:.2f}% on {}", 100 * evaluation.accuracy,
                                        count_of(evaluation.count, "item"));
  if (with_table) {
    report.line(summary);
    print_confusion(report, model, evaluation);
  } else {
    note(summary);
  }
}

DataSet load_input(const Model& model, const DataOptions& input, bool inverted) {
  DataSet data = load_data_for(model, input);
  if (inverted) {
    about_file(input.paths.front(), [&] { invert(data); });
  }
  if (const std::size_t count = count_negatives(model, data); count > 0) {
    note("the background is the opposite of the model's in " + count_of(count, "picture") +
         ", so expect wrong answers; " + (inverted ? "drop" : "add") + " --invert");
  }
  return data;
}

void run(Parser& parser) {
  std::string model_path;
  DataOptions input;
  std::string output;
  bool inverted = false;
  PredictOptions options;
  RunOptions common;
  parser.text({"MODEL.npz", "", "From 'qixel train'", true}, model_path);
  parser.texts({"DATA", "", "Pictures, prepared as the model's were, states or circuits", true},
               input.paths);
  add_selection(parser, input);
  add_circuit_depth(parser, input.read);
  parser.flag("--invert", "Swap black and white, as for ink on paper and an MNIST model", inverted);
  parser.output({"-o,--output", "TABLE.csv", "Write labels and scores there, not to the terminal"},
                output, {".csv"});
  parser.integer({"--shots", "N", "Estimate a linear VQC's probabilities from N measurements"},
                 options.shots, 1);
  add_seed(parser, options.seed);
  add_run_options(parser, common);
  parser.parse();

  std::optional<OutputFile> file = optional_output(output, input_paths(input, {model_path}));
  const Model model = read_model(model_path);
  Predictor predictor = about_file(model_path, [&] { return Predictor(model, options); });
  const DataSet data = load_input(model, input, inverted);
  ThreadPool pool(common.threads);
  const Predictions predictions =
      about_file(input.paths.front(), [&] { return predict_all(predictor, data, pool); });

  Report report(common.json);
  report.set("count", item_count(data));
  report.set("predictions", labels_json(model, predictions.class_of));
  set_classes(report, model);
  if (!data.names.empty()) {
    report.set("names", data.names);
  }
  if (file) {
    file->write(predictions_csv(model, data, predictions));
    file->commit();
    report.line("Wrote " + count_of(item_count(data), "prediction") + " to " + output);
  } else {
    for (std::size_t item = 0; item < item_count(data); ++item) {
      const std::string& label = model.classes[predictions.class_of[item]];
      report.line(data.names.empty() ? label : data.names[item] + ": " + label);
    }
  }
  if (!data.labels.class_of.empty()) {
    report_accuracy(report, model, data, predictions, file || common.json);
  }
  report.finish();
}

}  // namespace

const Command kPredict{"predict", "Classify pictures, states or circuits with a trained model",
                       "  qixel predict model.npz photo.png\n"
                       "  qixel predict model.npz t10k-images-idx3-ubyte.gz -o predictions.csv\n"
                       "  qixel predict model.npz circuits.npz --shots 10000 --json\n",
                       run};

}  // namespace qixel::cli
