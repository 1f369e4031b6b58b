#include "keywords.hpp"

#include <qixel/native/device_files.hpp>

#include "base/text.hpp"

namespace qixel::python {
namespace {

[[noreturn]] void refuse_type(const char* name, const char* expected, nb::handle value) {
  PyErr_Clear();
  throw nb::type_error(
      formatted("{} must be {}, not {}", name, expected, nb::inst_name(value).c_str()).c_str());
}

bool is_flag(nb::handle value) {
  return PyBool_Check(value.ptr()) ||
         (!PyLong_Check(value.ptr()) && nb::isinstance(value, package_member("numpy", "bool_")));
}

}  // namespace

bool to_flag(const char* name, nb::handle value) {
  if (!is_flag(value)) {
    refuse_type(name, "True or False", value);
  }
  return PyObject_IsTrue(value.ptr()) == 1;
}

double to_number(const char* name, nb::handle value) {
  double number = 0;
  if (is_flag(value) || !nb::try_cast(value, number)) {
    refuse_type(name, "a number", value);
  }
  return number;
}

nb::int_ to_integer(const char* name, nb::handle value) {
  PyObject* integer = is_flag(value) ? nullptr : PyNumber_Index(value.ptr());
  if (integer == nullptr) {
    refuse_type(name, "an integer", value);
  }
  return nb::steal<nb::int_>(integer);
}

std::string to_text(const char* name, nb::handle value) {
  // A class or a column may be named by a number.
  const bool is_text = nb::isinstance<nb::str>(value) || PyIndex_Check(value.ptr()) != 0;
  std::string text;
  if (!is_text || !nb::try_cast(nb::str(value), text)) {
    refuse_type(name, "a string", value);
  }
  return text;
}

nb::list to_list(const char* name, nb::handle value) {
  if (nb::isinstance<nb::str>(value)) {
    const bool is_axes = std::string_view(name) == "axes";
    return nb::list(is_axes ? value.attr("split")(",") : nb::make_tuple(value));
  }
  if (!nb::isinstance<nb::iterable>(value)) {
    refuse_type(name, "a list", value);
  }
  return nb::list(value);
}

Device to_device(nb::handle value) {
  if (Path path; nb::try_cast(value, path)) {
    return open_device(path.text);
  }
  return read_device(nb::cast<std::string>(package_member("qixel._devices", "calibration")(value)));
}

void refuse_keyword(const std::string& keyword, const std::vector<std::string>& known) {
  const nb::object message = package_member("qixel._messages", "unknown_option")(keyword, known);
  throw nb::type_error(nb::cast<std::string>(message).c_str());
}

}  // namespace qixel::python
