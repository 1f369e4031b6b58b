#include "convert.hpp"

#include <nanobind/ndarray.h>

#include "base/text.hpp"

namespace qixel::python {
namespace {

constexpr std::size_t kBytesPerCharacter = 4;

std::string dtype_text(Dtype dtype) {
  return formatted("{}{}", dtype.kind, dtype.size / (dtype.kind == 'U' ? kBytesPerCharacter : 1));
}

/// They last as long as the array, since NumPy does not resize one that others refer to.
std::span<std::uint8_t> bytes_in(nb::handle array, Shape* shape = nullptr) {
  Py_buffer buffer;
  if (PyObject_GetBuffer(array.ptr(), &buffer, PyBUF_C_CONTIGUOUS) != 0) {
    throw nb::python_error();
  }
  if (shape != nullptr) {
    shape->assign(buffer.shape, buffer.shape + buffer.ndim);
  }
  const std::span bytes(static_cast<std::uint8_t*>(buffer.buf), buffer.len);
  PyBuffer_Release(&buffer);
  return bytes;
}

}  // namespace

nb::object package_member(const char* module, const char* name) {
  return nb::module_::import_(module).attr(name);
}

void warn(const Notes& notes) {
  for (const std::string& note : notes) {
    package_member("qixel._messages", "warn")(valid_utf8(note));
  }
}

std::optional<Array> borrow_numpy(nb::handle object) noexcept try {
  if (!PyObject_CheckBuffer(object.ptr())) {
    return std::nullopt;
  }
  const nb::object dtype = object.attr("dtype");
  Array array{{nb::cast<char>(dtype.attr("kind")), nb::cast<std::size_t>(dtype.attr("itemsize"))},
              {},
              {},
              {}};
  array.bytes = bytes_in(object, &array.shape);
  return nb::cast<bool>(dtype.attr("isnative"))
             ? std::optional(borrow_array(array.dtype, array.shape, array.bytes))
             : std::nullopt;
} catch (const std::exception&) {
  return std::nullopt;
}

std::pair<nb::object, std::span<std::uint8_t>> empty_numpy(Dtype dtype, const Shape& shape) {
  nb::object array = package_member("numpy", "empty")(shape, dtype_text(dtype));
  return {array, bytes_in(array)};
}

nb::object to_numpy(const Array& array, nb::handle owner) {
  if (!owner.is_valid() || array.bytes.empty()) {
    const auto [copy, bytes] = empty_numpy(array.dtype, array.shape);
    std::copy(array.bytes.begin(), array.bytes.end(), bytes.begin());
    return copy;
  }
  using ReadOnlyBytes = nb::ndarray<nb::numpy, const std::uint8_t>;
  const nb::object bytes = nb::cast(ReadOnlyBytes(array.bytes.data(), {array.bytes.size()}, owner));
  return package_member("numpy", "ndarray")(array.shape, dtype_text(array.dtype), bytes);
}

Array image_array(const ImageView& image) {
  Shape shape{static_cast<std::size_t>(image.height), static_cast<std::size_t>(image.width)};
  if (image.channels > 1) {
    shape.push_back(image.channels);
  }
  return borrow_array(image.pixels, shape);
}

ImageView image_view(const Array& array) {
  const Shape& shape = array.shape;
  const std::size_t channels = shape.size() == 2 ? 1 : (shape.size() == 3 ? shape[2] : 0);
  if (array.dtype != kDtypeOf<std::uint8_t> || channels < 1 || channels > 4) {
    fail("items of different shapes must be uint8 pictures, with any channels last, not {} of {}",
         shape_text(shape), dtype_text(array.dtype));
  }
  check_image_size(shape[1], shape[0]);
  return {static_cast<int>(shape[1]), static_cast<int>(shape[0]), static_cast<int>(channels),
          array.bytes};
}

}  // namespace qixel::python
