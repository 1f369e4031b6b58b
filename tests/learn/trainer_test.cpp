#include <set>

#include <qixel/model_file.hpp>

#include "learn/adam.hpp"
#include "learning.hpp"

using namespace qixel;
using namespace qixel::testing;

namespace {

TrainOptions quick(ModelKind kind = ModelKind::vqc) {
  TrainOptions options;
  options.model = kind;
  options.depth = 2;
  options.epochs = 6;
  options.batch = 20;
  return options;
}

Model reloaded(const Model& model) {
  return model_from_members(to_members(model));
}

double accuracy(const Model& model, const DataSet& data) {
  return evaluate(model, predict(model, data), data.labels).accuracy;
}

std::vector<std::size_t> held_out(const DataSet& data, const TrainOptions& options) {
  const Trainer trainer(data, options);
  return {trainer.validation_items().begin(), trainer.validation_items().end()};
}

}  // namespace

TEST_CASE("each VQC learns grey and colour pictures, whatever the order of its threads") {
  const ModelKind kind = GENERATE(ModelKind::vqc, ModelKind::vqc_su4, ModelKind::vqc_nonlinear);
  const Encoding encoding{4, GENERATE(1, 3)};
  const DataSet data = spots(300, {"cat", "dog", "owl"}, encoding);
  const Model model = trained(data, quick(kind));
  CHECK(model.curve.size() == 6);
  CHECK(model.curve.back().train_loss < model.curve.front().train_loss);
  CHECK(accuracy(model, spots(31, {"cat", "dog", "owl"}, encoding)) == 1);
  CHECK(trained(data, quick(kind), backward_for).parameters == model.parameters);
}

TEST_CASE("workers that exchange shares train the model that one would") {
  const DataSet data = spots(110, {"a", "b", "c"});
  TrainOptions options;
  options.model = GENERATE(ModelKind::vqc, ModelKind::vqc_su4, ModelKind::vqc_nonlinear,
                           ModelKind::svm, ModelKind::mps);
  if (options.model != ModelKind::svm) {
    options.epochs = 2;
    options.batch = GENERATE(32, 88);  // Four runs or eleven, and fewer in the last batch.
  }
  const std::size_t count = GENERATE(2, 3, 5);
  std::vector<Trainer> workers;
  while (workers.size() < count) {
    workers.emplace_back(data, options);
  }
  for (bool more = true; more;) {
    std::vector<double> shares;
    for (std::size_t i = 0; i < count; ++i) {
      const std::vector<double> own = workers[i].compute_share({i, count});
      shares.insert(shares.end(), own.begin(), own.end());
    }
    for (Trainer& worker : workers) {
      more = worker.step(shares);
    }
  }
  const Model expected = trained(data, options);
  for (const Trainer& worker : workers) {
    CHECK(worker.model().parameters == expected.parameters);
    CHECK(curve_csv(worker.model()) == curve_csv(expected));
  }
}

TEST_CASE("shares that do not make up a step are refused") {
  Trainer trainer(spots(60, {"a", "b"}), quick());
  trainer.step();
  CHECK(trainer.share_limit() == 3);
  CHECK_FAILS(trainer.compute_share({2, 2}), "no share 2 of 2");
  CHECK_FAILS(trainer.step(trainer.compute_share({0, 2})), "do not add up");
}

TEST_CASE("batches of one item, and 17 classes, train") {
  std::vector<std::string> classes;
  classes.reserve(17);
  for (int k = 0; k < 17; ++k) {
    classes.push_back(std::to_string(3 + 4 * k));
  }
  const DataSet data = spots(17 * 20, classes, {8});
  TrainOptions options = quick();
  options.depth = 6;
  options.batch = GENERATE(1, 5);  // 306 training items leave a last batch of one.
  options.epochs = 20;
  CHECK(accuracy(trained(data, options), data) > 0.9);
}

