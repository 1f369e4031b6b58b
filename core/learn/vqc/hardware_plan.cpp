#include "learn/vqc/hardware_plan.hpp"

#include <algorithm>
#include <cmath>

#include <qixel/compile.hpp>

#include "base/text.hpp"
#include "learn/vqc/ansatz.hpp"

namespace qixel {
namespace {

constexpr int kMostNoisyQubits = 16;

/// Gates without angles: so many layers of two CNOTs a bond.
Program layered_program(std::span<const Wire> chain, int layers) {
  std::vector<WirePair> pairs;
  for (int layer = 0; layer < layers; ++layer) {
    const std::vector<WirePair> bonds = centre_sequential_layer(chain);
    pairs.insert(pairs.end(), bonds.begin(), bonds.end());
  }
  Circuit circuit{so4_layout(chain, pairs), {}};
  circuit.angles.resize(angle_count(circuit.layout));
  return to_program(circuit);
}

/// The expected errors that one more CNOT brings on the best line, with its pulses and waiting.
double errors_per_cnot(const std::optional<Device>& device, std::span<const Wire> chain) {
  constexpr double kLeast = 1e-4;  // Gates cost time even where they bring no errors.
  constexpr int kLayers = 4;
  if (!device) {
    return kLeast;
  }
  Program program = layered_program(chain, kLayers);
  program.measured.assign(chain.begin(), chain.end());
  NoisySimulator simulator(place(*device, program));
  simulator.load(program);
  const double cnots = 2.0 * kLayers * static_cast<double>(chain.size() - 1);
  return std::max(kLeast, -std::log(simulator.error_free_share()) / cnots);
}

/// The whole layers' worth of CNOTs at which a few items are loaded best, errors included.
int best_loading(const Model& model, const DataSet& data, std::span<const std::size_t> training,
                 double error_rate) {
  constexpr int kMostLayers = 8;
  // The first block acts on |00>, and needs one CNOT.
  const auto budget = [&](int layers) { return 2 * (model.qubits - 1) * layers - 1; };
  const std::vector<std::size_t> items =
      spread_items(training, std::clamp(2048 >> model.qubits, 2, 16));
  Model trial = model;
  double best = 0;
  int layers = 0;
  for (; layers < kMostLayers; ++layers) {
    const int cnots = trial.hardware->cnots = budget(layers + 1);
    const DataSet loaded = loading_circuits(trial, data, items);
    double sum = 0;
    for (const double fidelity : circuits_of(loaded).fidelities) {
      sum += fidelity * std::exp(-error_rate * cnots);
    }
    if (sum <= best) {
      break;
    }
    best = sum;
  }
  return budget(std::max(layers, 1));
}

void choose_settings(Settings& settings, const TrainOptions& options, double errors_per_layer,
                     std::size_t items) {
  constexpr double kClassifierErrors = 0.33;  // A shot's; beyond it more layers lose accuracy.
  constexpr int kMostLayers = 32;
  constexpr double kItemsSeen = 600'000;
  constexpr double kRate = 0.04;     // For five layers; deeper circuits need smaller steps.
  constexpr int kMeasuredWires = 6;  // With more outcomes, each would get too few shots.
  settings.measured_wires = options.measured_wires.value_or(kMeasuredWires);
  settings.depth = options.depth.value_or(
      std::clamp<int>(std::lround(kClassifierErrors / errors_per_layer), 1, kMostLayers));
  settings.epochs = options.epochs.value_or(std::clamp<int>(kItemsSeen / items, 10, 100));
  settings.rate = options.rate.value_or(kRate * std::min(1.0, std::sqrt(5.0 / settings.depth)));
}

}  // namespace

void plan_hardware(Model& model, const TrainOptions& options, const DataSet& data,
                   std::span<const std::size_t> training) {
  if (model.qubits < 2 || model.qubits > kMostNoisyQubits) {
    fail("training for shots takes 2 to {} qubits, and these states have {}", kMostNoisyQubits,
         model.qubits);
  }
  Hardware& hardware = model.hardware.emplace();
  hardware.shots = options.shots.value_or(kDefaultShots);
  const auto* circuits = std::get_if<CircuitSet>(&data.items);
  hardware.chain = circuits != nullptr ? circuits->layouts.front().chain
                   : data.encoding     ? picture_chain(*data.encoding)
                                       : folded_chain(model.qubits);
  const double error_rate = errors_per_cnot(options.device, hardware.chain);
  if (circuits != nullptr && options.cnots) {
    fail("cnots is the budget for loading, and these items are circuits already");
  }
  hardware.cnots = circuits != nullptr ? cnot_count(circuits->layouts.front())
                   : options.cnots     ? *options.cnots
                                       : best_loading(model, data, training, error_rate);
  choose_settings(model.settings, options, 2 * (model.qubits - 1) * error_rate, training.size());
  hardware.baseline = {std::vector<double>(model.classes.size() * outcome_count(model)),
                       std::vector<double>(model.classes.size())};
  if (options.device) {
    hardware.device = place(*options.device, model);
  }
}

Device place(const Device& device, const Model& model) {
  const Program classifier = classifier_program(model);
  constexpr int kDefaultLayers = 4;
  const int layers =
      model.hardware ? (model.hardware->cnots + 1) / (2 * (model.qubits - 1)) : kDefaultLayers;
  Program program = layered_program(classifier.chain, layers);
  program.operations.insert(program.operations.end(), classifier.operations.begin(),
                            classifier.operations.end());
  program.measured = classifier.measured;
  return place(device, program);
}

PredictOptions training_conditions(const Model& model) {
  if (!model.hardware) {
    return {};
  }
  return {.shots = model.hardware->shots,
          .seed = model.settings.seed,
          .device = model.hardware->device};
}

PredictOptions settled_conditions(const Model& model, PredictOptions options) {
  if (options.shots > 0 || options.device) {
    check_linear_vqc(model, "prediction from shots");
  }
  if (options.device) {
    if (!model.hardware || model.hardware->device != options.device) {
      options.device = place(*options.device, model);
    }
    const std::uint32_t usual = model.hardware ? model.hardware->shots : kDefaultShots;
    options.shots = options.shots > 0 ? options.shots : usual;
  }
  return options;
}

void check_hardware(const Model& model) {
  const Hardware& hardware = model.hardware.value();
  check_linear_vqc(model, "training for shots or a device");
  check_chain(hardware.chain, model.qubits);
  check_range("shots", hardware.shots, {1});
  check_range("cnots", hardware.cnots, {0, kMaxCnots});
  if (hardware.device) {
    check(*hardware.device);
  }
  const std::size_t classes = model.classes.size();
  if ((hardware.device && std::ssize(hardware.device->qubits) != model.qubits) ||
      hardware.baseline.bias.size() != classes ||
      hardware.baseline.weights.size() != classes * outcome_count(model)) {
    fail("the model's device or baseline does not fit its qubits and classes");
  }
}

}  // namespace qixel
