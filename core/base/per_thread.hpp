// Scratch objects that outlast a task, for callers whose threads have no numbers.
#pragma once

#include <algorithm>
#include <list>
#include <mutex>
#include <thread>

namespace qixel {

/// A thread gets back the object that it last used if it can, since that is in its core's cache.
/// There are never more objects than tasks that ran at once.
template <class T>
class PerThread {
 public:
  /// Calls `task(T&)`. A new object is made from `arguments`.
  template <class Task, class... Arguments>
  void lend(Task task, const Arguments&... arguments) {
    const std::thread::id thread = std::this_thread::get_id();
    std::list<Owned> taken;
    if (const std::lock_guard lock(mutex_); !idle_.empty()) {
      const auto own = std::find_if(idle_.begin(), idle_.end(),
                                    [&](const Owned& owned) { return owned.last_user == thread; });
      taken.splice(taken.end(), idle_, own == idle_.end() ? idle_.begin() : own);
    }
    Owned& owned = taken.empty() ? taken.emplace_back(arguments...) : taken.front();
    owned.last_user = thread;
    task(owned.object);
    const std::lock_guard lock(mutex_);
    idle_.splice(idle_.end(), taken);
  }

 private:
  struct Owned {
    template <class... Arguments>
    explicit Owned(const Arguments&... arguments) : object(arguments...) {}

    T object;
    std::thread::id last_user;
  };

  std::mutex mutex_;
  std::list<Owned> idle_;
};

}  // namespace qixel
