#include "learn/model.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace qixel {
namespace {

bool all_finite(std::span<const double> values) {
  return std::all_of(values.begin(), values.end(), [](double x) { return std::isfinite(x); });
}

void check_input(const Model& model) {
  if (model.qubits < 1 || model.qubits > kMaxQubits) {
    fail("the model has " + std::to_string(model.qubits) + " qubits");
  }
  if (model.encoding) {
    check(*model.encoding);
    check_qubits(*model.encoding, model.qubits);
  }
  const std::set<std::string> distinct(model.classes.begin(), model.classes.end());
  if (distinct.size() < 2 || distinct.size() != model.classes.size()) {
    fail("a model needs at least two classes, each with a name of its own");
  }
}

void check_support(const Model& model) {
  const auto* pictures = std::get_if<Pictures>(&model.support.items);
  if (pictures != nullptr && pictures->pixels.empty()) {
    return;
  }
  check(model.support);
  if (needs_encoding(model, model.support)) {
    fail("the model's support vectors do not match its encoding");
  }
}

void check_parameters(const Model& model) {
  const std::vector<Parameter> expected = family_of(model.settings.kind).shapes(model);
  if (expected.size() != model.parameters.size()) {
    fail("the model has " + std::to_string(model.parameters.size()) +
         " parameter arrays, but its settings call for " + std::to_string(expected.size()));
  }
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const Parameter& found = model.parameters[i];
    if (found.name != expected[i].name || found.shape != expected[i].shape ||
        static_cast<double>(found.values.size()) != element_count(found.shape)) {
      fail("the model's parameter '" + expected[i].name + "' does not match its settings");
    }
    if (!all_finite(found.values)) {
      fail("the model's parameter '" + found.name + "' is not finite");
    }
  }
}

void check_training(const Model& model) {
  const TrainingState& state = model.training;
  for (const auto* values : {&state.mean, &state.mean_square, &state.set_aside}) {
    if ((!values->empty() && values->size() != parameter_count(model)) || !all_finite(*values)) {
      fail("the model's optimiser state does not match its parameters");
    }
  }
  if (std::any_of(state.mean_square.begin(), state.mean_square.end(),
                  [](double x) { return x < 0; })) {
    fail("the model's optimiser state has a negative mean square");
  }
}

std::string describe(const Encoding& encoding) {
  const std::string side = std::to_string(encoding.side);
  return side + "x" + side + (encoding.channels == 1 ? " grey" : " colour") + " pictures in " +
         std::string(name_of(encoding.order)) + " order" +
         (encoding.patches > 1 ? " and " + std::to_string(encoding.patches) + " patches" : "");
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
  check_support(model);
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

int patch_count(const Model& model) noexcept {
  return model.encoding ? model.encoding->patches : 1;
}

bool needs_encoding(const Model& model, const DataSet& data) {
  if (model.encoding && data.encoding && *model.encoding != *data.encoding) {
    if (std::holds_alternative<Pictures>(data.items) &&
        model.encoding->side == data.encoding->side &&
        model.encoding->channels == data.encoding->channels) {
      return true;
    }
    fail("the model was trained on " + describe(*model.encoding) + ", but the data holds " +
         describe(*data.encoding));
  }
  if (qubit_count(data) != model.qubits || patch_count(data) != patch_count(model)) {
    const auto size = [](int patches, int qubits) {
      return (patches > 1 ? std::to_string(patches) + " patches of " : "") +
             std::to_string(qubits) + " qubits";
    };
    fail("the model was trained on " + size(patch_count(model), model.qubits) +
         ", but the data has " + size(patch_count(data), qubit_count(data)));
  }
  return false;
}

}  // namespace qixel
