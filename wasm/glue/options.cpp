#include "convert.hpp"

namespace qixel::glue {

Shots read_shots(const Arg& options, std::uint32_t default_count, std::string_view others) {
  options.allow_only({"shots seed", others});
  return {options["shots"].given() ? options["shots"].integer(1) : default_count,
          options["seed"].value_or(std::uint64_t{0})};
}

ReadOptions read_data_options(const Arg& options) {
  ReadOptions result;
  // `encoding` is the name of a kind, or a whole Encoding such as a model's.
  if (!options["encoding"].raw().isString()) {
    result.encoding = read_optional_encoding(options["encoding"]);
  }
  for_each_field(result, [&](const FieldInfo& field, auto& member) {
    if (!result.encoding || std::string_view(field.name) != "encoding") {
      const Arg value = options[camel_case(field.name).c_str()];
      value.into(member);
      check_field(value.name(), member, field.range);
    }
  });
  if (options["colour"].given()) {
    result.channels = options["colour"].boolean() ? 3 : 1;
  }
  options.blame([&] { check(result); });
  return result;
}

CompileOptions read_compile_options(const Arg& options, std::string_view others) {
  const auto result = options.options<CompileOptions>(others);
  options.blame([&] { check(result); });
  return result;
}

}  // namespace qixel::glue
