#include "learn/model.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "learn/vqc/hardware_plan.hpp"

namespace qixel {
namespace {

bool all_finite(std::span<const double> values) {
  return std::all_of(values.begin(), values.end(), [](double x) { return std::isfinite(x); });
}

void check_input(const Model& model) {
  if (model.qubits < 1 || model.qubits > kMaxQubits) {
    fail("the model has {} qubits", model.qubits);
  }
  if (model.encoding) {
    check(*model.encoding);
    if (model.preparation.axes.empty()) {
      check_qubits(*model.encoding, model.qubits);
    }
  }
  const std::size_t size = static_cast<std::size_t>(patch_count(model)) << model.qubits;
  check(model.preparation, size, patch_count(model));
  if ((model.length > size && model.preparation.axes.empty()) ||
      (!model.features.empty() && model.features.size() != model.length)) {
    fail("the model's features do not fit its qubits");
  }
  const std::set<std::string> distinct(model.classes.begin(), model.classes.end());
  if (distinct.size() < 2 || distinct.size() != model.classes.size()) {
    fail("a model needs at least two classes, each with a name of its own");
  }
}

void check_stored_items(const Model& model, const DataSet& items) {
  const auto* pictures = std::get_if<Pictures>(&items.items);
  if (pictures != nullptr && pictures->pixels.empty()) {
    return;
  }
  check(items);
  if (items.encoding != state_encoding(model) || qubit_count(items) != model.qubits) {
    fail("the model's states do not match its encoding");
  }
}

void check_parameters(const Model& model) {
  const std::vector<Parameter> expected = family_of(model.settings.kind).shapes(model);
  if (expected.size() != model.parameters.size()) {
    fail("the model has {} parameter arrays, but its settings call for {}", model.parameters.size(),
         expected.size());
  }
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const Parameter& found = model.parameters[i];
    if (found.name != expected[i].name || found.shape != expected[i].shape ||
        static_cast<double>(found.values.size()) != element_count(found.shape)) {
      fail("the model's parameter '{}' does not match its settings", expected[i].name);
    }
    if (!all_finite(found.values)) {
      fail("the model's parameter '{}' is not finite", found.name);
    }
  }
}

void check_training(const Model& model) {
  const TrainingState& state = model.training;
  for (const auto* values : {&state.mean, &state.mean_square, &state.best_or_last}) {
    if ((!values->empty() && values->size() != parameter_count(model)) || !all_finite(*values)) {
      fail("the model's optimiser state does not match its parameters");
    }
  }
  if (std::any_of(state.mean_square.begin(), state.mean_square.end(),
                  [](double x) { return x < 0; })) {
    fail("the model's optimiser state has a negative mean square");
  }
}

}  // namespace

const Family& family_of(ModelKind kind) {
  switch (kind) {
    case ModelKind::svm:
      return svm_family();
    case ModelKind::mps:
    case ModelKind::mpo:
      return tensor_family();
    default:
      return vqc_family(kind);
  }
}

double element_count(std::span<const std::size_t> shape) noexcept {
  double count = 1;
  for (const std::size_t extent : shape) {
    count *= static_cast<double>(extent);
  }
  return count;
}

void check(const Model& model) {
  check(model.settings);
  check_input(model);
  check_stored_items(model, model.support_vectors);
  check_stored_items(model, model.mean_state);
  if (model.hardware) {
    check_hardware(model);
  }
  check_parameters(model);
  check_training(model);
}

std::size_t parameter_count(const Model& model) noexcept {
  std::size_t count = 0;
  for (const Parameter& parameter : model.parameters) {
    count += parameter.values.size();
  }
  return count;
}

std::optional<Encoding> state_encoding(const Model& model) noexcept {
  return model.preparation.axes.empty() ? model.encoding : std::nullopt;
}

int patch_count(const Model& model) noexcept {
  return state_encoding(model).value_or(Encoding{}).patches;
}

std::size_t most_items_per_step(const Model& model) {
  constexpr double kCostPerStep = 2.5e10;
  const double items = kCostPerStep / family_of(model.settings.kind).item_cost(model);
  return static_cast<std::size_t>(std::clamp(items, 2.0, 1e6));
}

int epochs_since_best(const std::vector<Epoch>& curve) noexcept {
  const auto best = std::max_element(curve.begin(), curve.end(), [](const auto& a, const auto& b) {
    return std::pair(a.val_accuracy, -a.val_loss) < std::pair(b.val_accuracy, -b.val_loss);
  });
  return static_cast<int>(curve.end() - best) - 1;
}

bool is_finished(const Model& model) noexcept {
  const Settings& settings = model.settings;
  return static_cast<int>(model.curve.size()) >= std::max(settings.epochs, 1) ||
         (settings.patience > 0 && epochs_since_best(model.curve) >= settings.patience);
}

}  // namespace qixel
