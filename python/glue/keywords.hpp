// Keyword arguments into the core's option structs, by their field tables.
#pragma once

#include <nanobind/typing.h>

#include "convert.hpp"

namespace qixel::python {

/// What a wrapper got as `**options`.
using Keywords = nb::typed<nb::mapping, nb::str, nb::any>;

// Each throws a TypeError that names the option.
bool to_flag(const char* name, nb::handle value);
double to_number(const char* name, nb::handle value);
nb::int_ to_integer(const char* name, nb::handle value);
std::string to_text(const char* name, nb::handle value);
nb::list to_list(const char* name, nb::handle value);
Device to_device(nb::handle value);

template <class T>
void set_option(const char* name, const Range& range, nb::handle value, T& option) {
  if constexpr (kIsOptional<T>) {
    set_option(name, range, value, option.emplace());
  } else if constexpr (kIsVector<T>) {
    for (const nb::handle item : to_list(name, value)) {
      set_option(name, range, item, option.emplace_back());
    }
  } else if constexpr (std::is_same_v<T, bool>) {
    option = to_flag(name, value);
  } else if constexpr (std::is_integral_v<T>) {
    const nb::int_ integer = to_integer(name, value);
    check_range(name, to_number(name, integer), range);
    if (!nb::try_cast(integer, option)) {
      using Limits = std::numeric_limits<T>;
      fail(std::string(name) + " must be from " + std::to_string(Limits::min()) + " to " +
           std::to_string(Limits::max()));
    }
  } else if constexpr (std::is_floating_point_v<T>) {
    check_range(name, option = to_number(name, value), range);
  } else if constexpr (std::is_enum_v<T>) {
    option = from_name<T>(to_text(name, value));
  } else if constexpr (std::is_same_v<T, Device>) {
    option = to_device(value);
  } else if constexpr (std::is_same_v<T, nb::object>) {
    option = nb::borrow(value);
  } else {
    option = to_text(name, value);
  }
}

[[noreturn]] void refuse_keyword(const std::string& keyword, const std::vector<std::string>& known);

/// Gives each keyword to every struct that has it. None leaves an option unset.
template <HasFields... Options>
void parse(const Keywords& keywords, Options&... options) {
  const auto for_each_option = [&](const auto& visit) {
    (for_each_field(options,
                    [&](const FieldInfo& field, auto& member) {
                      visit(keyword_of<Options>(field), field.range, member);
                    }),
     ...);
  };
  for (const nb::handle key : keywords) {
    const std::string keyword = nb::str(key).c_str();
    const nb::object value = keywords[key];
    bool is_known = false;
    for_each_option([&](const char* name, const Range& range, auto& member) {
      is_known = is_known || keyword == name;
      if (keyword == name && !value.is_none()) {
        set_option(name, range, value, member);
      }
    });
    if (!is_known) {
      std::vector<std::string> known;
      for_each_option([&](const char* name, const Range&, auto&) { known.emplace_back(name); });
      refuse_keyword(keyword, known);
    }
  }
}

}  // namespace qixel::python
