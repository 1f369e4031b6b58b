// A folder whose files appear only once all of them are written.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace qixel {

/// Whether an output path means a folder: it is one, ends in '/', or is new and has no extension.
bool names_folder(const std::string& path);

/// Until `commit` the files are in a temporary folder, which the destructor removes.
class OutputFolder {
 public:
  /// Throws if `path` already holds files with these extensions, so that none is lost and no old
  /// one mixes with the new.
  OutputFolder(std::string path, std::span<const std::string_view> extensions);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  /// Any thread may call it.
  void write(const std::string& name, std::string_view text) const;
  void commit();

 private:
  std::string path_;
  std::string target_;  // `path_` with links followed.
  std::string temporary_;
};

}  // namespace qixel
