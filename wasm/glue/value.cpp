#include "value.hpp"

#include <algorithm>
#include <cmath>

namespace qixel::glue {
namespace {

std::string to_text(const val& value) {
  return val::global("String")(value).as<std::string>();
}

bool is_typed(const val& value) {
  return val::global("ArrayBuffer").call<bool>("isView", value);
}

}  // namespace

Arg::Arg(val value, std::string name) : value_(std::move(value)), name_(std::move(name)) {}
Arg::Arg(const Arg&) = default;
Arg::~Arg() = default;

Arg Arg::operator[](const char* key) const {
  val member = given() ? object().value_[std::string(key)] : val::undefined();
  return {std::move(member), name_.empty() ? key : name_ + '.' + key};
}

std::string Arg::kind() const {
  static const val kind_of = val::module_property("kindOf");
  return kind_of(value_).as<std::string>();
}

const Arg& Arg::require(bool holds, std::string_view expected) const {
  if (!holds) {
    refuse(expected);
  }
  return *this;
}

const Arg& Arg::object() const {
  return require(given() && value_.typeOf().as<std::string>() == "object", "an object");
}

void Arg::allow_only(std::initializer_list<std::string_view> lists) const {
  std::string known;
  for (const std::string_view list : lists) {
    known.append(list.empty() ? "" : " ").append(list);
  }
  for (const std::string& key : given() ? expect("an object").keys() : Notes{}) {
    if ((known + ' ').find(' ' + key + ' ') == std::string::npos && (*this)[key.c_str()].given()) {
      fail("{}.{} is not one of:{}", name_, key, known);
    }
  }
}

bool Arg::boolean() const {
  return require(value_.isTrue() || value_.isFalse(), "true or false").value_.isTrue();
}

double Arg::number() const {
  const bool finite = value_.isNumber() && std::isfinite(value_.as<double>());
  return require(finite, "a finite number").value_.as<double>();
}

double Arg::whole(double least, double most) const {
  const double number = value_.isNumber() ? value_.as<double>() : NAN;
  if (number != std::floor(number) || number < least || number > most) {
    refuse(formatted("a whole number from {} to {}", least, most));
  }
  return number;
}

std::string Arg::text() const {
  return require(value_.isString(), "a string").value_.as<std::string>();
}

std::vector<Arg> Arg::list() const {
  const int length = require(value_.isArray() || is_typed(value_), "an array")["length"].integer();
  std::vector<Arg> items;
  items.reserve(length);
  for (int index = 0; index < length; ++index) {
    items.emplace_back(value_[index], formatted("{}[{}]", name_, index));
  }
  return items;
}

std::vector<std::string> Arg::keys() const {
  return Arg(val::global("Object").call<val>("keys", object().value_), name_).texts();
}

std::vector<std::string> Arg::texts() const {
  std::vector<std::string> texts;
  for (const Arg& item : list()) {
    texts.push_back(item.value_.isNumber() ? to_text(item.value_) : item.text());
  }
  return texts;
}

Dtype Arg::dtype() const {
  const std::string type = kind();
  const bool bytes = type.starts_with("a Uint8");
  require(bytes || type == "a Float32Array" || type == "a Float64Array",
          "a Uint8Array, Float32Array or Float64Array");
  return {bytes ? 'u' : 'f', value_["BYTES_PER_ELEMENT"].as<std::size_t>()};
}

template <class T>
std::vector<T> Arg::array() const {
  std::vector<T> values;
  if (value_.isArray() && sizeof(T) > 1) {
    for (const Arg& item : list()) {
      values.push_back(std::is_integral_v<T> ? item.whole(0, UINT32_MAX) : item.number());
    }
    return values;
  }
  const std::string type = std::is_integral_v<T> ? formatted("a Uint{}", 8 * sizeof(T)) : "a Float";
  require(kind().starts_with(type), type + (std::is_integral_v<T> ? "Array" : "64Array"));
  values.resize(value_["length"].as<std::size_t>());
  view_of(std::span(values)).template call<void>("set", value_);
  return values;
}

template std::vector<std::uint8_t> Arg::array() const;
template std::vector<std::uint32_t> Arg::array() const;
template std::vector<double> Arg::array() const;

void Arg::blame(const std::function<void()>& action) const {
  try {
    action();
  } catch (const Error& error) {
    fail("{}: {}", name_, error.what());
  }
}

void Arg::refuse(std::string_view expected) const {
  fail("{} must be {}, not {}", name_, expected, kind());
}

std::size_t checked_size(std::uint64_t bytes) {
  return bytes < PTRDIFF_MAX - 64 ? static_cast<std::size_t>(bytes) : throw std::bad_alloc();
}

val to_js(std::string_view text) {
  constexpr std::size_t kLong = 1024;  // Embind looks at each byte twice before it decodes.
  static const val decoder = val::global("TextDecoder").new_();
  return text.size() < kLong ? val(std::string(text))
                             : decoder.call<val>("decode", view_of(bytes_of(text)));
}

val object(std::initializer_list<std::pair<const char*, val>> members) {
  val result = val::object();
  for (const auto& [key, value] : members) {
    set(result, key, value);
  }
  return result;
}

void set(const val& object, const char* key, const val& value) {
  if (!value.isUndefined()) {
    val(object).set(key, value);
  }
}

}  // namespace qixel::glue
