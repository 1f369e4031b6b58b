#include "base/text.hpp"
#include "native/hdf5_handle.hpp"

namespace qixel::files {
namespace {

constexpr const char* kUnreadable = "the HDF5 file lacks a readable ";
constexpr hssize_t kMaxValues = hssize_t{1} << 23;  // The widest picture's state.
constexpr std::size_t kMaxAttributes = 1000;

Handle open_object(hid_t file, const std::string& path) {
  return {H5Oopen(file, path.c_str(), H5P_DEFAULT), kUnreadable, path};
}

Handle open_data(hid_t file, const std::string& path) {
  return {H5Dopen2(file, path.c_str(), H5P_DEFAULT), kUnreadable, path};
}

void require_read(bool succeeded, const std::string& path) {
  if (!succeeded) {
    fail(kUnreadable + path);
  }
}

std::size_t value_count(hid_t data, const std::string& path) {
  const hssize_t count =
      H5Sget_simple_extent_npoints(Handle(H5Dget_space(data), kUnreadable, path));
  if (count < 0 || count > kMaxValues) {
    fail("{} is over the limit of {} values", path, kMaxValues);
  }
  return count;
}

std::size_t member_count(hid_t file, const std::string& path) {
  H5G_info_t group{};
  require_read(H5Gget_info(open_object(file, path), &group) >= 0, path);
  return group.nlinks;
}

std::vector<double> read_values(hid_t file, const std::string& path) {
  const Handle data = open_data(file, path);
  std::vector<double> values(value_count(data, path));
  require_read(H5Dread(data, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()) >= 0,
               path);
  return values;
}

std::optional<std::string> read_text(hid_t file, const std::string& path) {
  const Handle data = open_data(file, path);
  const Handle type(H5Dget_type(data), kUnreadable, path);
  if (H5Tget_class(type) != H5T_STRING) {
    return std::nullopt;
  }
  // PennyLane writes strings of variable length.
  char* characters = nullptr;
  require_read(value_count(data, path) == 1 && H5Tis_variable_str(type) > 0 &&
                   H5Dread(data, type, H5S_ALL, H5S_ALL, text_transfer(), &characters) >= 0,
               path);
  const std::unique_ptr<char, herr_t (*)(void*)> owner(characters, H5free_memory);
  return characters != nullptr ? characters : "";
}

std::vector<std::string> root_names(hid_t file) {
  std::vector<std::string> names(std::min(member_count(file, "/"), kMaxAttributes));
  for (std::size_t i = 0; i < names.size(); ++i) {
    std::array<char, 256> name{};
    H5Lget_name_by_idx(file, "/", H5_INDEX_NAME, H5_ITER_INC, i, name.data(), name.size(),
                       H5P_DEFAULT);
    names[i] = name.data();
  }
  return names;
}

}  // namespace

Hdf5Source open_hdf5(const std::string& path) {
  quieten_hdf5();
  const auto file =
      std::make_shared<Handle>(H5Fopen(path.c_str(), H5F_ACC_RDONLY, small_cache_access()),
                               "the HDF5 file is truncated, damaged or open in another program");
  return {
      root_names(*file),
      [file](const std::string& at) { return member_count(*file, at); },
      [file](const std::string& at) { return H5Iget_type(open_object(*file, at)) == H5I_GROUP; },
      [file](const std::string& at) { return read_values(*file, at); },
      [file](const std::string& at) { return read_text(*file, at); },
  };
}

}  // namespace qixel::files
