#include "value.hpp"

#include <algorithm>
#include <cmath>

namespace qixel::glue {
namespace {

std::string to_text(const val& value) {
  return val::global("String")(value).as<std::string>();
}

// "Float64Array" and the like, or nothing. Unlike instanceof, it holds across frames.
std::string typed_array_name(const val& value) {
  if (!val::global("ArrayBuffer").call<bool>("isView", value)) {
    return {};
  }
  return to_text(value[val::global("Symbol")["toStringTag"]]);
}

bool is_object(const val& value) {
  return !value.isNull() && value.typeOf().as<std::string>() == "object";
}

std::string describe(const val& value) {
  if (value.isNumber() || value.isUndefined() || value.isNull()) {
    return to_text(value);
  }
  if (value.isArray()) {
    return "an array";
  }
  const std::string typed = typed_array_name(value);
  if (!typed.empty()) {
    return "this " + typed;
  }
  return is_object(value) ? "an object" : "a " + value.typeOf().as<std::string>();
}

bool has_word(std::string_view words, const std::string& word) {
  return (' ' + std::string(words) + ' ').find(' ' + word + ' ') != std::string::npos;
}

template <class T>
constexpr const char* kArrayNames = nullptr;
template <>
constexpr const char* kArrayNames<std::uint8_t> = "Uint8Array Uint8ClampedArray";
template <>
constexpr const char* kArrayNames<std::uint32_t> = "Uint32Array";
template <>
constexpr const char* kArrayNames<double> = "Float64Array Float32Array";

}  // namespace

Arg::Arg(val value, std::string name) : value_(std::move(value)), name_(std::move(name)) {}
Arg::Arg(const Arg&) = default;
Arg::~Arg() = default;

Arg Arg::operator[](const char* key) const {
  val member = given() ? object().value_[std::string(key)] : val::undefined();
  return {std::move(member), name_.empty() ? key : name_ + '.' + key};
}

bool Arg::given() const {
  return !value_.isUndefined() && !value_.isNull();
}

const Arg& Arg::object() const {
  if (!is_object(value_)) {
    refuse("an object");
  }
  return *this;
}

void Arg::allow_only(std::initializer_list<std::string_view> lists) const {
  if (!given()) {
    return;
  }
  std::string known;
  for (const std::string_view list : lists) {
    known.append(known.empty() || list.empty() ? "" : " ").append(list);
  }
  for (const std::string& key : keys()) {
    if (!has_word(known, key) && (*this)[key.c_str()].given()) {
      fail(std::string(name_).append(".").append(key).append(" is not one of: ").append(known));
    }
  }
}

bool Arg::boolean() const {
  if (!value_.isTrue() && !value_.isFalse()) {
    refuse("true or false");
  }
  return value_.isTrue();
}

double Arg::number() const {
  if (!value_.isNumber() || !std::isfinite(value_.as<double>())) {
    refuse("a finite number");
  }
  return value_.as<double>();
}

double Arg::whole(double least, double most) const {
  const double number = value_.isNumber() ? value_.as<double>() : NAN;
  if (number != std::floor(number) || number < least || number > most) {
    refuse("a whole number from " + to_text(val(least)) + " to " + to_text(val(most)));
  }
  return number;
}

int Arg::integer(int least, int most) const {
  return static_cast<int>(whole(least, most));
}

std::uint64_t Arg::big() const {
  constexpr double kLargestExact = 9007199254740991.0;
  return static_cast<std::uint64_t>(whole(0, kLargestExact));
}

std::string Arg::text() const {
  if (!value_.isString()) {
    refuse("a string");
  }
  return value_.as<std::string>();
}

std::vector<Arg> Arg::list() const {
  if (!value_.isArray() && typed_array_name(value_).empty()) {
    refuse("an array");
  }
  std::vector<Arg> items;
  const int length = Arg(value_["length"], name_ + ".length").integer();
  items.reserve(length);
  for (int index = 0; index < length; ++index) {
    items.emplace_back(value_[index], name_ + '[' + std::to_string(index) + ']');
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
  const std::string name = typed_array_name(value_);
  if (has_word(kArrayNames<std::uint8_t>, name)) {
    return kDtypeOf<std::uint8_t>;
  }
  if (!has_word(kArrayNames<double>, name)) {
    refuse("a Uint8Array, Float32Array or Float64Array");
  }
  return {'f', value_["BYTES_PER_ELEMENT"].as<std::size_t>()};
}

template <class T>
std::vector<T> Arg::array() const {
  std::vector<T> values;
  if (has_word(kArrayNames<T>, typed_array_name(value_))) {
    values.resize(value_["length"].as<std::size_t>());
    view_of(std::span(values)).template call<void>("set", value_);
  } else if (value_.isArray() && sizeof(T) > 1) {
    for (const Arg& item : list()) {
      values.push_back(std::is_integral_v<T> ? item.whole(0, UINT32_MAX) : item.number());
    }
  } else {
    const std::string_view names = kArrayNames<T>;
    refuse("a " + std::string(names.substr(0, names.find(' '))));
  }
  return values;
}

template std::vector<std::uint8_t> Arg::array() const;
template std::vector<std::uint32_t> Arg::array() const;
template std::vector<double> Arg::array() const;

void Arg::blame(const std::function<void()>& action) const {
  try {
    action();
  } catch (const Error& error) {
    fail(name_ + ": " + error.what());
  }
}

void Arg::refuse(const std::string& expected) const {
  fail(name_ + " must be " + expected + ", not " + describe(value_));
}

std::size_t checked_size(std::uint64_t bytes) {
  if (bytes >= PTRDIFF_MAX - 64) {
    throw std::bad_alloc();
  }
  return static_cast<std::size_t>(bytes);
}

val to_js(double number) {
  return val(number);
}

val to_js(std::string_view text) {
  constexpr std::size_t kLong = 1024;  // Embind looks at each byte twice before it decodes.
  if (text.size() < kLong) {
    return val(std::string(text));
  }
  static const val decoder = val::global("TextDecoder").new_();
  return decoder.call<val>("decode", view_of(bytes_of(text)));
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

void push(const val& list, const val& value) {
  list.call<void>("push", value);
}

}  // namespace qixel::glue
