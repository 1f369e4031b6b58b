#include <zip.h>

#include <algorithm>
#include <filesystem>

#include <qixel/formats/archive.hpp>

#include "native/containers.hpp"

namespace qixel::files {
namespace {

struct ZipError : zip_error_t {
  ZipError() { zip_error_init(this); }
  ZipError(const ZipError&) = delete;
  ZipError& operator=(const ZipError&) = delete;
  ~ZipError() { zip_error_fini(this); }
};

std::shared_ptr<zip> open_archive(zip_source_t* source, ZipError& error) {
  zip* archive = source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, &error) : nullptr;
  if (archive == nullptr) {
    zip_source_free(source);
    fail(std::string("the zip file is truncated or damaged: ") + zip_error_strerror(&error));
  }
  return {archive, zip_discard};
}

zip_stat_t stat_entry(zip* archive, std::size_t index) {
  zip_stat_t status;
  if (zip_stat_index(archive, index, 0, &status) != 0) {
    fail(zip_strerror(archive));
  }
  return status;
}

class EntryStream {
 public:
  EntryStream(zip* archive, std::size_t index)
      : size_(stat_entry(archive, index).size),
        file_(zip_fopen_index(archive, index, 0), zip_fclose) {
    if (!file_) {
      fail(zip_strerror(archive));
    }
  }

  std::uint64_t size() const noexcept { return size_; }

  void read(std::span<std::uint8_t> bytes) {
    bool good = zip_fread(file_.get(), bytes.data(), bytes.size()) == std::ssize(bytes);
    done_ += bytes.size();
    if (good && done_ == size_) {  // The checksum is tested only on reading past the end.
      std::uint8_t spare = 0;
      good = zip_fread(file_.get(), &spare, 1) == 0;
    }
    if (!good) {
      fail("the zip entry is damaged");
    }
  }

 private:
  std::uint64_t size_;
  std::uint64_t done_ = 0;
  std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file_;
};

}  // namespace

ZipReader::ZipReader(const std::string& path) {
  ZipError error;
  archive_ = open_archive(zip_source_file_create(path.c_str(), 0, -1, &error), error);
  list_entries(std::filesystem::file_size(path));
}

ZipReader::ZipReader(ByteView bytes) {
  ZipError error;
  archive_ = open_archive(zip_source_buffer_create(bytes.data(), bytes.size(), 0, &error), error);
  list_entries(bytes.size());
}

void ZipReader::list_entries(std::uint64_t packed_size) {
  std::vector<double> packed;
  std::vector<double> unpacked;
  const zip_int64_t count = zip_get_num_entries(archive_.get(), 0);
  for (zip_int64_t i = 0; i < count; ++i) {
    const zip_stat_t status = stat_entry(archive_.get(), i);
    packed.push_back(static_cast<double>(status.comp_size));
    unpacked.push_back(static_cast<double>(status.size));
    entries_.emplace_back(status.name);
    std::replace(entries_.back().begin(), entries_.back().end(), '\\', '/');
  }
  check_archive_size(packed_size, packed, unpacked);
}

Bytes ZipReader::read(std::size_t entry) const {
  EntryStream stream(archive_.get(), entry);
  Bytes bytes(stream.size());
  stream.read(bytes);
  return bytes;
}

Members ZipReader::members(std::initializer_list<std::string_view> only) const {
  if (!is_npz(entries_)) {
    fail("expected an .npz file, found another kind of zip");
  }
  Members members;
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const std::string name = entries_[i].substr(0, entries_[i].rfind('.'));
    if (only.size() == 0 || std::count(only.begin(), only.end(), name) > 0) {
      members[name] = about_file(entries_[i], [&] {
        EntryStream stream(archive_.get(), i);
        return read_npy(stream.size(), [&](std::span<std::uint8_t> next) { stream.read(next); });
      });
    }
  }
  return members;
}

}  // namespace qixel::files
