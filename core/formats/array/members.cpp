// Typed access to the arrays of an .npz file, and the members that all stored files share.
#include <algorithm>
#include <cmath>
#include <limits>

#include "formats/parsers.hpp"

namespace qixel {
namespace {

using namespace formats;

[[noreturn]] void fail_member(std::string_view name, const std::string& cause) {
  fail("member " + excerpt(name) + " " + cause);
}

template <class T>
bool fits(double value) noexcept {
  using Limits = std::numeric_limits<T>;
  if constexpr (Limits::is_integer) {
    return value == std::floor(value) && value >= static_cast<double>(Limits::min()) &&
           value < static_cast<double>(Limits::max()) + 1;
  }
  return std::abs(value) <= static_cast<double>(Limits::max());
}

template <class T>
T only(std::vector<T> values, std::string_view name) {
  if (values.size() != 1) {
    fail_member(name, "should hold one value, not " + std::to_string(values.size()));
  }
  return std::move(values[0]);
}

}  // namespace

const Array& member(const Members& members, std::string_view name) {
  const auto found = members.find(name);
  if (found == members.end()) {
    fail_member(name, "is missing");
  }
  return found->second;
}

template <class T>
std::vector<T> member_values(const Members& members, std::string_view name) {
  const Array& array = member(members, name);
  if (std::string_view("biuf").find(array.dtype.kind) == std::string_view::npos) {
    fail_member(name, "should hold real numbers");
  }
  std::vector<T> values(array.size());
  if (std::is_integral_v<T> && array.dtype == kDtypeOf<T>) {  // A double would round 64-bit seeds.
    std::copy(array.bytes.begin(), array.bytes.end(),
              reinterpret_cast<std::uint8_t*>(values.data()));
    return values;
  }
  std::array<double, 256> buffer{};
  for (std::size_t next = 0; next < values.size();) {
    const std::span<double> chunk(buffer.data(), std::min(buffer.size(), values.size() - next));
    read_numbers(array, next, chunk);
    for (const double value : chunk) {
      if (!fits<T>(value)) {
        fail_member(name, "holds " + number_text(value) + ", which is out of range");
      }
      values[next++] = static_cast<T>(value);
    }
  }
  return values;
}

template <class T>
std::vector<T> member_values(const Members& members, std::string_view name, const Shape& shape) {
  const Shape& found = member(members, name).shape;
  if (found != shape) {
    fail_member(name, "has shape " + shape_text(found) + ", not " + shape_text(shape));
  }
  return member_values<T>(members, name);
}

template <class T>
T member_scalar(const Members& members, std::string_view name) {
  return only(member_values<T>(members, name), name);
}

// By built-in type, since platforms differ in which of them size_t and uint64_t are.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define QIXEL_INSTANTIATE(T)                                                                \
  template std::vector<T> member_values<T>(const Members&, std::string_view);               \
  template std::vector<T> member_values<T>(const Members&, std::string_view, const Shape&); \
  template T member_scalar<T>(const Members&, std::string_view)
#define QIXEL_INSTANTIATE_BOTH_SIGNS(T) \
  QIXEL_INSTANTIATE(signed T);          \
  QIXEL_INSTANTIATE(unsigned T)
// NOLINTEND(bugprone-macro-parentheses)
QIXEL_INSTANTIATE(float);
QIXEL_INSTANTIATE(double);
QIXEL_INSTANTIATE_BOTH_SIGNS(char);
QIXEL_INSTANTIATE_BOTH_SIGNS(short);
QIXEL_INSTANTIATE_BOTH_SIGNS(int);
QIXEL_INSTANTIATE_BOTH_SIGNS(long);
QIXEL_INSTANTIATE_BOTH_SIGNS(long long);

std::vector<std::string> member_texts(const Members& members, std::string_view name) {
  const Array& array = member(members, name);
  try {
    return read_texts(array);
  } catch (const Error& error) {
    fail_member(name, std::string("is not valid: ") + error.what());
  }
}

std::string member_text(const Members& members, std::string_view name) {
  return only(member_texts(members, name), name);
}

Members stored_members(FileKind kind) {
  return {{"format", text_array(name_of(kind))}, {"format_version", scalar_array(kFormatVersion)}};
}

FileKind stored_kind(const Members& members) {
  const auto format = members.find("format");
  if (format != members.end() && format->second.dtype.kind == 'U' && format->second.size() == 1) {
    for (const FileKind kind : {FileKind::circuit_set, FileKind::model}) {
      if (member_text(members, "format") == name_of(kind)) {
        return kind;
      }
    }
  }
  return FileKind::npz;
}

void check_stored(const Members& members, FileKind kind) {
  const FileKind found = stored_kind(members);
  if (found != kind) {
    fail("expected a " + std::string(name_of(kind)) + ", found " +
         (found == FileKind::npz ? "other arrays" : "a " + std::string(name_of(found))));
  }
  const int version = member_scalar<int>(members, "format_version");
  if (version < 1) {
    fail("there is no format version " + std::to_string(version));
  }
  if (version > kFormatVersion) {
    fail("format version " + std::to_string(version) + " is newer than this release reads (" +
         std::to_string(kFormatVersion) + "); update qixel");
  }
}

void put_encoding(Members& members, const Encoding& encoding) {
  members["side"] = scalar_array(encoding.side);
  members["channels"] = scalar_array(encoding.channels);
  members["order"] = text_array(name_of(encoding.order));
  members["patches"] = scalar_array(encoding.patches);
}

std::optional<Encoding> get_encoding(const Members& members) {
  if (!members.contains("side")) {
    return std::nullopt;
  }
  const Encoding encoding{
      member_scalar<int>(members, "side"), member_scalar<int>(members, "channels"),
      from_name<PixelOrder>(member_text(members, "order")), member_scalar<int>(members, "patches")};
  check(encoding);
  return encoding;
}

}  // namespace qixel
