// A model as the members of an .npz file. docs/formats.md lists them.
#include <algorithm>
#include <numeric>
#include <set>

#include <qixel/device_file.hpp>
#include <qixel/formats.hpp>
#include <qixel/matching.hpp>
#include <qixel/model_file.hpp>

#include "formats/stored/shared_members.hpp"

namespace qixel {
namespace {

constexpr std::string_view kParameterPrefix = "parameter_";
constexpr std::string_view kCircuitsPrefix = "support_circuits_";
// Earlier files lack these.
constexpr std::array<std::string_view, 3> kOptionalScalars{"items_digest", "readout_decay",
                                                           "measured_wires"};

/// What a file without that member means.
int implied_measured_wires(const Settings& settings) noexcept {
  constexpr std::array kByRecipe{6, 1, 4};
  return settings.depth == 0 ? 0 : kByRecipe[static_cast<std::size_t>(settings.recipe)];
}

template <class T>
using StoredScalar = std::conditional_t<std::is_same_v<T, bool>, std::uint8_t, T>;

/// The set that the members `support_*` hold; no model has both.
template <class AnyModel>
auto& stored_items(AnyModel& model) {
  return model.settings.kind == ModelKind::svm ? model.support_vectors : model.mean_state;
}

/// Calls `visit(name, value)` for each scalar of a Model or a const one.
template <class AnyModel, class Visit>
void visit_scalars(AnyModel& model, Visit visit) {
  for_each_field(model.settings,
                 [&](const FieldInfo& field, auto& value) { visit(field.name, value); });
  visit("qubits", model.qubits);
  visit("steps", model.training.steps);
  visit("data_digest", model.training.labels_digest);
  visit("items_digest", model.training.items_digest);
  visit("epoch_loss_sum", model.training.loss_sum);
  visit("epoch_correct", model.training.correct);
}

/// The same for the optimiser's arrays.
template <class AnyModel, class Visit>
void visit_optimiser(AnyModel& model, Visit visit) {
  visit("adam_mean", model.training.mean);
  visit("adam_mean_square", model.training.mean_square);
  visit("set_aside", model.training.best_or_last);
}

void put_support(Members& members, const DataSet& support) {
  const std::size_t count = item_count(support);
  if (count == 0) {
    return;
  }
  if (const auto* pictures = std::get_if<Pictures>(&support.items)) {
    members["support_pixels"] =
        borrow_array(pictures->pixels, {count, pictures->pixels.size() / count});
  } else if (const auto* vectors = std::get_if<Vectors>(&support.items)) {
    members["support_states"] = borrow_array(vectors->amplitudes, {count, state_size(support)});
  } else {
    for (const auto& [name, array] : to_members(support)) {
      members[std::string(kCircuitsPrefix) + name] = array;
    }
  }
}

DataSet get_support(const Members& members, const Model& model) {
  if (Members circuits = members_under(members, kCircuitsPrefix); !circuits.empty()) {
    return circuit_set_from_members(std::move(circuits));
  }
  DataSet support;
  if (members.contains("support_pixels")) {
    support.items = Pictures{member_values<std::uint8_t>(members, "support_pixels")};
  } else if (members.contains("support_states")) {
    support.items = Vectors{model.qubits, member_values<double>(members, "support_states")};
  } else {
    return support;
  }
  support.encoding = state_encoding(model);
  support.preparation = model.preparation;
  return support;
}

/// Earlier files have none, but may show it in the items that they store.
std::optional<FigureStyle> get_figure_style(const Members& members, const Model& model) {
  if (members.contains("figure_style")) {
    const auto numbers = member_values<double>(members, "figure_style");
    return numbers.empty() ? std::nullopt : std::optional(figure_style_from(numbers));
  }
  std::vector<std::size_t> items(item_count(model.support_vectors));
  std::iota(items.begin(), items.end(), 0);
  return items.empty() ? figure_style_of_mean(model.mean_state)
                       : learn_figure_style(model.support_vectors, items);
}

void put_hardware(Members& members, const Hardware& hardware) {
  need_version_2(members);
  members["shots"] = scalar_array(hardware.shots);
  members["loading_cnots"] = scalar_array(hardware.cnots);
  members["chain"] = borrow_array(hardware.chain);
  members["baseline_weights"] = borrow_array(hardware.baseline.weights);
  members["baseline_bias"] = borrow_array(hardware.baseline.bias);
  members["baseline_accuracy"] = scalar_array(hardware.baseline_accuracy);
  if (hardware.device) {
    members["device"] = text_array(device_json(*hardware.device));
  }
}

Hardware get_hardware(const Members& members) {
  // Not `member_scalar`, since it is NaN if no item was held out.
  const Array& stored = member(members, "baseline_accuracy");
  if (stored.size() != 1) {
    fail("member 'baseline_accuracy' must be one number");
  }
  std::array<double, 1> accuracy{};
  read_numbers(stored, 0, accuracy);
  return {.shots = member_scalar<std::uint32_t>(members, "shots"),
          .cnots = member_scalar<int>(members, "loading_cnots"),
          .chain = member_values<Wire>(members, "chain"),
          .device = members.contains("device")
                        ? std::optional(read_device(member_text(members, "device")))
                        : std::nullopt,
          .baseline = {member_values<double>(members, "baseline_weights"),
                       member_values<double>(members, "baseline_bias")},
          .baseline_accuracy = accuracy[0]};
}

std::vector<Epoch> get_curve(const Members& members) {
  const Array& array = member(members, "curve");
  if (array.shape.size() != 2 || array.shape[1] != 4) {
    fail("member 'curve' must have four columns, not the shape " + shape_text(array.shape));
  }
  std::vector<Epoch> curve;
  for (std::size_t epoch = 0; epoch < array.shape[0]; ++epoch) {
    std::array<double, 4> row{};
    read_numbers(array, 4 * epoch, row);
    curve.push_back({row[0], row[1], row[2], row[3]});
  }
  return curve;
}

}  // namespace

Members to_members(const Model& model) {
  Members members = stored_members(FileKind::model);
  members["classes"] = texts_array(model.classes);
  visit_scalars(model, [&]<class T>(const char* name, T value) {
    if constexpr (std::is_enum_v<T>) {
      members[name] = text_array(name_of(value));
    } else {
      members[name] = scalar_array<StoredScalar<T>>(value);
    }
  });
  visit_optimiser(model,
                  [&](const char* name, auto& values) { members[name] = borrow_array(values); });
  if (model.encoding) {
    put_encoding(members, *model.encoding);
  }
  std::vector<std::string> names;
  for (const Parameter& parameter : model.parameters) {
    names.push_back(parameter.name);
    members[std::string(kParameterPrefix) + parameter.name] =
        borrow_array(parameter.values, parameter.shape);
  }
  members["parameters"] = texts_array(names);
  std::vector<double> curve;
  for (const Epoch& epoch : model.curve) {
    curve.insert(curve.end(),
                 {epoch.train_loss, epoch.train_accuracy, epoch.val_loss, epoch.val_accuracy});
  }
  members["curve"] = copy_array(curve, {model.curve.size(), 4});
  put_support(members, stored_items(model));
  put_preparation(members, model.preparation);
  const auto style = model.figure_style ? to_numbers(*model.figure_style) : std::vector<double>();
  members["figure_style"] = copy_array(style, {style.size()});
  put_features(members, model.length, model.features);
  if (std::min(model.settings.measured_wires, model.qubits) !=
      std::min(implied_measured_wires(model.settings), model.qubits)) {
    need_version_2(members);
  }
  if (model.hardware) {
    put_hardware(members, *model.hardware);
  }
  return members;
}

Members members_under(const Members& members, std::string_view prefix) {
  Members inner;
  for (const auto& [name, array] : members) {
    if (name.starts_with(prefix)) {
      inner[name.substr(prefix.size())] = array;
    }
  }
  return inner;
}

Model model_from_members(const Members& members) {
  check_stored(members, FileKind::model);
  Model model;
  model.classes = member_texts(members, "classes");
  visit_scalars(model, [&]<class T>(const char* name, T& value) {
    if (!members.contains(name) &&
        std::count(kOptionalScalars.begin(), kOptionalScalars.end(), name) > 0) {
      return;
    }
    if constexpr (std::is_enum_v<T>) {
      value = from_name<T>(member_text(members, name));
    } else {
      value = static_cast<T>(member_scalar<StoredScalar<T>>(members, name));
    }
  });
  if (!members.contains("measured_wires")) {
    model.settings.measured_wires = implied_measured_wires(model.settings);
  }
  visit_optimiser(model, [&](const char* name, std::vector<double>& values) {
    values = member_values<double>(members, name);
  });
  model.encoding = get_encoding(members);
  const std::vector<std::string> names = member_texts(members, "parameters");
  if (std::set(names.begin(), names.end()).size() != names.size()) {
    fail("member 'parameters' lists a name twice");
  }
  for (const std::string& name : names) {
    const std::string key = std::string(kParameterPrefix) + name;
    model.parameters.push_back(
        {name, member(members, key).shape, member_values<double>(members, key)});
  }
  model.curve = get_curve(members);
  model.preparation = get_preparation(members);
  get_features(members, model.length, model.features);
  if (members.contains("shots")) {
    model.hardware = get_hardware(members);
  }
  stored_items(model) = get_support(members, model);
  check(model);
  model.figure_style = get_figure_style(members, model);
  return model;
}

}  // namespace qixel
