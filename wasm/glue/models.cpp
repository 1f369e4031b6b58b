// Models as values, and as programs for other tools.
#include "models.hpp"

#include <qixel/device_header.hpp>
#include <qixel/model_file.hpp>

#include "bind.hpp"
#include "upload.hpp"

namespace qixel::glue {
namespace {

val members_to_js(const Members& members) {
  val result = val::object();
  for (const auto& [name, array] : members) {
    set(result, name.c_str(), copy_out(write_npy(array)));
  }
  return result;
}

val settings_to_js(const Settings& settings) {
  return object({{"model", to_js(name_of(settings.kind))},
                 {"recipe", to_js(name_of(settings.recipe))},
                 {"depth", to_js(settings.depth)},
                 {"epochs", to_js(settings.epochs)},
                 {"batch", to_js(settings.batch)},
                 {"rate", to_js(settings.rate)},
                 {"patience", to_js(settings.patience)},
                 {"copies", to_js(settings.copies)},
                 {"bond", to_js(settings.bond)},
                 {"warmStart", val(settings.warm_start)},
                 {"penalty", to_js(settings.penalty)},
                 {"validation", to_js(settings.validation)},
                 {"folds", to_js(settings.folds)},
                 {"fold", to_js(settings.fold)},
                 {"seed", to_js(static_cast<double>(settings.seed))}});
}

val export_model(const Arg& args) {
  const Model model = read_model(args["model"]);
  const Arg after = args["after"];
  if (after.given() && after["count"].integer() != 1) {
    after.refuse("a set of one item, as from subset");
  }
  if (after.given()) {
    return exported(program_of(model, read_data_set(after), 0), args["format"]);
  }
  const bool header = args["format"].text() == "header";
  return header ? to_js(model_header(model)) : exported(program_of(model), args["format"]);
}

const Bindings kBindings{
    {"model", [](const Arg& args) { return model_to_js(read_model(args["model"])); }},
    {"exportModel", export_model},
    {"curveCsv", [](const Arg& args) { return to_js(curve_csv(read_model(args["model"]))); }},
};

}  // namespace

Model read_model(const Arg& model) {
  return model_from_members(read_members(model.expect("a model")["members"]));
}

val curve_to_js(const Model& model) {
  return list_of(model.curve, [](const Epoch& epoch) {
    return object({{"trainLoss", to_js(epoch.train_loss)},
                   {"trainAccuracy", to_js(epoch.train_accuracy)},
                   {"valLoss", to_js(epoch.val_loss)},
                   {"valAccuracy", to_js(epoch.val_accuracy)}});
  });
}

val model_to_js(const Model& model) {
  return object({{"members", members_to_js(to_members(model))},
                 {"settings", settings_to_js(model.settings)},
                 {"encoding", to_js(model.encoding)},
                 {"qubits", to_js(model.qubits)},
                 {"classes", to_js(model.classes)},
                 {"parameterCount", to_js(parameter_count(model))},
                 {"curve", curve_to_js(model)}});
}

val evaluation_to_js(const Evaluation& evaluation) {
  return object({{"count", to_js(evaluation.count)},
                 {"accuracy", to_js(evaluation.accuracy)},
                 {"loss", to_js(evaluation.loss)},
                 {"confusion", copy_out(evaluation.confusion)},
                 {"classAccuracy", copy_out(evaluation.class_accuracy)}});
}

}  // namespace qixel::glue
