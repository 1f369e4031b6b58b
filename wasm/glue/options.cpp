#include "convert.hpp"

namespace qixel::glue {

Shots read_shots(const Arg& options, std::uint32_t default_count, std::string_view others) {
  options.allow_only({"shots seed", others});
  return {options["shots"].given() ? options["shots"].integer(1) : default_count,
          options["seed"].value_or(std::uint64_t{0})};
}

ReadOptions read_data_options(const Arg& options) {
  ReadOptions result;
  options["classes"].into(result.classes);
  if (options["limit"].given()) {
    result.limit = options["limit"].integer(1);
  }
  if (options["colour"].given()) {
    result.channels = options["colour"].boolean() ? 3 : 1;
  }
  options["size"].into(result.side);
  options["size"].blame([&] { check(Encoding{.side = result.side.value_or(Encoding{}.side)}); });
  options["patches"].into(result.patches);
  options["patches"].blame([&] { check(Encoding{.patches = result.patches.value_or(1)}); });
  options["order"].into(result.order);
  options["depth"].into(result.depth);
  options["testSplit"].into(result.test_split);
  result.encoding = read_optional_encoding(options["encoding"]);
  return result;
}

CompileOptions read_compile_options(const Arg& options, std::string_view others) {
  const auto result = options.options<CompileOptions>(others);
  options.blame([&] { check(result); });
  return result;
}

}  // namespace qixel::glue
