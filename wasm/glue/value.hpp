// Checked reading of JavaScript values, and copies going the other way.
#pragma once

#include <emscripten/val.h>

#include <initializer_list>
#include <optional>

#include <qixel/array.hpp>

namespace qixel::glue {

using emscripten::val;

/// A value from JavaScript with the name that errors give it, such as "circuit.angles".
class Arg {
 public:
  Arg(val value, std::string name);
  Arg(const Arg&);
  ~Arg();

  /// A member of an object. Those of an absent object are absent.
  Arg operator[](const char* key) const;
  /// False for undefined and null.
  bool given() const;
  /// Refuses anything but an object.
  const Arg& object() const;
  /// Refuses members that are in none of these space-separated lists, to catch misspelt options.
  void allow_only(std::initializer_list<std::string_view> lists) const;

  bool boolean() const;
  double number() const;
  double whole(double least, double most) const;
  int integer(int least = 0, int most = 0x7fffffff) const;
  /// Any whole number from 0 that JavaScript holds exactly.
  std::uint64_t big() const;
  std::string text() const;
  std::vector<Arg> list() const;
  std::vector<std::string> keys() const;
  /// Strings, or numbers written as strings.
  std::vector<std::string> texts() const;

  /// Of a Uint8Array, Float32Array or Float64Array.
  Dtype dtype() const;
  /// Copies a typed array of T. For double and std::uint32_t, plain arrays serve too.
  template <class T>
  std::vector<T> array() const;

  template <class Enum>
  Enum choice() const {
    return static_cast<Enum>(find_name(name_, Names<Enum>::values, text()));
  }

  template <class T>
  T value_or(T fallback) const {
    return given() ? as<T>() : fallback;
  }
  /// Overwrites `field` if the value is given.
  template <class T>
  void into(T& field) const {
    if (given()) {
      field = as<T>();
    }
  }
  template <class T>
  void into(std::optional<T>& field) const {
    if (given()) {
      field = as<T>();
    }
  }

  /// Runs `action`, and puts this value's name before the message of any Error from it.
  void blame(const std::function<void()>& action) const;
  /// Throws "NAME must be `expected`, not WHAT IT IS".
  [[noreturn]] void refuse(const std::string& expected) const;

  const val& raw() const noexcept { return value_; }
  const std::string& name() const noexcept { return name_; }

 private:
  template <class T>
  T as() const {
    if constexpr (std::is_enum_v<T>) {
      return choice<T>();
    } else if constexpr (std::is_same_v<T, bool>) {
      return boolean();
    } else if constexpr (std::is_same_v<T, std::uint64_t>) {
      return big();
    } else if constexpr (std::is_integral_v<T>) {
      return static_cast<T>(integer());
    } else if constexpr (std::is_floating_point_v<T>) {
      return static_cast<T>(number());
    } else if constexpr (std::is_same_v<T, std::string>) {
      return text();
    } else {
      return texts();
    }
  }

  val value_;
  std::string name_;
};

val to_js(double number);
val to_js(std::string_view text);
val to_js(const std::vector<std::string>& texts);

/// Throws std::bad_alloc on more bytes than WebAssembly's memory holds.
std::size_t checked_size(std::uint64_t bytes);

/// A typed array over our memory. It is good until the heap next grows.
template <class T>
val view_of(std::span<T> values) {
  return val(emscripten::typed_memory_view(values.size(), values.data()));
}

/// A typed array that owns its memory.
template <class T>
val copy_out(std::span<const T> values) {
  return view_of(values).template call<val>("slice");
}
template <class T, class Allocator>
val copy_out(const std::vector<T, Allocator>& values) {
  return copy_out(std::span<const T>(values));
}

/// Here and in `set`, an undefined member is left out.
val object(std::initializer_list<std::pair<const char*, val>> members);
void set(const val& object, const char* key, const val& value);
void push(const val& list, const val& value);

template <class Items, class Convert>
val list_of(const Items& items, Convert convert) {
  val list = val::array();
  for (const auto& item : items) {
    push(list, convert(item));
  }
  return list;
}

}  // namespace qixel::glue
