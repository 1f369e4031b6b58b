// Typed access to the arrays of an .npz file.
#include <algorithm>
#include <cmath>
#include <limits>

#include "formats/array/storage.hpp"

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
    fail_member(name, formatted("should hold one value, not {}", values.size()));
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

}  // namespace qixel
