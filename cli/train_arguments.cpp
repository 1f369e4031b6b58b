#include "train_arguments.hpp"

#include "outputs.hpp"

namespace qixel::cli {

namespace {

void add_model(Parser& parser, TrainOptions& options) {
  parser.section("Model (the recipe sets the defaults; docs/method.md lists them)");
  parser.choice("--model", "Default vqc", options.model);
  parser.choice("--recipe", "Ours, or the demo's or the paper's definition", options.recipe);
  parser.integer({"--depth", "D", "Layers of a VQC"}, options.depth, 1);
  parser.integer({"--copies", "N", "Copies of the state, for svm, mps and mpo"}, options.copies, 1);
  parser.integer({"--bond", "N", "Bond dimension of mps and mpo"}, options.bond, 1);
  parser.custom({"--start", "warm|random", "First weights of mps and mpo"},
                [&options](const std::string& word) {
                  options.warm_start = find_name("start", std::array{"warm", "random"}, word) == 0;
                });
  parser.real({"--penalty", "C", "The SVM's penalty on errors"}, options.penalty, 0, 1e9);
}

void add_training(Parser& parser, TrainOptions& options) {
  parser.section("Training");
  parser.integer({"--epochs", "E", "Passes over the data"}, options.epochs, 1);
  parser.integer({"--batch", "N", "Items per step"}, options.batch, 1);
  parser.real({"--rate", "R", "Adam's peak learning rate"}, options.rate, 0, 10);
  parser.integer({"--patience", "N", "Stop after N epochs with no gain, and keep the best"},
                 options.patience, 1);
  parser.real({"--validation", "SHARE", "Of each class to hold out, such as 0.1"},
              options.validation, 0, 1);
  parser.integer({"--folds", "K", "Cross-validate, and save the first fold's model"}, options.folds,
                 2);
  parser.custom({"--memory", "MiB", "Refuse a model that needs more (default 2048)"},
                [&options](const std::string& word) {
                  options.memory_limit = Parser::parse_integer(word, 1, kMaxInt) << 20;
                });
  add_seed(parser, options.seed);
}

}  // namespace

TrainArguments parse_train_arguments(Parser& parser) {
  TrainArguments arguments;
  TrainOptions& options = arguments.options;
  std::string test;
  add_data(parser, arguments.input);
  add_circuit_depth(parser, arguments.input.read);
  add_output(parser, "MODEL.npz", "The model; Ctrl-C saves it too", arguments.output, {".npz"});
  parser.text({"--test", "DATA", "Report accuracy on this; it takes no part in training"}, test);
  parser.text({"--test-labels", "FILE", "Its labels, if it has none"}, arguments.test.labels);
  parser.output({"--curves", "TABLE.csv", "Write the loss and accuracy of each epoch"},
                arguments.curves, {".csv"});
  parser.text({"--resume", "MODEL.npz", "Go on from a saved model, up to --epochs in all"},
              arguments.resume);
  add_run_options(parser, arguments.common);
  add_model(parser, options);
  add_training(parser, options);
  parser.parse();

  if (!test.empty()) {
    arguments.test.paths = {test};
    arguments.test.read = arguments.input.read;
    arguments.test.read.limit.reset();
    arguments.test.read.test_split = true;
  } else if (!arguments.test.labels.empty()) {
    throw UsageError("--test-labels needs --test");
  }
  if (arguments.resume.empty()) {
    options.patches = arguments.input.read.patches;
    check_usage([&] { check(options); });
  } else if (options.folds > 0) {
    throw UsageError("--resume goes on with one model, and cannot be given --folds");
  }
  return arguments;
}

}  // namespace qixel::cli
