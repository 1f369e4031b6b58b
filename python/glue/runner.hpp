// Runs the core's work without the GIL and on all cores, shows its progress and answers Ctrl-C.
#pragma once

#include <chrono>

#include <qixel/native/thread_pool.hpp>

#include "keywords.hpp"

namespace qixel::python {

// Python ends a daemon thread that asks for the GIL during shutdown, by unwinding its stack. That
// would abort the process, so these two leave such a thread asleep.

class ReleasedGil {
 public:
  ReleasedGil() noexcept : state_(PyEval_SaveThread()) {}
  ReleasedGil(const ReleasedGil&) = delete;
  ReleasedGil& operator=(const ReleasedGil&) = delete;
  ~ReleasedGil();

 private:
  PyThreadState* state_;
};

class HeldGil {
 public:
  HeldGil() noexcept;
  HeldGil(const HeldGil&) = delete;
  HeldGil& operator=(const HeldGil&) = delete;
  ~HeldGil() { PyGILState_Release(state_); }

 private:
  PyGILState_STATE state_{};
};

template <class Work>
auto without_gil(const Work& work) {
  const ReleasedGil release;
  return work();
}

struct RunOptions {
  int threads = 0;
  nb::object progress{};
};

/// One for each call. Its threads start with the first loop that can use them and end with the
/// call, so that a small call pays for none and a forked process misses none.
class Runner {
 public:
  Runner() = default;
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner();

  RunOptions options;

  /// Steps a workflow to its end. Call it without the GIL.
  template <class Job>
  void run(const char* label, Job& job, const std::function<void()>& after_step = {}) {
    const ParallelFor lend = [this](std::size_t count, const auto& task) { share(count, task); };
    while (job.step(lend)) {
      if (after_step) {
        after_step();
      }
      if (is_due()) {
        report(label, job.progress());
      }
    }
    if (reported_ || options.progress.is_valid()) {
      const double total = job.progress().total;
      report(label, {total, total});
    }
  }

  bool is_due() const noexcept { return Clock::now() >= due_; }
  /// Takes the GIL for a moment. Throws on Ctrl-C, and whatever the user's callback raises.
  void report(const char* label, SetProgress progress);

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds kBetweenReports{100};

  void share(std::size_t count, const std::function<void(std::size_t)>& task);

  std::optional<ThreadPool> pool_;
  Clock::time_point due_ = Clock::now() + kBetweenReports;
  bool reported_ = false;
  nb::object display_;
};

}  // namespace qixel::python

template <>
struct qixel::Fields<qixel::python::RunOptions> {
  using T = python::RunOptions;
  static constexpr const char* name = "RunOptions";
  static constexpr std::tuple rows{Field{"threads", &T::threads, "", {1, kMaxThreads}},
                                   Field{"progress", &T::progress}};
};
