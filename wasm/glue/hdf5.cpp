// The core's HDF5 source and sink, on the callbacks of src/files/hdf5.ts.
#include <qixel/statistics.hpp>

#include "bind.hpp"
#include "convert.hpp"

namespace qixel::glue {
namespace {

// The callbacks return their failures, so that no foreign exception unwinds C++.
Arg ask(const Arg& callback, const std::string& path, const val& details = val::undefined()) {
  const val answer = callback.raw()(path, details);
  if (answer.instanceof (val::global("Error"))) {
    fail(answer["message"].as<std::string>());
  }
  return {answer, path};
}

struct ToValue {
  val operator()(std::monostate /*group*/) const { return val::undefined(); }
  val operator()(std::int64_t whole) const { return val::global("BigInt")(std::to_string(whole)); }
  val operator()(double number) const { return to_js(number); }
  val operator()(const std::string& text) const { return to_js(text); }
  val operator()(std::span<const double> numbers) const { return copy_out(numbers); }
};

val to_hdf5(const Arg& args) {
  const DataSet data = read_data_set(args["data"]);
  const Arg options = args["options"];
  options.allow_only({"depth originals"});
  std::optional<int> depth;
  options["depth"].into(depth);
  std::optional<DataSet> originals;
  if (options["originals"].given()) {
    originals = read_data_set(options["originals"]);
    options["originals"].blame([&] { check_originals(data, *originals); });
  }
  const auto sink = [&](const Hdf5Object& entry) {
    const val attributes = val::object();
    for (const auto& [name, value] : entry.attributes) {
      set(attributes, name.c_str(), std::visit(ToValue{}, value));
    }
    ask(args["create"], entry.path,
        object({{"value", std::visit(ToValue{}, entry.value)}, {"attributes", attributes}}));
  };
  write_pennylane(sink, data, depth, originals ? &*originals : nullptr);
  return val::undefined();
}

const Bindings kBindings{{"toHdf5", to_hdf5}};

}  // namespace

Hdf5Source read_hdf5(const Arg& file) {
  return {file["attributes"].texts(),
          [&file](const std::string& path) { return ask(file["length"], path).integer(); },
          [&file](const std::string& path) { return ask(file["isGroup"], path).boolean(); },
          [&file](const std::string& path) { return ask(file["numbers"], path).array<double>(); },
          [&file](const std::string& path) {
            std::optional<std::string> text;
            ask(file["text"], path).into(text);
            return text;
          }};
}

}  // namespace qixel::glue
