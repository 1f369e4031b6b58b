#include <filesystem>

#include <qixel/files.hpp>
#include <qixel/native/device_files.hpp>

#include "base/text.hpp"

namespace qixel {

Device open_device(const std::string& name_or_path) {
  if (std::optional<Device> known = built_in_device(name_or_path)) {
    return *std::move(known);
  }
  if (std::error_code ignored; !std::filesystem::exists(name_or_path, ignored)) {
    fail("{} is neither a file nor a built-in device (superconducting, trapped-ion)", name_or_path);
  }
  const Bytes bytes = read_file(name_or_path);
  return about_file(name_or_path,
                    [&] { return read_device(std::string(bytes.begin(), bytes.end())); });
}

}  // namespace qixel
