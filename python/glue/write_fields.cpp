// Prints qixel/_fields.py: a TypedDict for each table of options, and a class for each of results.
#include <cstdio>

#include "base/text.hpp"
#include "tables.hpp"

namespace qixel::python {
namespace {

constexpr const char* kPreamble = R"("""Written by the build from the core's field tables."""

from __future__ import annotations

from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any, Literal, TypedDict

from numpy.typing import NDArray
)";

enum class Role : std::uint8_t { option, result };

template <Role kRole, HasFields T>
void declare();

template <Role kRole, class T>
std::string annotation() {
  if constexpr (kIsOptional<T>) {
    return annotation<kRole, typename T::value_type>();
  } else if constexpr (HasFields<T>) {
    declare<kRole, T>();
    return Fields<T>::name;
  } else if constexpr (kRole == Role::result && kIsArray<T>) {
    return "NDArray[Any]";
  } else if constexpr (kRole == Role::option && std::is_same_v<T, std::vector<std::string>>) {
    return "Sequence[str | int] | str";
  } else if constexpr (kIsVector<T>) {
    return formatted("{}[{}]", kRole == Role::option ? "Sequence" : "list",
                     annotation<kRole, typename T::value_type>());
  } else if constexpr (std::is_enum_v<T>) {
    std::string choices;
    for (const char* name : Names<T>::values) {
      append_format(choices, "{}'{}'", choices.empty() ? "" : ", ", name);
    }
    return formatted("Literal[{}]", choices);
  } else if constexpr (std::is_arithmetic_v<T>) {
    return std::is_same_v<T, bool> ? "bool" : (std::is_integral_v<T> ? "int" : "float");
  } else {
    static_assert(std::is_same_v<T, std::string> || std::is_same_v<T, Device>);
    return std::is_same_v<T, Device> ? "Any" : "str";
  }
}

template <Role kRole, HasFields T>
void declare() {
  static bool declared = false;
  if (std::exchange(declared, true)) {
    return;
  }
  std::string help;
  std::string members;
  const T sample{};
  for_each_field(sample, [&]<class Member>(const FieldInfo& field, const Member& /*value*/) {
    const std::string type = annotation<kRole, Member>();
    const char* name = keyword_of<T>(field);
    append_format(help, "    {} : {}\n", name, type);
    help += *field.help == '\0' ? "" : formatted("        {}.\n", field.help);
    append_format(members, "    {}: {}{}\n", name, type,
                  kRole == Role::option || kIsOptional<Member> ? " | None" : "");
  });
  std::printf("\n\nclass %s(%s):\n    \"\"\"\n%s    \"\"\"\n\n%s", Fields<T>::name,
              kRole == Role::option ? "TypedDict, total=False" : "SimpleNamespace", help.c_str(),
              members.c_str());
}

template <Role kRole, class... Structs>
void declare(Tables<Structs...> /*list*/) {
  (declare<kRole, Structs>(), ...);
}

}  // namespace
}  // namespace qixel::python

// NOLINTNEXTLINE(bugprone-exception-escape): a failure should stop the build.
int main() {
  using namespace qixel::python;
  std::fputs(kPreamble, stdout);
  declare<Role::option>(OptionTables{});
  declare<Role::result>(ResultTables{});
}
