#include <qixel/model_file.hpp>
#include <qixel/workflows/training.hpp>

#include "../learn/learning.hpp"

using namespace qixel;
using namespace qixel::testing;

namespace {

TrainOptions brief_options(ModelKind kind = ModelKind::vqc) {
  TrainOptions options;
  options.model = kind;
  if (kind != ModelKind::svm) {
    options.epochs = 2;
    options.batch = 16;
  }
  if (kind == ModelKind::mps) {
    options.bond = 2;
  }
  return options;
}

/// Labels that the pictures only partly explain, so that folds differ in accuracy.
DataSet noisy_spots() {
  DataSet data = spots(45, {"a", "b", "c"});
  std::rotate(data.labels.class_of.begin(), data.labels.class_of.begin() + 1,
              data.labels.class_of.begin() + 14);
  return data;
}

template <class Job>
auto result_of(Job& job) {
  while (job.step()) {
  }
  return job.result();
}

Members owned(Members members) {
  for (auto& [name, array] : members) {
    array = copy_array(array.dtype, array.shape, array.bytes);
  }
  return members;
}

}  // namespace

TEST_CASE("cross-validation gives each fold's own accuracy, and the first fold's model and test") {
  const DataSet data = noisy_spots();
  const DataSet test = spots(10, {"a", "b", "c"});
  TrainOptions options = brief_options();
  options.folds = 3;
  Training job(data, options);
  job.set_test(test);
  const TrainingResult result = result_of(job);
  CHECK(job.progress().done == job.progress().total);
  REQUIRE(result.fold_accuracies.size() == 3);
  double sum = 0;
  for (int fold = 2; fold >= 0; --fold) {
    options.fold = fold;
    Trainer alone(data, options);
    finish(alone);
    CHECK(result.fold_accuracies[fold] == alone.validation().accuracy);
    CHECK((result.model.parameters == alone.model().parameters) == (fold == 0));
    sum += alone.validation().accuracy;
  }
  CHECK(std::abs(result.accuracy - sum / 3) < 1e-12);
  CHECK(result.test.value_or(Evaluation{}).loss ==
        evaluate(result.model, predict(result.model, test), test.labels).loss);
  options.folds = 101;
  CHECK_FAILS(fold_options(options), "folds must be from 2 to 100");
}

TEST_CASE("a job restored from a checkpoint of any step ends as an unbroken one") {
  const DataSet data = noisy_spots();
  TrainOptions options = brief_options(GENERATE(ModelKind::vqc, ModelKind::svm, ModelKind::mps));
  options.folds = GENERATE(std::optional<int>{}, std::optional<int>{3});
  Training whole(data, options);
  std::vector<Members> checkpoints;
  while (whole.step()) {
    checkpoints.push_back(owned(whole.checkpoint()));
  }
  std::erase_if(checkpoints, std::mem_fn(&Members::empty));
  REQUIRE(checkpoints.size() > 1);
  std::vector<std::size_t> steps_left;
  for (const Members& checkpoint : checkpoints) {
    Training stopped_again(data, options);
    stopped_again.restore(checkpoint);
    Training job(data, options);
    job.restore(stopped_again.checkpoint());
    std::size_t steps = 0;
    while (job.step()) {
      ++steps;
    }
    steps_left.push_back(steps);
    const TrainingResult result = job.result();
    CHECK(result.model.parameters == whole.result().model.parameters);
    CHECK(result.validation.loss == whole.result().validation.loss);
    CHECK(result.fold_accuracies == whole.result().fold_accuracies);
  }
  CHECK(steps_left[steps_left.size() * 3 / 4] < steps_left.front());
}

TEST_CASE("jobs share a digest only if their data and options agree") {
  DataSet data = noisy_spots();
  const std::uint32_t digest = Training(data, brief_options()).digest();
  TrainOptions options = brief_options();
  options.seed = 0;
  CHECK(Training(data, options).digest() == digest);
  options.centre = true;
  CHECK(Training(data, options).digest() != digest);
  ++std::get<Pictures>(data.items).pixels.back();
  CHECK(Training(data, brief_options()).digest() != digest);
}

TEST_CASE("resuming refuses other items and any option that contradicts the model") {
  DataSet data = noisy_spots();
  TrainOptions options = brief_options(ModelKind::vqc_su4);
  options.recipe = Recipe::paper;
  options.seed = 5;
  Model model = trained(data, options);
  CHECK_NOTHROW(start_training(data, options, model));
  const auto with = [&](auto member, auto value) {
    TrainOptions other;
    other.*member = value;
    return start_training(data, other, model);
  };
  CHECK_FAILS(with(&TrainOptions::model, ModelKind::vqc), "model option differs");
  CHECK_FAILS(with(&TrainOptions::recipe, Recipe::standard), "recipe option differs");
  CHECK_FAILS(with(&TrainOptions::seed, 0U), "seed option differs");
  CHECK_FAILS(with(&TrainOptions::centre, true), "centre option differs");
  ReadOptions read;
  read.side = 4;
  CHECK_NOTHROW(check_resumable(model, read));
  read.order = PixelOrder::rows;
  CHECK_FAILS(check_resumable(model, read), "order option differs");

  ++std::get<Pictures>(data.items).pixels.back();
  CHECK_FAILS(start_training(data, {}, model), "other data");
  Members without_digest = to_members(model);
  without_digest.erase("items_digest");
  CHECK_NOTHROW(start_training(data, {}, model_from_members(without_digest)));
}

TEST_CASE("classifying says when the model is unfinished, and when it lacks a label") {
  const DataSet data = spots(30, {"a", "b"});
  Classifying early(untrained(data, brief_options()), data);
  CHECK(result_of(early).notes.at(0).ends_with("stopped after 0 of 2 epochs"));

  const Model model = trained(data, brief_options());
  Classifying job(model, data);
  const Classified found = result_of(job);
  CHECK(found.notes.empty());
  CHECK(found.evaluation.has_value());
  CHECK(std::abs(found.probabilities[0] - 1 / (1 + std::exp(found.scores[1] - found.scores[0]))) <
        1e-12);

  Classifying unknown(model, spots(2, {"a", "z"}));
  CHECK_FALSE(result_of(unknown).evaluation.has_value());
  CHECK(unknown.result().notes.at(0).find("label 'z'") != std::string::npos);
}
