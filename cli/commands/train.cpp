#include <cmath>
#include <cstdio>
#include <numeric>

#include <qixel/model_file.hpp>

#include "commands/commands.hpp"
#include "interrupt.hpp"
#include "models.hpp"
#include "outputs.hpp"
#include "progress.hpp"
#include "text.hpp"
#include "train_arguments.hpp"

namespace qixel::cli {

namespace {

/// Those of the training and test data, after `others`.
std::vector<std::string> data_paths(const TrainArguments& arguments,
                                    std::vector<std::string> others = {}) {
  return input_paths(arguments.test, input_paths(arguments.input, std::move(others)));
}

/// The files of a run, opened before it starts so that a bad path fails early.
class Outputs {
 public:
  explicit Outputs(const TrainArguments& arguments)
      : model_(arguments.output, data_paths(arguments)),
        curves_(optional_output(arguments.curves,
                                data_paths(arguments, {arguments.resume, arguments.output}))) {}

  void save(const Model& model) {
    write_npz(model_, to_members(model));
    if (curves_) {
      curves_->write(curve_csv(model));
      curves_->commit();
    }
  }

 private:
  OutputFile model_;
  std::optional<OutputFile> curves_;
};

Trainer start(const TrainArguments& arguments, DataSet data, int fold) {
  TrainOptions options = arguments.options;
  options.fold = fold;
  return about_file(arguments.input.paths.front(),
                    [&] { return Trainer(std::move(data), options); });
}

Trainer resume(const TrainArguments& arguments) {
  const TrainOptions& options = arguments.options;
  Model model = read_model(arguments.resume);
  check_usage([&] { check_resumable(model, options); });
  DataSet data = load_data_for(model, arguments.input);
  return about_file(arguments.resume, [&] {
    return Trainer(std::move(data), std::move(model), options.epochs, options.memory_limit);
  });
}

void print_epoch(const Model& model) {
  const Epoch& epoch = model.curve.back();
  std::fprintf(stderr, "epoch %zu/%d  loss %.4f  accuracy %.2f%%  validation %.4f  %.2f%%\n",
               model.curve.size(), model.settings.epochs, epoch.train_loss,
               100 * epoch.train_accuracy, epoch.val_loss, 100 * epoch.val_accuracy);
}

/// Trains until the end or an interrupt.
void train(Trainer& trainer, ThreadPool& pool) {
  const Model& model = trainer.model();
  const auto items =
      static_cast<double>(trainer.training_items().size()) * std::max(model.settings.epochs, 1);
  TrainProgress before = trainer.progress();
  Progress bar("Training", items, items * before.fraction);
  while (before.phase != Phase::done && !interrupted()) {
    trainer.step(pool.parallel_for());
    const TrainProgress now = trainer.progress();
    if (now.steps != before.steps) {
      bar.set_detail(formatted("loss {:.3f}", now.loss));
    }
    bar.advance(items * (now.fraction - before.fraction));
    if (now.epoch != before.epoch && model.settings.epochs > 0) {
      bar.clear();
      print_epoch(model);
    }
    before = now;
  }
}

void report_model(Report& report, const Trainer& trainer, const std::string& path, double seconds) {
  const Model& model = trainer.model();
  Json curve = Json::array();
  for (const Epoch& epoch : model.curve) {
    Json point;
    point["train_loss"] = epoch.train_loss;
    point["train_accuracy"] = epoch.train_accuracy;
    point["val_loss"] = epoch.val_loss;
    point["val_accuracy"] = epoch.val_accuracy;
    curve.push_back(point);
  }
  report.set("model", name_of(model.settings.kind));
  report.set("recipe", name_of(model.settings.recipe));
  report.set("parameters", parameter_count(model));
  report.set("train_count", trainer.training_items().size());
  report.set("val_count", trainer.validation_items().size());
  report.set("seconds", seconds);
  report.set("curve", curve);
  set_classes(report, model);
  set_evaluation(report, "val_", trainer.validation());
  report.line(formatted("Wrote {}: {} with {}, trained on {} in {}", path,
                        name_of(model.settings.kind), count_of(parameter_count(model), "parameter"),
                        count_of(trainer.training_items().size(), "item"), duration_text(seconds)));
}

void print_accuracy(const Report& report, const char* name, const Evaluation& evaluation) {
  report.line(formatted("{} accuracy {:.2f}% on {}", name, 100 * evaluation.accuracy,
                        count_of(evaluation.count, "item")));
}

/// Trains, saves and tests one model, and gives its validation accuracy.
double train_and_save(const TrainArguments& arguments, Trainer trainer, Outputs& outputs,
                      ThreadPool& pool, Report& report) {
  const Model& model = trainer.model();
  std::optional<DataSet> test;
  if (!arguments.test.paths.empty()) {
    test = load_data_for(model, arguments.test);
    about_file(arguments.test.paths.front(), [&] { check_compatible(model, *test); });
  }
  const Stopwatch watch;
  {
    const InterruptGuard guard;
    train(trainer, pool);
    if (trainer.progress().phase == Phase::fit) {
      note("stopped before there was a model to save");
    } else {
      outputs.save(model);
      if (interrupted()) {
        note(model.settings.epochs > 0
                 ? "stopped and saved; to go on, add --resume " + arguments.output
                 : "stopped and saved");
      }
    }
    throw_if_interrupted();
  }
  report_model(report, trainer, arguments.output, watch.seconds());
  Evaluation last = trainer.validation();
  print_accuracy(report, "Validation", last);
  if (test) {
    Predictor predictor(model);
    last = evaluate(model, predict_all(predictor, *test, pool), test->labels);
    set_evaluation(report, "test_", last);
    print_accuracy(report, "Test", last);
  }
  print_confusion(report, model, last);
  return trainer.validation().accuracy;
}

/// Saves and tests the first fold's model, and makes `val_accuracy` the mean over all folds.
void cross_validate(const TrainArguments& arguments, Outputs& outputs, ThreadPool& pool,
                    Report& report) {
  const DataSet data = load_data(arguments.input);
  std::vector accuracies{
      train_and_save(arguments, start(arguments, data, 0), outputs, pool, report)};
  const int folds = arguments.options.folds;
  for (int fold = 1; fold < folds; ++fold) {
    Trainer trainer = start(arguments, data, fold);
    train(trainer, pool);
    accuracies.push_back(trainer.validation().accuracy);
    print_accuracy(report, formatted("Fold {} of {}:", fold + 1, folds).c_str(),
                   trainer.validation());
  }
  const double mean = std::accumulate(accuracies.begin(), accuracies.end(), 0.0) / folds;
  report.set("fold_accuracies", accuracies);
  report.set("val_accuracy", mean);
  report.line(formatted("Mean validation accuracy {:.2f}% over {} folds", 100 * mean, folds));
}

void run(Parser& parser) {
  const TrainArguments arguments = parse_train_arguments(parser);
  ThreadPool pool(arguments.common.threads);
  Report report(arguments.common.json);
  Outputs outputs(arguments);
  if (arguments.options.folds > 0) {
    cross_validate(arguments, outputs, pool, report);
  } else {
    Trainer trainer = arguments.resume.empty() ? start(arguments, load_data(arguments.input), 0)
                                               : resume(arguments);
    train_and_save(arguments, std::move(trainer), outputs, pool, report);
  }
  report.finish();
}

}  // namespace

const Command kTrain{
    "train", "Train a classifier on labelled pictures, states or circuits",
    "  qixel train train-images-idx3-ubyte.gz --test t10k-images-idx3-ubyte.gz -o model.npz\n"
    "  qixel train circuits.npz --classes 0,1 --recipe demo -o model.npz\n"
    "  qixel train photos/ --model svm --patches 16 --folds 5 -o model.npz\n"
    "  qixel train photos/ --resume model.npz --epochs 40 -o model.npz\n",
    run};

}  // namespace qixel::cli
