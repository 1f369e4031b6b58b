#include "c_api/boundary.hpp"

#include <cstdio>

#include <qixel/formats.hpp>

namespace qixel::c_api {
namespace {

// Of fixed size, so that running out of memory can be reported too.
thread_local std::array<char, 1024> last_error{};

qixel_status keep(qixel_status status, const char* message) noexcept {
  std::snprintf(last_error.data(), last_error.size(), "%s", message);
  return status;
}

}  // namespace

qixel_status status_of_exception() noexcept {
  try {
    throw;
  } catch (const BufferTooSmall& error) {
    return keep(QIXEL_BUFFER_TOO_SMALL, error.what());
  } catch (const Error& error) {
    return keep(QIXEL_BAD_INPUT, error.what());
  } catch (const std::bad_alloc&) {
    return keep(QIXEL_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return keep(QIXEL_INTERNAL_ERROR, error.what());
  } catch (...) {
    return keep(QIXEL_INTERNAL_ERROR, "unknown failure");
  }
}

ImageView image_view(const qixel_image* image) {
  required(required(image, "image")->pixels, "image->pixels");
  if (image->width < 1 || image->height < 1 || image->channels < 1 || image->channels > 4) {
    fail("an image needs a positive width and height, and 1 to 4 channels");
  }
  check_image_size(image->width, image->height);
  const std::size_t size = std::size_t{1} * image->width * image->height * image->channels;
  return {image->width, image->height, image->channels, {image->pixels, size}};
}

Bytes prepared_pixels(const qixel_image* image, const Encoding& encoding) {
  return prepare(image_view(image), encoding.side, encoding.channels).pixels;
}

}  // namespace qixel::c_api

const char* qixel_last_error() {
  return qixel::c_api::last_error.data();
}

const char* qixel_version() {
  return qixel::version();
}
