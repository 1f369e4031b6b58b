// The program's threads, lent to the core as a ParallelFor.
#pragma once

#include <atomic>
#include <thread>

#include <qixel/base.hpp>

namespace qixel {

inline constexpr int kMaxThreads = 1024;

/// The cores that this process may run on: taskset, Slurm and containers can narrow them.
int available_cores();

/// Made for loops as short as a training step: workers stay awake for a moment between loops, and
/// the caller works too and never waits for a worker that has not started.
class ThreadPool {
 public:
  /// `threads` counts the calling thread.
  explicit ThreadPool(int threads);
  ~ThreadPool();

  int size() const noexcept { return static_cast<int>(workers_.size()) + 1; }

  /// Tasks start in order of their index. After one throws no more start, and the exception of the
  /// lowest index is thrown here. Call it from one thread; a call from inside a task runs serially.
  void run(std::size_t count, const std::function<void(std::size_t)>& task);

  /// `run`, for the core. The pool must outlive it.
  ParallelFor parallel_for() {
    return [this](std::size_t count, const auto& task) { run(count, task); };
  }

 private:
  class Loop;

  void work();
  void stop();

  std::atomic<Loop*> loop_{nullptr};
  std::atomic<int> round_{0};  // Changes for each loop, and to stop.
  std::atomic<int> busy_{0};   // Workers that may be using `loop_`.
  std::atomic<bool> stopping_{false};
  std::vector<std::thread> workers_;
};

}  // namespace qixel
