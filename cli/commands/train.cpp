#include <cmath>
#include <cstdio>

#include <qixel/native/training_files.hpp>

#include "commands/commands.hpp"
#include "models.hpp"
#include "options.hpp"
#include "progress.hpp"
#include "text.hpp"

namespace qixel::cli {

namespace {

struct TrainArguments {
  DataOptions input;
  std::string test;
  std::string test_labels;
  std::string output;
  std::string curves;
  std::string resume;
  TrainOptions options;
  RunOptions common;
};

TrainArguments parse_train_arguments(Parser& parser) {
  TrainArguments arguments;
  TrainOptions& options = arguments.options;
  add_data(parser, arguments.input);
  add_circuit_depth(parser, arguments.input.read);
  parser.output(
      {"-o,--output", "MODEL.npz", "The model (default: model.npz, or a free name like it)"},
      arguments.output, {".npz"});
  parser.text({"--test", "DATA", "Report accuracy on this; it takes no part in training"},
              arguments.test);
  parser.text({"--test-labels", "FILE", "Its labels, if it has none"}, arguments.test_labels);
  parser.output({"--curves", "FILE", "Write each epoch's loss and accuracy, as .csv or .svg"},
                arguments.curves, {".csv", ".svg"});
  parser.text({"--resume", "MODEL.npz", "Go on from a saved model, up to --epochs in all"},
              arguments.resume);
  add_run_options(parser, arguments.common);
  parser.section("Model and training (the recipe sets the defaults; docs/method.md lists them)");
  parser.fields(options, {"warm_start", "patches"});
  parser.custom({"--start", "warm|random", "First weights of mps and mpo"},
                [&options](const std::string& word) {
                  options.warm_start = find_name("start", std::array{"warm", "random"}, word) == 0;
                });
  parser.parse();
  if (arguments.test.empty() && !arguments.test_labels.empty()) {
    throw UsageError("--test-labels needs --test");
  }
  options.patches = arguments.input.read.patches;
  if (arguments.resume.empty()) {
    settle_encoding(options, arguments.input.read);
  }
  return arguments;
}

Training start_job(const TrainArguments& arguments) {
  DataOptions input = arguments.input;
  std::optional<Model> saved;
  if (arguments.resume.empty()) {
    check_usage([&] { check(arguments.options); });
  } else {
    const Model& model = saved.emplace(read_model(arguments.resume));
    check_usage([&] { check_resumable(model, arguments.options); });
    check_usage([&] { check_resumable(model, input.read); });
    input.read = read_options_for(model, input.read, /*match=*/false);
  }
  DataSet data = load_data(input);
  return about_file(input.paths.front(),
                    [&] { return Training(std::move(data), arguments.options, std::move(saved)); });
}

void load_test(const TrainArguments& arguments, Training& job) {
  DataSet test = load_data({{arguments.test},
                            arguments.test_labels,
                            test_options_for(job.trainer().model(), arguments.input.read)});
  about_file(arguments.test, [&] { job.set_test(std::move(test)); });
}

/// The last, and evenly spaced ones before it: all of a short run's.
void print_epoch(const Model& model) {
  constexpr int kMostLines = 50;
  const Settings& settings = model.settings;
  const Epoch& epoch = model.curve.back();
  const int every = std::min(settings.epochs / kMostLines + 1, 20);
  if (settings.epochs > 0 && (model.curve.size() % every == 0 || is_finished(model))) {
    const std::string line = formatted(
        "{}epoch {}/{}  loss {:.4f}  accuracy {:.2f}%{}\n",
        settings.folds > 0 ? formatted("fold {}/{}  ", settings.fold + 1, settings.folds) : "",
        model.curve.size(), settings.epochs, epoch.train_loss, 100 * epoch.train_accuracy,
        std::isnan(epoch.val_loss)
            ? ""
            : formatted("  validation {:.4f}  {:.2f}%", epoch.val_loss, 100 * epoch.val_accuracy));
    std::fputs(line.c_str(), stderr);
  }
}

void train_and_save(Training& job, TrainingFiles& files, const ParallelFor& parallel_for) {
  const InterruptGuard guard;
  SetProgress shown = job.progress();
  Progress bar("Training", shown.total, shown.done);
  for (TrainProgress before = job.trainer().progress(); job.step(parallel_for);) {
    if (interrupted()) {
      bar.clear();
      note(files.save(job));
      throw_if_interrupted();
    }
    files.save_if_due(job);
    const TrainProgress now = job.trainer().progress();
    if (now.steps > before.steps) {
      bar.set_detail(formatted("loss {:.3f}", now.loss));
    }
    const double done = std::exchange(shown, job.progress()).done;
    bar.advance(shown.done - done);
    if (now.epoch > std::exchange(before, now).epoch) {
      bar.clear();
      print_epoch(job.trainer().model());
    }
  }
  files.finish(job);
}

void report_training(Report& report, const TrainingResult& result, const std::string& path,
                     double seconds) {
  const ModelSummary model = summary_of(result.model);
  report.set("model", model.settings.kind);
  report.set("recipe", model.settings.recipe);
  report.set("preparation", model.preparation);
  report.set("parameters", model.parameter_count);
  report.set("train_count", result.train_count);
  report.set("val_count", result.validation.count);
  report.set("seconds", seconds);
  report.set("curve", model.curve);
  set_classes(report, result.model);
  set_evaluation(report, "val_", result.validation);
  report.set("val_accuracy", result.accuracy);
  report.line(formatted(
      "Wrote {}: {} with {}, trained on {}{} in {}", path, name_of(model.settings.kind),
      count_of(model.parameter_count, "parameter"), count_of(result.train_count, "item"),
      model.preparation.empty() ? "" : ", " + model.preparation + ",", duration_text(seconds)));
  std::optional<double> baseline;
  if (model.hardware) {
    report.set("hardware", *model.hardware);
    report.line(model.hardware->description);
    baseline = model.hardware->baseline_accuracy;
  }
  const bool validated = result.validation.count > 0;
  report.line(validated ? "Validation accuracy " + accuracy_text(result.validation, baseline)
                        : "No item was held out for validation");
  if (result.test) {
    set_evaluation(report, "test_", *result.test);
    if (result.test_baseline_accuracy) {
      report.set("test_baseline_accuracy", *result.test_baseline_accuracy);
    }
    report.line("Test accuracy " + accuracy_text(*result.test, result.test_baseline_accuracy));
  }
  if (validated || result.test) {
    print_confusion(report, result.model, result.test.value_or(result.validation));
  }
  if (const std::vector<double>& folds = result.fold_accuracies; !folds.empty()) {
    report.set("fold_accuracies", folds);
    for (std::size_t fold = 0; fold < folds.size(); ++fold) {
      report.line(
          formatted("Fold {} of {}: accuracy {:.2f}%", fold + 1, folds.size(), 100 * folds[fold]));
    }
    report.line(formatted("Mean validation accuracy {:.2f}% over {} folds", 100 * result.accuracy,
                          folds.size()));
  }
}

void run_train(Parser& parser) {
  const TrainArguments arguments = parse_train_arguments(parser);
  TrainingFiles files(arguments.output, arguments.curves,
                      input_paths(arguments.input, {arguments.test, arguments.test_labels}),
                      arguments.resume);
  Training job = start_job(arguments);
  if (!arguments.test.empty()) {
    load_test(arguments, job);
  }
  for (const std::string& line : files.attach(job)) {
    note(line);
  }
  ThreadPool pool(arguments.common.threads);
  const Stopwatch watch;
  train_and_save(job, files, pool.parallel_for());
  Report report(arguments.common.json);
  report_training(report, job.result(), files.model_path(), watch.seconds());
  report.finish();
}

}  // namespace

const Command kTrain{
    "train", "Train a classifier on labelled pictures, tables, states or circuits",
    "  qixel train train-images-idx3-ubyte.gz --test t10k-images-idx3-ubyte.gz -o model.npz\n"
    "  qixel train digits/ --device props_fez.json --shots 1000 -o model.npz\n"
    "  qixel train wine.csv --folds 5 -o model.npz\n"
    "  qixel train circuits.npz --classes 0,1 --recipe demo -o model.npz\n"
    "  qixel train photos/ --model svm --patches 16 -o model.npz\n"
    "  qixel train photos/ --resume model.npz --epochs 40 -o model.npz\n",
    run_train};

}  // namespace qixel::cli
