// What the functions of the C API share.
#pragma once

#include <qixel/qixel.h>
#include <qixel/encoding.hpp>
#include <qixel/image.hpp>

#include "base/text.hpp"

namespace qixel::c_api {

/// Keeps the message of the exception being handled for `qixel_last_error`.
qixel_status status_of_exception() noexcept;

template <class Action>
qixel_status guarded(Action action) noexcept {
  try {
    action();
    return QIXEL_OK;
  } catch (...) {
    return status_of_exception();
  }
}

/// Throws an Error that names the argument if it is null.
template <class T>
T* required(T* pointer, const char* name) {
  if (pointer == nullptr) {
    fail("{} is null", name);
  }
  return pointer;
}

class BufferTooSmall : public Error {
 public:
  using Error::Error;
};

/// The first `size` elements of a caller's buffer.
template <class T>
std::span<T> room_for(std::size_t size, T* buffer, std::size_t capacity, const char* name) {
  if (capacity < size) {
    throw BufferTooSmall(formatted("{} needs room for {}, not {}", name, size, capacity));
  }
  return {size == 0 ? buffer : required(buffer, name), size};
}

/// Checks the image, and crops and resizes it for the encoding.
std::vector<std::uint8_t> prepared_pixels(const qixel_image* image, const Encoding& encoding);
ImageView image_view(const qixel_image* image);

}  // namespace qixel::c_api