TEST_CASE("a run saved and resumed after every step equals an unbroken one") {
  const DataSet data = spots(60, {"a", "b", "c"});
  TrainOptions options = quick(GENERATE(ModelKind::vqc, ModelKind::vqc_nonlinear));
  options.patience = GENERATE(0, 2);
  options.rate = 0.5;  // Erratic, so that the best epoch is not the last.
  options.seed = ~std::uint64_t{0};
  const Model expected = trained(data, options);
  Model model = untrained(data, options);
  for (bool more = true; more;) {
    Trainer trainer(data, reloaded(model));
    more = trainer.step();
    model = trainer.model();
  }
  CHECK(model.parameters == expected.parameters);
  CHECK(curve_csv(model) == curve_csv(expected));
}

TEST_CASE("more epochs go on from the last epoch, even where the best was kept") {
  const DataSet data = spots(60, {"a", "b", "c"});
  TrainOptions options = quick();
  options.recipe = Recipe::paper;
  options.rate = 0.5;
  const Model first = trained(data, options);
  Trainer trainer(data, reloaded(first), 9);
  finish(trainer);
  options.epochs = 9;
  CHECK(trainer.model().parameters == trained(data, options).parameters);
  CHECK_FAILS(Trainer(data, first, 5), "already past 5 epochs");
  CHECK_FAILS(Trainer(spots(63, {"a", "b", "c"}), first), "other data");
  options.depth = 3;
  CHECK_FAILS(check_resumable(first, options), "depth option differs");
}

TEST_CASE("early stopping ends on the best epoch") {
  DataSet data = spots(200, {"a", "b"});
  Random(1).shuffle(data.labels.class_of);
  TrainOptions options = quick();
  options.epochs = 200;
  options.patience = 3;
  Trainer trainer(data, options);
  finish(trainer);
  const std::vector<Epoch>& curve = trainer.model().curve;
  REQUIRE(curve.size() < 200);
  const Epoch best = curve[curve.size() - 4];
  CHECK(std::all_of(curve.begin(), curve.end(),
                    [&](const Epoch& epoch) { return epoch.val_accuracy <= best.val_accuracy; }));
  CHECK(trainer.validation().loss == best.val_loss);
  CHECK(accuracy(trainer.model(), subset(data, trainer.validation_items())) == best.val_accuracy);
}

TEST_CASE("progress rises at every batch and ends at 1") {
  Trainer trainer(spots(60, {"a", "b"}), quick());
  TrainProgress before = trainer.progress();
  while (trainer.step()) {
    const TrainProgress now = trainer.progress();
    CHECK((now.fraction > before.fraction) == (before.phase != Phase::validate));
    before = now;
  }
  CHECK(before.steps == 18);
  CHECK(trainer.progress().fraction == 1);
}

TEST_CASE("splits of sorted data are stratified and shuffled, and folds partition it") {
  DataSet data = spots(100, {"a", "b"});
  std::fill_n(data.labels.class_of.begin(), 70, 0);
  std::fill_n(data.labels.class_of.begin() + 70, 30, 1);
  const auto of_first_class = [](const std::vector<std::size_t>& items) {
    return std::count_if(items.begin(), items.end(), [](std::size_t item) { return item < 70; });
  };
  TrainOptions options = quick();
  const std::vector<std::size_t> items = held_out(data, options);
  CHECK(items.size() == 10);
  CHECK(of_first_class(items) == 7);
  options.seed = 1;
  CHECK(held_out(data, options) != items);

  std::set<std::size_t> seen;
  options.folds = 5;
  for (int index = 0; index < 5; ++index) {
    options.fold = index;
    const std::vector<std::size_t> fold = held_out(data, options);
    CHECK(fold.size() == 20);
    CHECK(of_first_class(fold) == 14);
    seen.insert(fold.begin(), fold.end());
  }
  CHECK(seen.size() == 100);
}

TEST_CASE("unsuitable data and options are refused") {
  CHECK_FAILS(Trainer(spots(30, {"7"}), quick()), "every item is labelled '7'");
  DataSet data = spots(30, {"a", "b"});
  const auto with = [&](auto member, auto value) {
    TrainOptions options = quick();
    options.*member = value;
    return Trainer(data, options);
  };
  CHECK_FAILS(with(&TrainOptions::validation, 1), "validation must be");
  CHECK_FAILS(with(&TrainOptions::validation, 0.01), "would be empty");
  CHECK_FAILS(with(&TrainOptions::rate, NAN), "rate must be");
  CHECK_FAILS(with(&TrainOptions::depth, 0), "depth must be");
  CHECK_FAILS(with(&TrainOptions::bond, 8), "vqc model has no bond");
  CHECK_FAILS(with(&TrainOptions::patches, 4), "not patches");
  CHECK_FAILS(with(&TrainOptions::folds, 31), "fewer folds");
  data.labels = {};
  CHECK_FAILS(Trainer(data, quick()), "needs labels");
}

