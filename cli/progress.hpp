// Elapsed time, and a progress bar on standard error.
#pragma once

#include <chrono>
#include <mutex>
#include <string>

#include <qixel/fields.hpp>

#include "interrupt.hpp"

namespace qixel::cli {

class Stopwatch {
 public:
  double seconds() const noexcept {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// A bar with the rate and the time left. It shows only on a terminal, and is wiped at the end.
/// Any thread may call it, and a call that does not redraw takes well under a microsecond.
class Progress {
 public:
  /// `done` is work from an earlier run, which does not count towards the rate.
  Progress(std::string label, double total, double done = 0);
  ~Progress();

  void advance(double amount = 1);
  /// A few words after the numbers, such as the current loss.
  void set_detail(std::string detail);
  /// Wipes the bar so that a line can be printed. It returns by itself.
  void clear();

 private:
  void draw(double seconds);

  bool on_terminal_;
  std::string label_;
  double total_;
  double done_before_;
  Stopwatch watch_;
  std::mutex mutex_;  // Guards the members below.
  std::string detail_;
  double done_;
  double drawn_at_ = 0;
  bool visible_ = false;
};

/// Steps a workflow to its end with a bar. Ctrl-C throws Interrupted after the current step.
template <class Job>
void run_to_end(const char* label, Job& job, const ParallelFor& parallel_for) {
  const InterruptGuard guard;
  SetProgress shown = job.progress();
  Progress bar(label, shown.total, shown.done);
  while (job.step(parallel_for)) {
    throw_if_interrupted();
    const SetProgress now = job.progress();
    bar.advance(now.done - std::exchange(shown, now).done);
  }
  throw_if_interrupted();
}

}  // namespace qixel::cli
