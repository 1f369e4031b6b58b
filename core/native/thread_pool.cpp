#include <qixel/native/thread_pool.hpp>

#include <algorithm>
#include <chrono>
#include <exception>
#include <mutex>

#ifdef __linux__
#include <sched.h>
#endif

namespace qixel {

namespace {

thread_local bool inside_task = false;

/// Waking a sleeping thread takes some 50 microseconds, so look for a while before sleeping.
void await_change(const std::atomic<int>& value, int old) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::microseconds(500);
  while (value == old && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::yield();
  }
  value.wait(old);
}

}  // namespace

int available_cores() {
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) {
    return CPU_COUNT(&cores);
  }
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

class ThreadPool::Loop {
 public:
  Loop(std::size_t count, const std::function<void(std::size_t)>& task)
      : count_(count), task_(task), failed_index_(count) {}

  /// Runs tasks until none is left.
  void drain() {
    inside_task = true;
    for (std::size_t index = next_++; index < count_; index = next_++) {
      try {
        task_(index);
      } catch (...) {
        keep_failure(index);
      }
    }
    inside_task = false;
  }

  void rethrow() const {
    if (failure_) {
      std::rethrow_exception(failure_);
    }
  }

 private:
  void keep_failure(std::size_t index) {
    next_ = count_;
    const std::lock_guard lock(mutex_);
    if (index < failed_index_) {
      failed_index_ = index;
      failure_ = std::current_exception();
    }
  }

  std::size_t count_;
  const std::function<void(std::size_t)>& task_;
  std::atomic<std::size_t> next_{0};
  std::mutex mutex_;
  std::size_t failed_index_;
  std::exception_ptr failure_;
};

ThreadPool::ThreadPool(int threads) {
  try {
    while (size() < threads) {
      workers_.emplace_back([this] { work(); });
    }
  } catch (...) {
    stop();
    throw;
  }
}

ThreadPool::~ThreadPool() {
  stop();
}

void ThreadPool::run(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (count < 2 || inside_task) {
    serial_for(count, task);
    return;
  }
  Loop loop(count, task);
  loop_ = &loop;
  ++round_;
  round_.notify_all();
  loop.drain();
  // A worker counts itself busy before it reads `loop_`, so it is either waited for or finds null.
  loop_ = nullptr;
  for (int busy = busy_; busy != 0; busy = busy_) {
    await_change(busy_, busy);
  }
  loop.rethrow();
}

void ThreadPool::work() {
  for (int round = round_; !stopping_; round = round_) {
    ++busy_;
    if (Loop* loop = loop_) {
      loop->drain();
    }
    --busy_;
    busy_.notify_one();
    await_change(round_, round);
  }
}

void ThreadPool::stop() {
  stopping_ = true;
  ++round_;
  round_.notify_all();
  for (std::thread& worker : workers_) {
    worker.join();
  }
}

}  // namespace qixel
