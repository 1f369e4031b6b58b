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
    return {.depth = 4,
            .measured_wires = 1,
            .epochs = 5,
            .batch = 128,
            .rate = 0.01,
            .validation = 0.2};
  }
  if (recipe == Recipe::paper) {
    return {.depth = 4,
            .measured_wires = 4,
            .epochs = 100,
            .batch = 100,
            .rate = 8e-4,
            .validation = 0.2};
  }
  constexpr double kRate =
      Kind == ModelKind::vqc ? 0.015 : (Kind == ModelKind::vqc_su4 ? 0.004 : 0.007);
  constexpr double kReadoutRate = 0.003;
  return {.depth = 8,
          .measured_wires = 8,
          .epochs = Kind == ModelKind::vqc_su4 ? 6 : 10,
          .batch = 64,
          .rate = kRate,
          .cosine_decay = true,
          .readout_share = kReadoutRate / kRate,
          .easy_error = 0.1};
}

void vqc_adapt(Model& model, const TrainOptions& options, std::size_t items) {
  constexpr std::size_t kLargeSet = 50'000;  // Smaller ones get up to twice the epochs.
  constexpr std::size_t kFewestSteps = 400;
  Settings& settings = model.settings;
  if (settings.recipe != Recipe::standard) {
    return;
  }
  const bool for_hardware = options.device || options.shots;
  if (!for_hardware) {
    const auto epochs = static_cast<int>(settings.epochs * kLargeSet / items);
    settings.epochs =
        options.epochs.value_or(std::clamp(epochs, settings.epochs, 2 * settings.epochs));
    adapt_steps(settings, options, items, kFewestSteps);
  }
  // These states differ so much that the readout could tell each training item from the others.
  const bool is_table = !model.preparation.feature_means.empty();
  if (is_table || (!model.preparation.centre.empty() && !for_hardware)) {
    const double decay_times_items = is_table && !for_hardware ? 1000 : 3000;
    settings.readout_decay = options.readout_decay.value_or(
        std::min(decay_times_items / static_cast<double>(items), 20.0));
  }
}

std::vector<Parameter> shapes(const Model& model) {
  const VqcPlan plan = vqc_plan(model);
  if (plan.centred && !model.parameters.empty() && item_count(model.mean_state) != 1) {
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

/// A block takes four multiply-adds an amplitude, three times over, at half a product's speed.
double vqc_item_cost(const Model& model) {
  const VqcPlan plan = vqc_plan(model);
  const double blocks = (model.qubits - 1.0) * model.settings.depth * (plan.nonlinear ? 2 : 1);
  return std::ldexp(24 * blocks * (plan.complex ? 4 : 1), model.qubits);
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

/// Also finds the normalised mean of up to 1,024 evenly spaced items.
class VqcStart final : public Fitter {
 public:
  VqcStart(Model& model, const Batch& training)
      : model_(model), training_(training), sum_(state_size(training.data)) {}

  double step(const ParallelFor& /*parallel_for*/) override {
    if (vqc_plan(model_).centred) {
      add_states();
      if (next_ < training_.items.size()) {
        return static_cast<double>(next_) / static_cast<double>(training_.items.size());
      }
      const double norm = std::sqrt(overlap(sum_));
      for (double& amplitude : sum_) {
        amplitude /= norm;
      }
      model_.mean_state = {Vectors{model_.qubits, std::move(sum_)}, state_encoding(model_), {}, {}};
    }
    Random random(model_.settings.seed, kStartStream);
    for (Parameter& parameter : model_.parameters) {
      for (double& value : parameter.values) {
        value = starting_value(model_.settings, parameter.name, random);
      }
    }
    return 1;
  }

 private:
  double overlap(const std::vector<double>& state) const noexcept {
    return std::inner_product(sum_.begin(), sum_.end(), state.begin(), 0.0);
  }

  /// A state's sign has no meaning, so each is added with the sign that agrees with the sum so far.
  void add_states() {
    constexpr std::size_t kAmplitudesPerStep = 1 << 24;
    const std::span<const std::size_t> items = training_.items;
    StateReader<double> reader(training_.data);
    std::vector<double> state(sum_.size());
    for (std::size_t done = 0; done < kAmplitudesPerStep && next_ < items.size();
         done += state.size(), next_ += items.size() / 1024 + 1) {
      reader.read(items[next_], state);
      const double sign = overlap(state) < 0 ? -1 : 1;
      for (std::size_t j = 0; j < sum_.size(); ++j) {
        sum_[j] += sign * state[j];
      }
    }
  }

  Model& model_;
  Batch training_;
  std::vector<double> sum_;
  std::size_t next_ = 0;
};

template <ModelKind Kind>
constexpr Family kFamily{
    .defaults = defaults<Kind>,
    .shapes = shapes,
    .working_memory = working_memory,
    .item_cost = vqc_item_cost,
    .fitter = [](Model& model, const Batch& training, std::uint64_t /*memory_limit*/)
        -> std::unique_ptr<Fitter> { return std::make_unique<VqcStart>(model, training); },
    .classifier = [](const Model& model,
                     Precision precision) { return vqc_classifier(model, precision, {}); },
    .adapt = vqc_adapt};

}  // namespace

const Family& vqc_family(ModelKind kind) {
  return kind == ModelKind::vqc       ? kFamily<ModelKind::vqc>
         : kind == ModelKind::vqc_su4 ? kFamily<ModelKind::vqc_su4>
                                      : kFamily<ModelKind::vqc_nonlinear>;
}

}  // namespace qixel