TEST_CASE("a model too large for memory is refused with the depth that fits") {
  const DataSet data = spots(30, {"a", "b"});
  TrainOptions options = quick();
  options.depth = 1000;
  options.memory = 1;
  const std::string message = error_of([&] { Trainer(data, options); });
  REQUIRE(message.find("limit of 1 MiB; depth ") != std::string::npos);
  const int depth = std::stoi(message.substr(message.find("depth ") + 6));
  options.depth = depth;
  CHECK_NOTHROW(Trainer(data, options));
  options.depth = depth + 1;
  CHECK_FAILS(Trainer(data, options), "would fit");
}

TEST_CASE("a model prepares pictures as it was trained, or says why it cannot") {
  const DataSet data = spots(600, {"a", "b"});
  const Model model = untrained(data, quick());
  DataSet other = data;
  other.encoding = Encoding{4, 1, PixelOrder::snake, 4};
  CHECK(predict(model, other).scores == predict(model, data).scores);
  CHECK_FAILS(predict(model, spots(2, {"a"}, {8})), "the data holds 8x8 grey");
  CHECK_FAILS(predict(model, {Vectors{2, {1, 0, 0, 0}}, {}, {}, {}}), "has 2 qubits");
  CHECK_FAILS(check_compatible(model, spots(2, {"a", "z"})), "label 'z'");
}

TEST_CASE("evaluation matches classes by name") {
  Model model;
  model.classes = {"a", "b", "c"};
  const Predictions predictions{{1, 0, 0}, {0, 1, 0, 1, 0, 0, 1, 0, 0}};
  const Evaluation found = evaluate(model, predictions, {{"b", "a"}, {0, 0, 1}});
  CHECK(found.confusion == std::vector<std::uint32_t>{1, 0, 0, 1, 1, 0, 0, 0, 0});
  CHECK(found.accuracy == 2.0 / 3);
  CHECK(found.class_accuracy[1] == 0.5);
  CHECK(std::isnan(found.class_accuracy[2]));
  CHECK(std::abs(found.loss - (std::log(2 + std::exp(1)) - 2.0 / 3)) < 1e-12);
}

TEST_CASE("Adam takes the steps of its definition") {
  std::vector<Parameter> parameters{{"x", {1}, {1}}};
  TrainingState state;
  state.mean = state.mean_square = {0};
  adam_step(parameters, state, std::array{2.0}, 0.1, 0);
  CHECK(std::abs(parameters[0].values[0] - 0.9) < 1e-8);
  adam_step(parameters, state, std::array{-1.0}, 0.1, 0.5);
  const double expected = 0.95 * 0.9 - 0.1 * (0.08 / 0.19) / std::sqrt(0.004996 / 0.001999);
  CHECK(std::abs(parameters[0].values[0] - expected) < 1e-8);
}

TEST_CASE("a batch of large states takes several steps, and sums to the same gradient", "[slow]") {
  const DataSet data = spots(12, {"a", "b"}, {256});
  TrainOptions options = quick();
  options.depth = 60;
  Trainer trainer(data, options);
  trainer.step();
  const Model start = trainer.model();
  int steps = 0;
  for (; trainer.progress().steps == 0; ++steps) {
    trainer.step();
  }
  CHECK(steps > 1);
  const Differentiated whole =
      differentiate(start, subset(data, trainer.training_items()), Precision::single);
  CHECK(std::abs(trainer.progress().loss - whole.loss) < 1e-6);
  std::vector<double> gradient = trainer.model().training.mean;  // A tenth of it, after one step.
  std::transform(gradient.begin(), gradient.end(), gradient.begin(),
                 [](double x) { return 10 * x; });
  const double size = max_difference(gradient, std::vector<double>(gradient.size()));
  CHECK(max_difference(gradient, whole.gradient) < 1e-2 * size);
}
