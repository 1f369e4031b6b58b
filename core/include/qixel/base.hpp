// What every layer shares: errors, option names, seeded randomness and the threading hook.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <new>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace qixel {

const char* version() noexcept;

/// Bad input. The message is one line that names the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Throws Error. It is out of line so that callers also compile without exception support.
[[noreturn]] void fail(const std::string& message);

/// Things that the user should be told, a line each. The core prints nothing itself.
using Notes = std::vector<std::string>;

/// Specialised for each option enum with `what` and `values`, the names in declaration order.
/// The command line, JavaScript and stored files all take their spelling from here.
template <class Enum>
struct Names;

template <class Enum>
constexpr std::string_view name_of(Enum value) noexcept {
  return Names<Enum>::values[static_cast<std::size_t>(value)];
}

/// The position of `name` in `names`. Throws an Error that lists the choices.
std::size_t find_name(std::string_view what, std::span<const char* const> names,
                      std::string_view name);

template <class Enum>
Enum from_name(std::string_view name) {
  return static_cast<Enum>(find_name(Names<Enum>::what, Names<Enum>::values, name));
}

/// SplitMix64. Unlike the standard distributions, it draws the same values on every platform.
class Random {
 public:
  /// Different streams of one seed are independent.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) noexcept;

  std::uint64_t bits() noexcept;
  /// Uniform in [0, 1).
  double uniform() noexcept;
  double normal() noexcept;
  /// Uniform in [0, bound), for a bound from 1 to 2^32.
  std::size_t below(std::size_t bound) noexcept;

  template <class Items>
  void shuffle(Items& items) noexcept {
    for (std::size_t size = items.size(); size > 1; --size) {
      std::swap(items[size - 1], items[below(size)]);
    }
  }

 private:
  std::uint64_t state_;
};

/// Calls `task(0)` to `task(count - 1)` in any order, on any threads, and returns when all are
/// done. The core starts no thread: callers lend theirs this way, and results never depend on it.
using ParallelFor =
    std::function<void(std::size_t count, const std::function<void(std::size_t)>& task)>;

/// The ParallelFor that stays on the calling thread.
void serial_for(std::size_t count, const std::function<void(std::size_t)>& task);

/// Puts storage on a cache-line boundary. Kernels accept any alignment but are fastest on this one.
template <class T>
struct CacheAligned {
  using value_type = T;
  static constexpr std::align_val_t kAlignment{64};

  CacheAligned() = default;
  template <class U>
  explicit CacheAligned(const CacheAligned<U>& /*other*/) noexcept {}
  T* allocate(std::size_t n) { return static_cast<T*>(::operator new(n * sizeof(T), kAlignment)); }
  void deallocate(T* data, std::size_t /*n*/) noexcept { ::operator delete(data, kAlignment); }
  bool operator==(const CacheAligned&) const = default;
};

template <class T>
using AlignedVector = std::vector<T, CacheAligned<T>>;

/// The instruction sets that the kernels can use on this machine, best first.
std::vector<std::string> simd_targets();

/// Makes the whole process use one of `simd_targets()`. For tests and benchmarks; not thread-safe.
void use_simd_target(std::string_view name);

}  // namespace qixel
