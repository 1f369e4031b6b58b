// Coroutines, which let a search of many seconds be written as loops and run in short steps.
//
// Give a coroutine only named values and numbers: g++ 12 mishandles braced temporaries in co_await.
#pragma once

#include <utility>

#if __has_include(<coroutine>)
#include <coroutine>
namespace coroutines = std;
#else  // Emscripten 3.1.6.
#include <experimental/coroutine>
#pragma clang diagnostic ignored "-Wdeprecated-experimental-coroutine"
namespace coroutines = std::experimental;
#endif

namespace qixel {

/// `co_await Pause{}` ends the current step.
using Pause = coroutines::suspend_always;

/// Work that starts when it is resumed or awaited. Results go into arguments, which must outlive
/// it.
class [[nodiscard]] Task {
 public:
  struct promise_type {  // NOLINT(readability-identifier-naming): the language's name.
    Task get_return_object() noexcept { return Task(Handle::from_promise(*this)); }
    Pause initial_suspend() noexcept { return {}; }
    Pause final_suspend() noexcept { return {}; }
    void return_void() noexcept {}
    void unhandled_exception() { throw; }

    Task* awaited = nullptr;
  };
  using Handle = coroutines::coroutine_handle<promise_type>;

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  ~Task() {
    if (handle_) {
      handle_.destroy();
    }
  }

  /// Runs up to the next Pause, here or in an awaited task. Returns false once it has ended.
  bool resume() {
    while (!handle_.done()) {
      Task*& awaited = handle_.promise().awaited;
      if (awaited != nullptr && awaited->resume()) {
        return true;
      }
      awaited = nullptr;
      handle_.resume();
      if (awaited == nullptr) {
        break;
      }
    }
    return !handle_.done();
  }

  bool await_ready() const noexcept { return false; }
  void await_suspend(Handle caller) noexcept { caller.promise().awaited = this; }
  void await_resume() const noexcept {}

 private:
  explicit Task(Handle handle) noexcept : handle_(handle) {}

  Handle handle_;
};

}  // namespace qixel
