#include <qixel/model_file.hpp>
#include <qixel/workflows/compiling.hpp>
#include <qixel/workflows/training.hpp>

#include "learning.hpp"

using namespace qixel;
using namespace qixel::testing;

namespace {

DataSet three_spots(std::size_t count, int side = 4) {
  return spots(count, {"a", "b", "c"}, {side});
}

TrainOptions for_device(std::uint32_t shots = 200) {
  TrainOptions options;
  options.device = uniform_device({.two_qubit_error = 0.02, .reads_0_for_1 = 0.1});
  options.shots = shots;
  options.epochs = 12;
  options.batch = 16;
  return options;
}

double accuracy_on(const Model& model, const DataSet& data, const PredictOptions& options) {
  return evaluate(model, predict(model, data, options), data.labels).accuracy;
}

}  // namespace

TEST_CASE("a model trained for a device classifies under its noise, and keeps what it chose",
          "[slow]") {
  const int side = GENERATE(4, 16);
  TrainOptions options = for_device();
  options.model = side == 4 ? ModelKind::vqc_su4 : ModelKind::vqc;
  const Model model = model_from_members(to_members(trained(three_spots(120, side), options)));
  CHECK(model.qubits == (side == 4 ? 4 : 6));
  CHECK(model.encoding.value_or(Encoding{}).kind == EncodingKind::amplitude);
  CHECK(training_conditions(model).device == place(options.device.value_or(Device{}), model));

  const DataSet fresh = three_spots(60, side);
  CHECK(accuracy_on(model, fresh, {.device = options.device}) > 0.95);
  CHECK(predict(model, fresh, {.device = options.device}).baseline_class_of.size() == 60);
  const Device useless = uniform_device({.two_qubit_error = 0.5});
  CHECK(accuracy_on(model, fresh, {.device = useless}) < 0.6);
}

TEST_CASE("training for a device does not depend on threads or on a break", "[slow]") {
  const DataSet data = three_spots(60);
  const Model whole = trained(data, for_device());
  CHECK(trained(data, for_device(), backward_for).parameters == whole.parameters);

  Trainer first(data, for_device());
  while (first.progress().steps < 7) {
    first.step();
  }
  Trainer resumed =
      start_training(data, for_device(), model_from_members(to_members(first.model())));
  finish(resumed);
  CHECK(resumed.model().parameters == whole.parameters);
  CHECK(resumed.model().curve.back().val_loss == whole.curve.back().val_loss);
  CHECK_FAILS(check_resumable(whole, for_device(201)), "shots");
}

TEST_CASE("refitting follows a change in the counts, for any linear VQC", "[slow]") {
  TrainOptions options = GENERATE(for_device(), TrainOptions{});
  options.epochs = 30;
  const Model model = trained(three_spots(90), options);
  const auto loaded = [&](std::size_t count) {
    DataSet data = three_spots(count);
    prepare_for(model, data);
    CompileSetOptions loading;
    loading.effort = Effort::fast;
    loading.chain = classifier_program(model).chain;
    return compile_set(plan_compile(data, loading)).data;
  };
  const Device drifted = uniform_device({.two_qubit_error = 0.01, .reads_1_for_0 = 0.5});
  const PredictOptions conditions{.shots = 4000, .device = drifted};
  Refitting job(model, loaded(240), conditions);
  while (job.step()) {
  }
  const Model& refitted = job.result().model;
  CHECK(refitted.parameters[0] == model.parameters[0]);
  const DataSet fresh = loaded(30);
  CHECK(accuracy_on(model, fresh, conditions) < 0.8);
  CHECK(accuracy_on(refitted, fresh, conditions) > 0.9);
}

TEST_CASE("a model for shots that held no item out opens again") {
  TrainOptions options;
  options.shots = 100;
  const Model model = model_from_members(to_members(untrained(three_spots(6), options)));
  CHECK(std::isnan(model.hardware.value_or(Hardware{}).baseline_accuracy));
}

TEST_CASE("options that do not suit hardware are refused") {
  TrainOptions options = for_device();
  options.device = uniform_device({.qubits = 3});
  CHECK_FAILS(Trainer(three_spots(30), options), "a line of 4 working qubits");
  options.model = ModelKind::svm;
  options.epochs = options.batch = std::nullopt;
  CHECK_FAILS(check(options), "device and shots are for");
}
