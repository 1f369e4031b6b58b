// What a subcommand prints: lines for people, or with --json one object.
#pragma once

#include <nlohmann/json.hpp>

#include <qixel/fields.hpp>

namespace qixel::cli {

using Json = nlohmann::ordered_json;

/// Structs by their field tables, enums by name, and what is unset as null.
template <class T>
Json json_of(const T& value) {
  if constexpr (HasFields<T>) {
    Json object = Json::object();
    for_each_field(value, [&](const FieldInfo& field, const auto& member) {
      object[field.name] = json_of(member);
    });
    return object;
  } else if constexpr (kIsOptional<T>) {
    return value ? json_of(*value) : Json();
  } else if constexpr (kIsVector<T>) {
    Json list = Json::array();
    for (const auto& item : value) {
      list.push_back(json_of(item));
    }
    return list;
  } else if constexpr (std::is_enum_v<T>) {
    return name_of(value);
  } else {
    return value;
  }
}

/// On one line. NaN and infinity become null.
std::string json_text(const Json& value);

/// Says on standard error what an input was taken for. A Report lists these lines under "read".
void report_reading(const std::string& summary);

/// Give it both forms; it prints the one that was asked for.
class Report {
 public:
  explicit Report(bool json) : json_(json) {}

  /// A member of the JSON object.
  template <class T>
  void set(const std::string& key, const T& value) {
    object_[key] = json_of(value);
  }
  /// A member for each row of a struct's field table, with `prefix` before its name.
  template <HasFields T>
  void set_fields(const T& result, const std::string& prefix = "") {
    for_each_field(result, [&](const FieldInfo& field, const auto& member) {
      set(prefix + field.name, member);
    });
  }
  /// Prints a line for people at once, with control characters made harmless.
  void line(std::string_view text) const;
  /// The same in two columns.
  void row(std::string_view label, std::string_view text) const;
  /// A member and a row at once.
  void count(const std::string& key, std::size_t value) {
    set(key, value);
    row(key, std::to_string(value));
  }
  /// Prints the JSON object. Call it last.
  void finish() const;

 private:
  bool json_;
  Json object_;
};

}  // namespace qixel::cli
