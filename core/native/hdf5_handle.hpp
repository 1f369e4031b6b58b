#pragma once

#include <hdf5.h>

#include "native/containers.hpp"

namespace qixel::files {

/// Owns an HDF5 identifier of any type.
class Handle {
 public:
  /// Takes the result of an HDF5 call. If that failed, the message is `problem` and then `path`.
  Handle(hid_t id, const char* problem, const std::string& path = "") : id_(id) {
    if (id < 0) {
      fail(problem + path);
    }
  }
  Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, H5I_INVALID_HID)) {}
  ~Handle() {
    if (id_ >= 0) {
      H5Idec_ref(id_);
    }
  }

  operator hid_t() const noexcept { return id_; }

 private:
  hid_t id_;
};

/// Stops the library from printing its errors, and from cleaning up at exit, where it crashes on a
/// file that it could not write.
inline void quieten_hdf5() {
  H5dont_atexit();
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
}

/// Shrinks the library's cache of file structure. Each list entry is visited once, and the cache
/// takes many times its nominal size.
inline Handle small_cache_access() {
  Handle access(H5Pcreate(H5P_FILE_ACCESS), "HDF5 did not start");
  H5AC_cache_config_t cache{};
  cache.version = H5AC__CURR_CACHE_CONFIG_VERSION;
  H5Pget_mdc_config(access, &cache);
  cache.max_size = 4 << 20;
  H5Pset_mdc_config(access, &cache);
  return access;
}

/// For reading or writing one string. By default the library clears megabytes to convert it in.
inline Handle text_transfer() {
  Handle transfer(H5Pcreate(H5P_DATASET_XFER), "HDF5 did not start");
  H5Pset_buffer(transfer, 256, nullptr, nullptr);
  return transfer;
}

}  // namespace qixel::files
