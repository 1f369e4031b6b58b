#include <zip.h>

#include <cerrno>
#include <cstdio>
#include <ctime>

#include <qixel/files.hpp>

namespace qixel {
namespace {

/// Where libzip writes. Given a path, it would make a temporary file of its own and write 4 KiB at
/// a time, which takes twice as long.
class Destination {
 public:
  explicit Destination(const std::string& path)
      : file_(std::fopen(path.c_str(), "wb"), std::fclose) {}

  /// Null on failure.
  zip* open_archive() {
    if (!file_ || std::setvbuf(file_.get(), buffer_.data(), _IOFBF, buffer_.size()) != 0) {
      return nullptr;
    }
    const auto callback = [](void* self, void* data, zip_uint64_t size, zip_source_cmd_t command) {
      return static_cast<Destination*>(self)->obey(command, data, size);
    };
    zip_source_t* source = zip_source_function_create(callback, this, nullptr);
    zip* archive =
        source != nullptr ? zip_open_from_source(source, ZIP_TRUNCATE, nullptr) : nullptr;
    if (archive == nullptr) {
      zip_source_free(source);
    }
    return archive;
  }

 private:
  zip_int64_t obey(zip_source_cmd_t command, void* data, zip_uint64_t size) {
    switch (command) {
      case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_WRITABLE;
      case ZIP_SOURCE_WRITE:
        return checked(std::fwrite(data, 1, size, file_.get()) == size, size);
      case ZIP_SOURCE_SEEK_WRITE: {
        const auto* seek = static_cast<zip_source_args_seek_t*>(data);
        return checked(::fseeko(file_.get(), seek->offset, seek->whence) == 0, 0);
      }
      case ZIP_SOURCE_TELL_WRITE:
        return ::ftello(file_.get());
      case ZIP_SOURCE_COMMIT_WRITE:
        return checked(std::fflush(file_.get()) == 0, 0);
      case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&error_, data, size);
      default:  // There is nothing to read, and OutputFile begins and undoes the writing.
        return 0;
    }
  }

  zip_int64_t checked(bool succeeded, zip_uint64_t result) {
    if (!succeeded) {
      zip_error_set(&error_, ZIP_ER_WRITE, errno);
    }
    return succeeded ? static_cast<zip_int64_t>(result) : -1;
  }

  std::vector<char> buffer_ = std::vector<char>(1 << 18);
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  zip_error_t error_{};
};

/// Feeds libzip an .npy header and then the array's own bytes, so that they are not copied.
zip_source_t* npy_source(zip* archive, const Bytes& header, const Array& array) {
  const std::array<zip_buffer_fragment_t, 2> fragments{
      {{const_cast<std::uint8_t*>(header.data()), header.size()},
       {const_cast<std::uint8_t*>(array.bytes.data()), array.bytes.size()}}};
  return zip_source_buffer_fragment(archive, fragments.data(), array.bytes.empty() ? 1 : 2, 0);
}

/// A fixed date, so that equal data gives equal files. Zip holds local time.
std::time_t fixed_date() {
  std::tm date{};
  date.tm_year = 80;
  date.tm_mday = 2;
  date.tm_isdst = -1;
  return std::mktime(&date);
}

}  // namespace

void write_npz(OutputFile& file, const Members& members, bool compress) {
  if (members.empty()) {
    fail(file.path() + ": there are no arrays to write");
  }
  Destination destination(file.temporary_path());
  std::unique_ptr<zip, void (*)(zip*)> archive(destination.open_archive(), zip_discard);
  const auto require = [&](bool succeeded) {
    if (!succeeded) {
      fail(file.path() + ": cannot write: " + (archive ? zip_strerror(archive.get()) : "no zip"));
    }
  };
  require(archive != nullptr);
  std::vector<Bytes> headers;  // They are read only by zip_close.
  for (const auto& [name, array] : members) {
    zip_source_t* source = npy_source(
        archive.get(), headers.emplace_back(npy_header(array.dtype, array.shape)), array);
    const zip_int64_t index = zip_file_add(archive.get(), (name + ".npy").c_str(), source, 0);
    if (index < 0) {
      zip_source_free(source);
    }
    require(index >= 0);
    zip_set_file_compression(archive.get(), index, compress ? ZIP_CM_DEFLATE : ZIP_CM_STORE, 0);
    zip_file_set_mtime(archive.get(), index, fixed_date(), 0);
  }
  require(zip_close(archive.get()) == 0);
  (void)archive.release();  // NOLINT(bugprone-unused-return-value): zip_close has freed it.
  file.commit();
}

}  // namespace qixel
