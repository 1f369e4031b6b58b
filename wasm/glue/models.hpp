// Models from and to the plain values of src/values.ts.
#pragma once

#include <qixel/learn.hpp>

#include "convert.hpp"

namespace qixel::glue {

Model read_model(const Arg& model);
val model_to_js(const Model& model);
val curve_to_js(const Model& model);
val evaluation_to_js(const Evaluation& evaluation);

}  // namespace qixel::glue
