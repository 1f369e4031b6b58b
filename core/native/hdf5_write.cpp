#include "native/hdf5_handle.hpp"

namespace qixel {
namespace {

using files::Handle;

constexpr const char* kFailed = "cannot write; is the disk full?";

void require_written(herr_t status) {
  if (status < 0) {
    fail(kFailed);
  }
}

class Writer {
 public:
  explicit Writer(hid_t file) : file_(file) {
    require_written(H5Tset_size(text_type_, H5T_VARIABLE));
    require_written(H5Tset_cset(text_type_, H5T_CSET_UTF8));
  }

  void write(const Hdf5Object& object) const {
    const Handle made =
        std::visit([&](const auto& value) { return create(object.path, value); }, object.value);
    for (const auto& [name, value] : object.attributes) {
      const auto* text = std::get_if<std::string>(&value);
      const char* characters = text != nullptr ? text->c_str() : nullptr;
      const hid_t type = text != nullptr ? text_type_ : H5T_NATIVE_INT64;
      const Handle attribute(
          H5Acreate2(made, name.c_str(), type, scalar_, H5P_DEFAULT, H5P_DEFAULT), kFailed);
      require_written(text != nullptr ? H5Awrite(attribute, type, &characters)
                                      : H5Awrite(attribute, type, &std::get<std::int64_t>(value)));
    }
  }

 private:
  Handle create(const std::string& path, std::monostate /*group*/) const {
    return {path == "/" ? H5Gopen2(file_, "/", H5P_DEFAULT)
                        : H5Gcreate2(file_, path.c_str(), H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT),
            kFailed};
  }

  Handle create(const std::string& path, std::int64_t number) const {
    return data(path, H5T_NATIVE_INT64, scalar_, &number);
  }

  Handle create(const std::string& path, double number) const {
    return data(path, H5T_NATIVE_DOUBLE, scalar_, &number);
  }

  Handle create(const std::string& path, const std::string& text) const {
    const char* characters = text.c_str();
    return data(path, text_type_, scalar_, &characters, files::text_transfer());
  }

  Handle create(const std::string& path, std::span<const double> numbers) const {
    const hsize_t size = numbers.size();
    return data(path, H5T_NATIVE_DOUBLE, Handle(H5Screate_simple(1, &size, nullptr), kFailed),
                numbers.data());
  }

  Handle data(const std::string& path, hid_t type, hid_t space, const void* content,
              hid_t transfer = H5P_DEFAULT) const {
    Handle set(H5Dcreate2(file_, path.c_str(), type, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT),
               kFailed);
    require_written(H5Dwrite(set, type, H5S_ALL, H5S_ALL, transfer, content));
    return set;
  }

  hid_t file_;
  Handle text_type_{H5Tcopy(H5T_C_S1), kFailed};
  Handle scalar_{H5Screate(H5S_SCALAR), kFailed};
};

}  // namespace

void write_hdf5(OutputFile& file, const DataSet& data, std::optional<int> depth,
                const DataSet* originals) {
  const std::string& temporary = file.temporary_path();
  about_file(file.path(), [&] {
    const std::lock_guard lock(files::hdf5_mutex);
    files::quieten_hdf5();
    const Handle root(
        H5Fcreate(temporary.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, files::small_cache_access()),
        kFailed);
    const Writer writer(root);
    write_pennylane([&](const Hdf5Object& object) { writer.write(object); }, data, depth,
                    originals);
    require_written(H5Fflush(root, H5F_SCOPE_GLOBAL));
  });
  file.commit();
}

}  // namespace qixel
