// Runs many pausable tasks on the caller's threads, for a short time in each step.
#pragma once

#include <chrono>
#include <list>
#include <mutex>

#include <qixel/base.hpp>

#include "base/task.hpp"

namespace qixel {

/// Tasks start in order, and no more are under way than there are threads. The clock decides only
/// where a step ends.
class TaskQueue {
 public:
  TaskQueue(std::size_t count, std::function<Task(std::size_t)> make)
      : count_(count), make_(std::move(make)) {}

  /// Returns false once all have ended.
  bool step(const ParallelFor& parallel_for) {
    const auto deadline = Clock::now() + kStepTime;
    parallel_for(std::min(left(), kMostThreads), [&](std::size_t thread) {
      if (thread == 0 || Clock::now() < deadline) {
        work_until(deadline);
      }
    });
    return left() > 0;
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds kStepTime{60};
  static constexpr std::size_t kMostThreads = 1024;

  std::size_t left() const noexcept { return count_ - started_ + paused_.size(); }

  void work_until(Clock::time_point deadline) {
    std::list<Task> own;
    do {
      if (own.empty()) {
        const std::lock_guard lock(mutex_);
        if (!paused_.empty()) {
          own.splice(own.end(), paused_, paused_.begin());
        } else if (started_ < count_) {
          own.push_back(make_(started_++));
        } else {
          return;
        }
      }
      if (!own.front().resume()) {
        own.clear();
      }
    } while (Clock::now() < deadline);
    const std::lock_guard lock(mutex_);
    paused_.splice(paused_.end(), own);
  }

  std::size_t count_;
  std::function<Task(std::size_t)> make_;
  std::mutex mutex_;  // Guards the members below.
  std::size_t started_ = 0;
  std::list<Task> paused_;
};

}  // namespace qixel
