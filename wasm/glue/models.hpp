// Models from and to the plain values of src/values.ts.
#pragma once

#include <qixel/learn.hpp>

#include "convert.hpp"

namespace qixel::glue {

Model read_model(const Arg& model);

template <>
struct Converter<Model> {
  static constexpr auto type = "Model";
  static constexpr auto from_js = read_model;
  static val to_js(const Model& model);
};

}  // namespace qixel::glue
