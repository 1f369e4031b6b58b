// Field tables: the one list of a struct's members, from which every front end takes its options
// and builds its results. Names are snake_case; each front end respells them.
#pragma once

#include <limits>
#include <optional>
#include <tuple>

#include <qixel/base.hpp>

namespace qixel {

/// The values that a numeric option may take.
struct Range {
  double least = -std::numeric_limits<double>::infinity();
  double most = std::numeric_limits<double>::infinity();
  bool excludes_least = false;
  bool excludes_most = false;
};

/// Above `least`, and at most `most`.
constexpr Range above(double least, double most = Range{}.most) noexcept {
  return {least, most, true};
}

/// Above `least` and below `most`.
constexpr Range between(double least, double most) noexcept {
  return {least, most, true, true};
}

struct FieldInfo {
  const char* name;
  const char* help;  ///< One line without a full stop. An option's gives its default.
  Range range;
};

template <class Struct, class Member>
struct Field : FieldInfo {
  constexpr Field(const char* spelling, Member Struct::*pointer, const char* line = "",
                  Range values = {}) noexcept
      : FieldInfo{spelling, line, values}, member(pointer) {}

  Member Struct::*member;
};

/// Specialised beside a struct, with its `name` and a tuple of `rows`, each a Field.
template <class Struct>
struct Fields {};

template <class T>
concept HasFields = requires {
  Fields<T>::rows;
};

/// A list of structs that have tables, for a front end to declare types from.
template <class... Structs>
struct Tables {};

template <class T>
inline constexpr bool kIsOptional = false;
template <class T>
inline constexpr bool kIsOptional<std::optional<T>> = true;

template <class T>
inline constexpr bool kIsVector = false;
template <class T, class Allocator>
inline constexpr bool kIsVector<std::vector<T, Allocator>> = true;

/// Calls `visit(info, member)` for each row. `object` may be const.
template <class Struct, class Visit>
void for_each_field(Struct& object, Visit visit) {
  std::apply([&](const auto&... row) { (visit(row, object.*row.member), ...); },
             Fields<std::remove_const_t<Struct>>::rows);
}

/// Throws "NAME must be ..., not VALUE". NaN and infinity are in no range.
void check_range(std::string_view name, double value, const Range& range);

/// Checks a number that is set, and lets anything else pass.
template <class T>
void check_field(std::string_view name, const T& value, const Range& range) {
  if constexpr (kIsOptional<T>) {
    if (value) {
      check_field(name, *value, range);
    }
  } else if constexpr (std::is_arithmetic_v<T>) {
    check_range(name, static_cast<double>(value), range);
  }
}

/// Checks each number against the range in its row.
template <HasFields Options>
void check_fields(const Options& options) {
  for_each_field(options, [](const FieldInfo& field, const auto& value) {
    check_field(field.name, value, field.range);
  });
}

/// How far a job on a set has come, in items or in a unit of its own.
struct SetProgress {
  double done = 0;
  double total = 0;
};

template <>
struct Fields<SetProgress> {
  static constexpr const char* name = "SetProgress";
  static constexpr std::tuple rows{Field{"done", &SetProgress::done},
                                   Field{"total", &SetProgress::total}};
};

}  // namespace qixel
