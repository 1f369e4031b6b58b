// Keeps a compile job's finished circuits on disk, so that the same job can resume.
#pragma once

#include <chrono>

#include <qixel/workflows/compiling.hpp>

namespace qixel {

/// A SetCompiler that starts from, and once a second adds to, the file OUTPUT.DIGEST.journal: a run
/// of checksummed records. With the job's digest in that name, another job neither uses nor
/// overwrites it. A job of under a second never makes one.
class JournalledCompiler {
 public:
  /// Takes what earlier runs finished, up to the first damaged record. The job must outlive it.
  JournalledCompiler(const CompileJob& job, std::string output);
  JournalledCompiler(const JournalledCompiler&) = delete;
  JournalledCompiler& operator=(const JournalledCompiler&) = delete;
  ~JournalledCompiler();

  /// Circuits that came from the journal.
  std::size_t resumed() const noexcept { return resumed_; }
  /// What was resumed, and the journals that other jobs left for the same output.
  Notes notes() const;

  bool step(const ParallelFor& parallel_for);
  SetProgress progress() const { return compiler_.progress(); }
  CompiledSet result() { return compiler_.result(); }

  /// Puts on the disk all that is finished, before stopping. Returns how many circuits that is.
  std::size_t save();
  /// For when the output is in place.
  void remove_journal();

 private:
  struct File;

  void replay();
  void add(const FinishedCircuit& finished);

  std::string output_;
  std::uint64_t digest_;
  std::string path_;
  std::unique_ptr<File> file_;  // Null until there is one.
  std::uint64_t size_ = 0;      // Of the whole records in the file.
  Bytes unsaved_;
  std::chrono::steady_clock::time_point saved_at_ = std::chrono::steady_clock::now();
  SetCompiler compiler_;
  std::size_t resumed_ = 0;
};

}  // namespace qixel
