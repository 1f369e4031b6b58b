// Keeps a compile job's finished circuits on disk, so that the same command can resume it.
#pragma once

#include <qixel/array.hpp>
#include <qixel/compile.hpp>

#include "progress.hpp"

namespace qixel::cli {

struct Finished {
  std::uint64_t index = 0;  ///< Of the state in its set.
  Compiled compiled;
  std::vector<CurvePoint> curve;
};

/// The file OUTPUT.DIGEST.journal, a run of checksummed records. With the job's digest in its name,
/// a changed command neither uses nor overwrites it. A job of under a second never makes one.
class Journal {
 public:
  Journal(std::string output, std::uint64_t digest);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  /// Hands over what earlier runs finished, up to the first damaged record. Call it first.
  void replay(const std::function<void(Finished)>& take);
  /// Saves once a second. Not thread-safe.
  void add(const Finished& finished);
  /// Puts on the disk all that was added.
  void save();
  /// For when the output is in place.
  void remove();

  bool on_disk() const noexcept { return descriptor_ >= 0; }
  /// Journals that other jobs left for the same output.
  std::vector<std::string> others() const;

 private:
  void open();
  void require(bool succeeded) const;

  std::string output_;
  std::uint64_t digest_;
  std::string path_;
  int descriptor_ = -1;
  std::uint64_t size_ = 0;  // Of the whole records in the file.
  Bytes unsaved_;
  Stopwatch since_saved_;
};

}  // namespace qixel::cli
