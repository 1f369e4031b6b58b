// Prints src/fields.ts: the TypeScript type of each field table, as `to_js` converts it.
#include <cstdio>

#include <qixel/workflows.hpp>

#include "base/text.hpp"
#include "convert.hpp"
#include "models.hpp"

namespace qixel::glue {
namespace {

template <class T>
std::string type_of();

template <HasFields T>
void declare(const T& sample) {
  static bool declared = false;
  if (std::exchange(declared, true)) {
    return;
  }
  std::string members;
  for_each_field(sample, [&]<class Member>(const FieldInfo& field, const Member& /*value*/) {
    members += *field.help == '\0' ? "" : formatted("  /** {}. */\n", field.help);
    append_format(members, "  {}{}: {};\n", camel_case(field.name), kIsOptional<Member> ? "?" : "",
                  type_of<Member>());
  });
  std::printf("\nexport interface %s {\n%s}\n", Fields<T>::name, members.c_str());
}

template <class... Structs>
void declare(Tables<Structs...> /*list*/) {
  (declare(Structs{}), ...);
}

template <class T>
std::string type_of() {
  if constexpr (HasConverter<T>) {
    return formatted("import(\"./values.js\").{}", Converter<T>::type);
  } else if constexpr (HasFields<T>) {
    declare(T{});
    return Fields<T>::name;
  } else if constexpr (kIsOptional<T>) {
    return type_of<typename T::value_type>();
  } else if constexpr (NumberVector<T>) {
    using Item = typename T::value_type;
    const char* kind =
        std::is_floating_point_v<Item> ? "Float" : (std::is_signed_v<Item> ? "Int" : "Uint");
    return formatted("{}{}Array", kind, 8 * sizeof(Item));
  } else if constexpr (kIsVector<T>) {
    return formatted("({})[]", type_of<typename T::value_type>());
  } else if constexpr (std::is_enum_v<T>) {
    std::string choices;
    for (const char* name : Names<T>::values) {
      append_format(choices, "{}\"{}\"", choices.empty() ? "" : " | ", name);
    }
    return choices;
  } else if constexpr (std::is_arithmetic_v<T>) {
    return std::is_same_v<T, bool> ? "boolean" : "number";
  } else {
    static_assert(std::is_convertible_v<T, std::string_view>);
    return "string";
  }
}

}  // namespace
}  // namespace qixel::glue

// NOLINTNEXTLINE(bugprone-exception-escape): a failure should stop the build.
int main() {
  std::puts("// Written by the build from the core's field tables.");
  qixel::glue::declare(qixel::AllTables{});
}
