// The core's values as Python's: arrays, paths and the structs that have field tables.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "tables.hpp"

namespace nb = nanobind;

namespace qixel::python {

/// A path as the operating system spells it, which need not be UTF-8. Empty for none.
struct Path {
  std::string text;
};

/// Borrows a C-contiguous NumPy array in the machine's byte order. Nothing for any other object.
std::optional<Array> borrow_numpy(nb::handle object) noexcept;
/// An array whose values are still to be written, and its bytes.
std::pair<nb::object, std::span<std::uint8_t>> empty_numpy(Dtype dtype, const Shape& shape);
/// A copy; or with an `owner`, a read-only view that keeps it alive.
nb::object to_numpy(const Array& array, nb::handle owner = {});

/// Of shape (height, width), or (height, width, channels). It borrows the pixels.
Array image_array(const ImageView& image);
/// The reverse. Throws unless the array is such a picture.
ImageView image_view(const Array& array);

/// A function or class of one of the package's modules, such as "qixel._fields".
nb::object package_member(const char* module, const char* name);
/// Gives each note as a warning.
void warn(const Notes& notes);

template <class T>
nb::object to_python(const T& value) {
  if constexpr (kIsOptional<T>) {
    return value ? to_python(*value) : nb::none();
  } else if constexpr (HasFields<T>) {
    nb::object result = package_member("qixel._fields", Fields<T>::name)();
    for_each_field(value, [&](const FieldInfo& field, const auto& member) {
      nb::setattr(result, field.name, to_python(member));
    });
    return result;
  } else if constexpr (std::is_same_v<T, Image>) {
    return to_numpy(image_array(value.view()));
  } else if constexpr (kIsArray<T>) {
    return to_numpy(borrow_array(value));
  } else if constexpr (kIsVector<T>) {
    nb::list items;
    for (const auto& item : value) {
      items.append(to_python(item));
    }
    return std::move(items);
  } else if constexpr (std::is_enum_v<T>) {
    return nb::cast(std::string(name_of(value)));
  } else {
    return nb::cast(value);
  }
}

/// A caster may not throw, so this leaves the error for Python to find.
template <class Convert>
nb::handle cast_or_set_error(const Convert& convert) noexcept {
  try {
    return convert().release();
  } catch (nb::python_error& error) {
    error.restore();
  } catch (const std::exception& error) {
    PyErr_SetString(PyExc_ValueError, error.what());
  }
  return {};
}

}  // namespace qixel::python

namespace nanobind::detail {

template <>
struct type_caster<qixel::python::Path> {
  NB_TYPE_CASTER(qixel::python::Path, const_name("str | os.PathLike[str]"))

  bool from_python(handle source, std::uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    PyObject* encoded = nullptr;
    if (PyUnicode_FSConverter(source.ptr(), &encoded) == 0) {
      PyErr_Clear();
      return false;
    }
    value.text = steal<bytes>(encoded).c_str();
    return true;
  }
};

/// A property that borrows from its object is a view of it. Any other result is a copy.
template <>
struct type_caster<qixel::Array> {
  NB_TYPE_CASTER(qixel::Array, const_name("numpy.typing.NDArray[typing.Any]"))

  bool from_python(handle source, std::uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    const auto array = qixel::python::borrow_numpy(source);
    value = array.value_or(qixel::Array{});
    return array.has_value();
  }

  static handle from_cpp(const Value& array, rv_policy policy, cleanup_list* cleanup) noexcept {
    const bool is_view = policy == rv_policy::reference_internal_v && !array.storage;
    return qixel::python::cast_or_set_error(
        [&] { return qixel::python::to_numpy(array, is_view ? cleanup->self() : nullptr); });
  }
};

template <qixel::HasFields T>
struct type_caster<T> {
  template <std::size_t... kIndices>
  static constexpr auto table_name(std::index_sequence<kIndices...> /*indices*/) {
    return const_name("qixel._fields.") +
           descr<sizeof...(kIndices)>(qixel::Fields<T>::name[kIndices]...);
  }

  NB_TYPE_CASTER(
      T, table_name(std::make_index_sequence<std::string_view(qixel::Fields<T>::name).size()>()))

  static handle from_cpp(const T& result, rv_policy /*policy*/, cleanup_list* /*list*/) noexcept {
    return qixel::python::cast_or_set_error([&] { return qixel::python::to_python(result); });
  }
};

}  // namespace nanobind::detail
