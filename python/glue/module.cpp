// qixel._core. The package's own modules wrap it, and have the documentation.
#include "base/text.hpp"
#include "source.hpp"

namespace qixel::python {
namespace {

void translate_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const nb::object message =
        package_member("qixel._messages", "reword")(valid_utf8(error.what()));
    PyErr_SetObject(PyExc_ValueError, message.ptr());
  }
}

}  // namespace
}  // namespace qixel::python

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param)
  using namespace qixel::python;
  nb::register_exception_translator(translate_error);
  nb::set_leak_warnings(false);  // Other libraries' caches keep objects beyond the end.
  module.attr("version") = qixel::version();
  bind_data_set(module);
  bind_source(module);
  bind_compiling(module);
  bind_states(module);
  bind_model(module);
  bind_exporting(module);
}
