#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

#include <qixel/files.hpp>

#include "formats/import/file_names.hpp"

namespace qixel {
namespace {

namespace fs = std::filesystem;

void require(bool succeeded, const std::string& path) {
  if (!succeeded) {
    fail(path + ": cannot write: " + std::strerror(errno));
  }
}

bool is_picture(const fs::path& path) {
  return formats::is_picture_name(path.filename().string());
}

/// If so, only the pictures in it are read, and other results may be saved there again and again.
bool holds_pictures(const fs::path& folder) {
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, error);
  while (entry != fs::end(entry) && !is_picture(*entry)) {
    entry.increment(error);
  }
  return entry != fs::end(entry);
}

/// Reading `input` may also read the labels beside it or, in a folder, any file below it.
void check_not_part_of(const std::string& input, const std::string& output) {
  std::error_code error;
  std::vector<std::string> files = usual_label_paths(input);
  files.push_back(input);
  for (const std::string& file : files) {
    if (fs::equivalent(output, file, error)) {
      fail(output + ": is also an input; choose another output");
    }
  }
  for (fs::path above = fs::canonical(output, error); above.has_relative_path();) {
    above = above.parent_path();
    if (fs::equivalent(above, input, error) && (is_picture(output) || !holds_pictures(above))) {
      fail(output + ": would replace a file inside the input folder; choose another output");
    }
  }
}

}  // namespace

bool same_output(const std::string& a, const std::string& b) {
  std::error_code error;
  const auto resolved = [&](const std::string& path) {
    return fs::weakly_canonical(fs::absolute(path, error), error);
  };
  return fs::equivalent(a, b, error) || (resolved(a) == resolved(b) && !error);
}

OutputFile::OutputFile(std::string path, std::span<const std::string> inputs)
    : path_(std::move(path)) {
  std::error_code error;
  for (const std::string& input : inputs) {
    check_not_part_of(input, path_);
  }
  const fs::file_status status = fs::status(path_, error);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    fail(path_ + ": cannot write: it is not a regular file");
  }
  target_ = fs::exists(status) ? fs::canonical(path_, error).string() : path_;
  require(!fs::exists(status) || ::access(target_.c_str(), W_OK) == 0, path_);
  // The temporary file is made on the first write, so that a kill before then leaves nothing.
  const fs::path folder = fs::path(target_).parent_path() / ".";
  require(::access(folder.c_str(), W_OK | X_OK) == 0, path_);
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) {
    ::close(descriptor_);
    ::unlink(temporary_.c_str());
  }
}

const std::string& OutputFile::temporary_path() {
  struct stat old {};
  const bool replaces = descriptor_ < 0 && ::stat(target_.c_str(), &old) == 0;
  for (int attempt = 0; descriptor_ < 0; ++attempt) {
    const std::string name =
        ".qixel-" + std::to_string(::getpid()) + "-" + std::to_string(attempt) + ".tmp";
    temporary_ = fs::path(target_).replace_filename(name).string();
    descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    require(descriptor_ >= 0 || errno == EEXIST, path_);
  }
  if (replaces) {
    ::fchmod(descriptor_, old.st_mode & 0777);  // A private file stays private.
  }
  return temporary_;
}

void OutputFile::write(ByteView bytes) {
  if (descriptor_ < 0) {
    temporary_path();
  }
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    require(written >= 0 || errno == EINTR, path_);
    bytes = bytes.subspan(written < 0 ? 0 : written);
  }
}

void OutputFile::commit() {
  temporary_path();
  require(::fsync(descriptor_) == 0, path_);
  require(::rename(temporary_.c_str(), target_.c_str()) == 0, path_);
  ::close(std::exchange(descriptor_, -1));
}

}  // namespace qixel
