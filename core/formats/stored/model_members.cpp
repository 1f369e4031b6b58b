// A model as the members of an .npz file. docs/formats.md lists them.
#include <set>

#include <qixel/formats.hpp>
#include <qixel/model_file.hpp>

namespace qixel {
namespace {

constexpr std::string_view kParameterPrefix = "parameter_";
constexpr std::string_view kCircuitsPrefix = "support_circuits_";

/// Calls `visit(name, field)` for each plain number of a Model or a const one.
template <class AnyModel, class Visit>
void visit_numbers(AnyModel& model, Visit visit) {
  visit("qubits", model.qubits);
  visit("depth", model.settings.depth);
  visit("epochs", model.settings.epochs);
  visit("batch", model.settings.batch);
  visit("rate", model.settings.rate);
  visit("patience", model.settings.patience);
  visit("copies", model.settings.copies);
  visit("bond", model.settings.bond);
  visit("penalty", model.settings.penalty);
  visit("validation", model.settings.validation);
  visit("folds", model.settings.folds);
  visit("fold", model.settings.fold);
  visit("seed", model.settings.seed);
  visit("steps", model.training.steps);
  visit("data_digest", model.training.data_digest);
  visit("epoch_loss_sum", model.training.loss_sum);
  visit("epoch_correct", model.training.correct);
}

/// The same for the optimiser's arrays.
template <class AnyModel, class Visit>
void visit_lists(AnyModel& model, Visit visit) {
  visit("adam_mean", model.training.mean);
  visit("adam_mean_square", model.training.mean_square);
  visit("set_aside", model.training.set_aside);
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
  DataSet support;
  Members circuits;
  for (const auto& [name, array] : members) {
    if (name.starts_with(kCircuitsPrefix)) {
      circuits[name.substr(kCircuitsPrefix.size())] = array;
    }
  }
  if (!circuits.empty()) {
    return circuit_set_from_members(std::move(circuits));
  }
  if (members.contains("support_pixels")) {
    support.items = Pictures{member_values<std::uint8_t>(members, "support_pixels")};
    support.encoding = model.encoding;
  } else if (members.contains("support_states")) {
    support.items = Vectors{model.qubits, member_values<double>(members, "support_states")};
    support.encoding = model.encoding;
  }
  return support;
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
  members["model"] = text_array(name_of(model.settings.kind));
  members["recipe"] = text_array(name_of(model.settings.recipe));
  members["warm_start"] = scalar_array<std::uint8_t>(model.settings.warm_start ? 1 : 0);
  members["classes"] = texts_array(model.classes);
  visit_numbers(model, [&](const char* name, auto value) { members[name] = scalar_array(value); });
  visit_lists(model, [&](const char* name, auto& values) { members[name] = borrow_array(values); });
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
  put_support(members, model.support);
  return members;
}

Model model_from_members(const Members& members) {
  check_stored(members, FileKind::model);
  Model model;
  model.settings.kind = from_name<ModelKind>(member_text(members, "model"));
  model.settings.recipe = from_name<Recipe>(member_text(members, "recipe"));
  model.settings.warm_start = member_scalar<std::uint8_t>(members, "warm_start") != 0;
  model.classes = member_texts(members, "classes");
  visit_numbers(model, [&](const char* name, auto& value) {
    value = member_scalar<std::decay_t<decltype(value)>>(members, name);
  });
  visit_lists(model, [&](const char* name, std::vector<double>& values) {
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
  model.support = get_support(members, model);
  check(model);
  return model;
}

}  // namespace qixel
