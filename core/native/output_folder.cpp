#include <qixel/native/output_folder.hpp>

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <vector>

#include <qixel/base.hpp>

namespace qixel {

namespace fs = std::filesystem;

bool names_folder(const std::string& path) {
  std::error_code absent;
  return path.ends_with('/') || fs::is_directory(path, absent) ||
         (!fs::exists(path, absent) && !fs::path(path).has_extension());
}

OutputFolder::OutputFolder(std::string path, std::span<const std::string_view> extensions)
    : path_(std::move(path)) {
  std::error_code error;
  target_ = (fs::weakly_canonical(fs::absolute(path_), error) / "").parent_path();
  const bool exists = fs::is_directory(target_, error);
  if (!exists && fs::exists(target_, error)) {
    fail(path_ + ": is not a folder");
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(target_, error)) {
    const std::string extension = entry.path().extension();
    if (std::count(extensions.begin(), extensions.end(), extension) > 0) {
      fail(path_ + ": already holds " + extension + " files; name another folder");
    }
  }
  temporary_ = target_ + (exists ? "/." : ".") + std::to_string(getpid()) + ".partial";
  if (!fs::create_directory(temporary_, error)) {
    fail(path_ + ": cannot be created: " + error.message());
  }
}

OutputFolder::~OutputFolder() {
  std::error_code ignored;
  fs::remove_all(temporary_, ignored);
}

void OutputFolder::write(const std::string& name, std::string_view text) const {
  std::ofstream file(fs::path(temporary_) / name, std::ios::binary);
  file << text;
  file.close();
  if (!file) {
    fail(path_ + ": cannot be written: " + std::generic_category().message(errno));
  }
}

void OutputFolder::commit() {
  std::error_code error;
  if (fs::path(temporary_).parent_path() != target_) {
    fs::rename(temporary_, target_, error);
  } else {  // A folder that exists is filled, not replaced: a shell may be standing in it.
    const std::vector<fs::path> files(fs::directory_iterator(temporary_), {});
    for (auto file = files.begin(); file != files.end() && !error; ++file) {
      fs::rename(*file, target_ / file->filename(), error);
    }
  }
  if (error) {
    fail(path_ + ": cannot be written: " + error.message());
  }
}

}  // namespace qixel
