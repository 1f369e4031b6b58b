// The MPS and MPO classifiers: score k is <W_k|psi> or <psi|O_k|psi>.
#include <algorithm>
#include <cmath>

#include "learn/tensor/tensor_chain.hpp"

namespace qixel {
namespace {

/// Normal entries, scaled so that what passes along an arm keeps its size.
class RandomStart final : public Fitter {
 public:
  explicit RandomStart(Model& model) : model_(model) {}

  double step(const ParallelFor& /*parallel_for*/) override {
    const TensorChain chain(model_);
    Random random(model_.settings.seed, kStartStream);
    for (std::size_t site = 0; site < chain.site_count(); ++site) {
      const std::size_t inputs = (site <= chain.centre ? chain.bond(site) : 1) *
                                 (site >= chain.centre ? chain.bond(site + 1) : 1);
      for (double& value : model_.parameters[site].values) {
        value = random.normal() / std::sqrt(static_cast<double>(inputs));
      }
    }
    return 1;
  }

 private:
  Model& model_;
};

Defaults tensor_defaults(Recipe recipe) {
  const bool paper = recipe == Recipe::paper;
  return {.epochs = paper ? 50 : 8,
          .batch = paper ? 100 : 128,
          .rate = paper ? 1e-4 : 0.02,
          .cosine_decay = !paper,
          .weight_decay = paper ? 0 : 0.03,
          .copies = 1,
          .patches = 1,
          .bond = 32,
          .warm_start = true,
          .validation = paper ? 0.2 : 0.1};
}

void tensor_adapt(Model& model, const TrainOptions& options, std::size_t items) {
  constexpr std::size_t kFewestSteps = 100;
  constexpr double kSmallRateTimesBond = 0.1;  // A wider bond has smaller entries.
  Settings& settings = model.settings;
  if (settings.recipe != Recipe::standard) {
    return;
  }
  adapt_steps(settings, options, items, kFewestSteps);
  if (!options.rate) {
    const TensorChain chain(model);
    const double small = kSmallRateTimesBond / static_cast<double>(chain.widest_bond());
    if (settings.warm_start) {
      settings.rate *= std::pow(small / settings.rate, 1 - largeness(model, items));
    }
    // The steps of all sites multiply up, so a longer chain needs shorter ones.
    settings.rate /= static_cast<double>(chain.factors);
  }
}

std::vector<Parameter> tensor_shapes(const Model& model) {
  const TensorChain chain(model);
  std::vector<Parameter> sites;
  for (std::size_t site = 0; site < chain.site_count(); ++site) {
    std::vector<std::size_t> shape{chain.bond(site), 2, chain.bond(site + 1)};
    if (chain.is_operator) {
      shape.insert(shape.begin() + 1, 2);
    }
    if (site == chain.centre) {
      shape.insert(shape.begin(), model.classes.size());
    }
    sites.push_back({"site" + std::to_string(site), shape, {}});
  }
  return sites;
}

double tensor_memory(const Model& model, std::size_t items) {
  return std::max(tensor_classifier_memory(model),
                  model.settings.warm_start ? warm_start_memory(model, items) : 0);
}

double tensor_item_cost(const Model& model) {
  const TensorChain chain(model);
  const double amplitudes = std::ldexp(1.0, model.qubits);
  const auto bond = static_cast<double>(chain.widest_bond());
  const double side = chain.is_operator ? amplitudes : std::sqrt(amplitudes);
  const double across = chain.is_operator ? 2 * std::sqrt(amplitudes) * amplitudes : amplitudes;
  return 3 * static_cast<double>(chain.factors) * bond * (across + 2 * side * bond);
}

std::unique_ptr<Fitter> tensor_fitter(Model& model, const Batch& training,
                                      std::uint64_t /*memory_limit*/) {
  if (model.settings.warm_start) {
    return warm_start(model, training);
  }
  return std::make_unique<RandomStart>(model);
}

}  // namespace

double largeness(const Model& model, std::size_t items) noexcept {
  const double small = model.settings.kind == ModelKind::mpo ? 300 : 5000;
  return model.settings.recipe == Recipe::paper
             ? 1
             : std::clamp(std::log10(static_cast<double>(items) / small), 0.0, 1.0);
}

const Family& tensor_family() {
  static constexpr Family kFamily{tensor_defaults,  tensor_shapes, tensor_memory,
                                  tensor_item_cost, tensor_fitter, tensor_classifier,
                                  tensor_adapt};
  return kFamily;
}

}  // namespace qixel
