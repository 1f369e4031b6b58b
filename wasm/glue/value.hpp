// Checked reading of JavaScript values, and copies going the other way.
#pragma once

#include <emscripten/val.h>

#include <qixel/array.hpp>
#include <qixel/fields.hpp>

#include "base/text.hpp"

namespace qixel::glue {

using emscripten::val;

/// Specialised for a type whose JavaScript form is not its field table: `type` is its name in
/// src/values.ts, and it has `to_js(value)`, `from_js(arg)` or both.
template <class T>
struct Converter {};

template <class T>
concept HasConverter = requires {
  Converter<T>::type;
};

/// Such vectors cross as typed arrays, and others as plain ones.
template <class T>
concept NumberVector = kIsVector<T> && std::is_arithmetic_v<typename T::value_type>;

/// All that crosses but numbers and text.
template <class T>
concept Structured = HasConverter<T> || HasFields<T> || kIsOptional<T> || kIsVector<T> ||
    std::is_enum_v<T> || std::is_same_v<T, bool>;

/// "warmStart" for "warm_start".
inline std::string camel_case(std::string_view name) {
  std::string spelled;
  for (std::size_t i = 0; i < name.size(); ++i) {
    spelled += name[i] == '_' ? static_cast<char>(name[++i] - 'a' + 'A') : name[i];
  }
  return spelled;
}

/// The rows of a table, with spaces between them.
template <HasFields Struct>
std::string row_names() {
  std::string names;
  std::apply([&](const auto&... row) { (names.append(" ").append(camel_case(row.name)), ...); },
             Fields<Struct>::rows);
  return names.substr(1);
}

/// A value from JavaScript with the name that errors give it, such as "circuit.angles".
class Arg {
 public:
  Arg(val value, std::string name);
  Arg(const Arg&);
  ~Arg();

  /// A member of an object. Those of an absent object are absent.
  Arg operator[](const char* key) const;
  /// False for undefined and null.
  bool given() const { return !value_.isUndefined() && !value_.isNull(); }
  /// Such as "a circuit" or "a Float64Array", as src/kinds.ts words it.
  std::string kind() const;
  const Arg& expect(std::string_view wanted) const { return require(kind() == wanted, wanted); }
  const Arg& require(bool holds, std::string_view expected) const;
  /// Refuses anything but an object.
  const Arg& object() const;
  /// Refuses members that are in none of these space-separated lists, to catch misspelt options.
  void allow_only(std::initializer_list<std::string_view> lists) const;

  bool boolean() const;
  double number() const;
  double whole(double least, double most) const;
  int integer(int least = 0, int most = INT32_MAX) const {
    return static_cast<int>(whole(least, most));
  }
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

  template <class T>
  T value_or(T fallback) const {
    return given() ? as<T>() : fallback;
  }
  /// Overwrites `field` if the value is given.
  template <class T>
  void into(T& field, const Range& range = {}) const {
    if (given()) {
      field = as<T>();
      check_field(name_, field, range);
    }
  }

  /// The rows of an options table that are given, checked against their ranges. Refuses members
  /// that are neither rows nor among the space-separated `others`.
  template <HasFields Options>
  Options options(std::string_view others = "") const {
    allow_only({row_names<Options>(), others});
    return given() ? as<Options>() : Options{};
  }

  /// Runs `action`, and puts this value's name before the message of any Error from it.
  void blame(const std::function<void()>& action) const;
  /// Throws "NAME must be `expected`, not WHAT IT IS".
  [[noreturn]] void refuse(std::string_view expected) const;

  const val& raw() const noexcept { return value_; }
  const std::string& name() const noexcept { return name_; }

  /// Any type that `to_js` takes.
  template <class T>
  T as() const {
    if constexpr (HasConverter<T>) {
      return Converter<T>::from_js(*this);
    } else if constexpr (HasFields<T>) {
      T result{};
      for_each_field(result, [this](const FieldInfo& field, auto& member) {
        object()[camel_case(field.name).c_str()].into(member, field.range);
      });
      return result;
    } else if constexpr (kIsOptional<T>) {
      return given() ? T(as<typename T::value_type>()) : std::nullopt;
    } else if constexpr (std::is_enum_v<T>) {
      return static_cast<T>(find_name(name_, Names<T>::values, text()));
    } else if constexpr (std::is_same_v<T, bool>) {
      return boolean();
    } else if constexpr (std::is_same_v<T, std::uint64_t>) {
      return static_cast<T>(whole(0, 0x1p53 - 1));
    } else if constexpr (std::is_integral_v<T>) {
      return static_cast<T>(integer());
    } else if constexpr (std::is_floating_point_v<T>) {
      return static_cast<T>(number());
    } else if constexpr (std::is_same_v<T, std::string>) {
      return text();
    } else if constexpr (std::is_same_v<T, std::vector<std::string>>) {
      return texts();
    } else if constexpr (NumberVector<T>) {
      using Item = typename T::value_type;
      using Whole = std::conditional_t<sizeof(Item) == 1, std::uint8_t, std::uint32_t>;
      auto values = array<std::conditional_t<std::is_integral_v<Item>, Whole, double>>();
      if constexpr (std::is_same_v<decltype(values), T>) {
        return values;
      } else {
        return T(values.begin(), values.end());
      }
    } else {
      T items;
      for (const Arg& item : list()) {
        items.push_back(item.as<typename T::value_type>());
      }
      return items;
    }
  }

 private:
  val value_;
  std::string name_;
};

inline val to_js(double number) {
  return val(number);
}
val to_js(std::string_view text);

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
/// Gives `target` with the members of the others added.
template <class... Sources>
val assign(const val& target, const Sources&... sources) {
  return val::global("Object").call<val>("assign", target, sources...);
}
inline void push(const val& list, const val& value) {
  list.call<void>("push", value);
}

template <class Items, class Convert>
val list_of(const Items& items, Convert convert) {
  val list = val::array();
  for (const auto& item : items) {
    push(list, convert(item));
  }
  return list;
}

/// A struct by its Converter or its field table, an enum by name, and what is unset as undefined.
/// declarations.cpp writes the TypeScript type of each.
template <Structured T>
val to_js(const T& value) {
  if constexpr (HasConverter<T>) {
    return Converter<T>::to_js(value);
  } else if constexpr (HasFields<T>) {
    val result = val::object();
    for_each_field(value, [&](const FieldInfo& field, const auto& member) {
      set(result, camel_case(field.name).c_str(), to_js(member));
    });
    return result;
  } else if constexpr (kIsOptional<T>) {
    return value ? to_js(*value) : val::undefined();
  } else if constexpr (NumberVector<T>) {
    return copy_out(value);
  } else if constexpr (kIsVector<T>) {
    return list_of(value, [](const auto& item) { return to_js(item); });
  } else if constexpr (std::is_enum_v<T>) {
    return to_js(name_of(value));
  } else {
    return val(value);
  }
}

}  // namespace qixel::glue
