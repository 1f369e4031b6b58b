// The three VQCs as families: their recipes, parameters and starting values.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "learn/vqc/ansatz.hpp"
#include "sim/tape.hpp"

namespace qixel {
namespace {

template <ModelKind Kind>
Defaults defaults(Recipe recipe) {
  if (recipe == Recipe::demo) {
    return {.depth = 4, .epochs = 5, .batch = 128, .rate = 0.01, .validation = 0.2};
  }
  if (recipe == Recipe::paper) {
    return {.depth = 4, .epochs = 100, .batch = 100, .rate = 8e-4, .validation = 0.2};
  }
  constexpr double kRate =
      Kind == ModelKind::vqc ? 0.01 : (Kind == ModelKind::vqc_su4 ? 0.003 : 0.007);
  constexpr int kEpochs = Kind == ModelKind::vqc_su4 ? 12 : 20;
  return {.depth = 8, .epochs = kEpochs, .batch = 64, .rate = kRate, .cosine_decay = true};
}

std::vector<Parameter> shapes(const Model& model) {
  const VqcPlan plan = vqc_plan(model);
  if (plan.centred && !model.parameters.empty() && item_count(model.support) != 1) {
    fail("the model lacks its mean state");
  }
  const std::size_t layers = model.settings.depth;
  const std::size_t classes = model.classes.size();
  std::vector<Parameter> parameters;
  if (plan.nonlinear) {
    parameters.push_back({"angles", {layers, plan.angle_count(true)}, {}});
    parameters.push_back({"maps", {layers, plan.angle_count(false), plan.chain.size()}, {}});
  } else {
    parameters.push_back({"angles", {plan.angle_count(false)}, {}});
  }
  if (plan.offsets) {
    parameters.push_back({"offsets", {layers, plan.angle_count(false)}, {}});
  }
  if (plan.affine) {
    parameters.push_back({"weights", {classes, plan.measured.outcomes()}, {}});
    parameters.push_back({"bias", {classes}, {}});
  }
  return parameters;
}

/// Assumes that every run of a batch has a thread.
double working_memory(const Model& model, std::size_t /*items*/) {
  const VqcPlan plan = vqc_plan(model);
  const double states = plan.nonlinear ? model.settings.depth + 3 : 2;
  const double amplitudes =
      static_cast<double>(std::size_t{plan.complex ? 2U : 1U} << model.qubits);
  const double blocks = (model.qubits - 1.0) * model.settings.depth * (plan.nonlinear ? 3 : 1);
  double run = states * amplitudes * sizeof(float) + blocks * sizeof(Block<std::complex<float>>);
  run += std::min<double>(kTapeBytes, blocks * amplitudes * sizeof(float));
  for (const Parameter& parameter : shapes(model)) {
    run += element_count(parameter.shape) * sizeof(double);
  }
  return run * std::min<double>(kMaxRuns, model.settings.batch);
}

double starting_value(const Settings& settings, const std::string& name, Random& random) {
  const bool nonlinear = settings.kind == ModelKind::vqc_nonlinear;
  switch (settings.recipe) {
    case Recipe::demo:
      return 2 * std::numbers::pi * random.uniform();
    case Recipe::paper:
      return nonlinear ? random.uniform() : 0.01 * random.normal();
    case Recipe::standard:
      break;
  }
  // Gates that act on the running state start near the identity. Retrieval circuits start far from
  // it, so that each sees something else.
  if (name == "angles") {
    return (nonlinear ? 1 : (settings.kind == ModelKind::vqc_su4 ? 0.07 : 0.3)) * random.normal();
  }
  const double spread = name == "offsets" ? 0.1 : 0.001;
  return spread * random.normal();
}

/// The normalised mean of up to 1,024 evenly spaced items. A state's sign has no meaning, so each
/// is added with the sign that agrees with the sum so far.
Vectors mean_state(const Batch& batch) {
  std::vector<double> sum(state_size(batch.data));
  std::vector<double> state(sum.size());
  StateReader<double> reader(batch.data);
  const auto overlap = [&](const std::vector<double>& other) {
    return std::inner_product(sum.begin(), sum.end(), other.begin(), 0.0);
  };
  for (std::size_t i = 0; i < batch.items.size(); i += batch.items.size() / 1024 + 1) {
    reader.read(batch.items[i], state);
    const double sign = overlap(state) < 0 ? -1 : 1;
    for (std::size_t j = 0; j < sum.size(); ++j) {
      sum[j] += sign * state[j];
    }
  }
  const double norm = std::sqrt(overlap(sum));
  for (double& amplitude : sum) {
    amplitude /= norm;
  }
  return {qubit_count(batch.data), std::move(sum)};
}

class RandomStart final : public Fitter {
 public:
  RandomStart(Model& model, const Batch& training) : model_(model), training_(training) {}

  double step(const ParallelFor& /*parallel_for*/) override {
    Random random(model_.settings.seed, kStartStream);
    for (Parameter& parameter : model_.parameters) {
      for (double& value : parameter.values) {
        value = starting_value(model_.settings, parameter.name, random);
      }
    }
    if (vqc_plan(model_).centred) {
      model_.support = {mean_state(training_), model_.encoding, {}, {}};
    }
    return 1;
  }

 private:
  Model& model_;
  Batch training_;
};

template <ModelKind Kind>
constexpr Family kFamily{
    .defaults = defaults<Kind>,
    .shapes = shapes,
    .working_memory = working_memory,
    .fitter = [](Model& model, const Batch& training, std::uint64_t /*memory_limit*/)
        -> std::unique_ptr<Fitter> { return std::make_unique<RandomStart>(model, training); },
    .classifier = [](const Model& model,
                     Precision precision) { return vqc_classifier(model, precision, {}); }};

}  // namespace

const Family& vqc_family(ModelKind kind) {
  return kind == ModelKind::vqc       ? kFamily<ModelKind::vqc>
         : kind == ModelKind::vqc_su4 ? kFamily<ModelKind::vqc_su4>
                                      : kFamily<ModelKind::vqc_nonlinear>;
}

}  // namespace qixel
