// Models as values, and as programs for other tools.
#include "models.hpp"

#include <qixel/device_header.hpp>
#include <qixel/model_file.hpp>
#include <qixel/workflows/training.hpp>

#include "bind.hpp"
#include "upload.hpp"

namespace qixel::glue {
namespace {

val export_model(const Arg& args) {
  const Model model = read_model(args["model"]);
  const Arg after = args["after"];
  if (after.given() && after.expect("a data set")["count"].integer() != 1) {
    after.refuse("a set of one item, as from subset");
  }
  if (after.given()) {
    return exported(program_of(model, read_data_set(after), 0), args["format"]);
  }
  const bool header = args["format"].text() == "header";
  return header ? to_js(model_header(model)) : exported(program_of(model), args["format"]);
}

const Bindings kModelBindings{
    {"model", "model", [](Model model) { return model; }},
    {"exportModel", export_model},
    {"curveCsv", "model", [](const Model& model) { return curve_csv(model); }},
    {"curveSvg", "model", [](const Model& model) { return curve_svg(model); }},
};

}  // namespace

Model read_model(const Arg& model) {
  return model_from_members(read_members(model.expect("a model")["members"]));
}

val Converter<Model>::to_js(const Model& model) {
  const val members = val::object();
  for (const auto& [name, array] : to_members(model)) {
    set(members, name.c_str(), copy_out(write_npy(array)));
  }
  val result = glue::to_js(summary_of(model));
  set(result, "members", members);
  set(result, "encoding", glue::to_js(model.encoding));
  return result;
}

}  // namespace qixel::glue
