#include "formats/qasm/lexer.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>

namespace qixel::qasm {
namespace {

constexpr int kHugeNumber = 1'000'000'000;

// OpenQASM 3 allows letters beyond ASCII.
bool is_in_name(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_' ||
         static_cast<unsigned char>(c) >= 0x80;
}

std::size_t end_of_run(std::string_view text, std::size_t from, bool (*belongs)(char)) {
  return std::find_if_not(text.begin() + from, text.end(), belongs) - text.begin();
}

char at(std::string_view text, std::size_t index) {
  return index < text.size() ? text[index] : '\0';
}

std::size_t number_length(std::string_view text) {
  std::size_t end = end_of_run(text, 0, is_digit);
  if (at(text, end) == '.') {
    end = end_of_run(text, end + 1, is_digit);
  }
  const std::size_t exponent = end + (at(text, end + 1) == '-' || at(text, end + 1) == '+' ? 2 : 1);
  const bool scaled =
      (at(text, end) == 'e' || at(text, end) == 'E') && is_digit(at(text, exponent));
  return scaled ? end_of_run(text, exponent, is_digit) : end;
}

}  // namespace

double number_value(std::string_view spelling) {
  double value = 0;
  fast_float::from_chars(spelling.data(), spelling.data() + spelling.size(), value);
  return value;
}

Lexer::Lexer(std::string_view source) : rest_(source) {
  if (constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
      rest_.starts_with(kByteOrderMark)) {
    rest_.remove_prefix(kByteOrderMark.size());
  }
  next_ = scan();
}

void Lexer::skip_blanks() {
  while (!rest_.empty()) {
    std::size_t length = 1;
    // These two of Braket's pragmas leave the state alone.
    if (rest_.starts_with("//") || rest_.starts_with("#pragma braket result") ||
        rest_.starts_with("#pragma braket verbatim")) {
      length = std::min(rest_.find_first_of("\r\n"), rest_.size());
    } else if (rest_.starts_with("/*")) {
      const std::size_t close = rest_.find("*/", 2);
      if (close == std::string_view::npos) {
        line_ = next_line_;
        refuse("this comment is never closed");
      }
      length = close + 2;
    } else if (rest_[0] != ' ' && rest_[0] != '\n' && rest_[0] != '\r' && rest_[0] != '\t') {
      return;
    }
    next_line_ += std::count(rest_.begin(), rest_.begin() + length, '\n');
    rest_.remove_prefix(length);
  }
}

Token Lexer::scan() {
  skip_blanks();
  if (rest_.empty()) {
    return {};
  }
  const char first = rest_[0];
  TokenKind kind = TokenKind::symbol;
  std::size_t length = rest_.starts_with("->") || rest_.starts_with("**") ? 2 : 1;
  if (is_digit(first) || (first == '.' && is_digit(at(rest_, 1)))) {
    kind = TokenKind::number;
    length = number_length(rest_);
  } else if (is_in_name(first)) {
    kind = TokenKind::name;
    length = end_of_run(rest_, 0, is_in_name);
  } else if (first == '"' || first == '\'') {
    if (const std::size_t close = rest_.find_first_of("\"'\n", 1); at(rest_, close) == first) {
      kind = TokenKind::text;
      length = close + 1;
    }
  }
  const Token token{kind, rest_.substr(0, length)};
  rest_.remove_prefix(length);
  return token;
}

Token Lexer::take() {
  if (next_.kind != TokenKind::end) {
    line_ = next_line_;
  }
  return std::exchange(next_, scan());
}

bool Lexer::accept(std::string_view spelling) {
  if (next_.spelling != spelling) {
    return false;
  }
  take();
  return true;
}

void Lexer::expect(std::string_view spelling) {
  if (!accept(spelling)) {
    unexpected(excerpt(spelling));
  }
}

std::string_view Lexer::name() {
  if (next_.kind != TokenKind::name) {
    unexpected("a name");
  }
  return take().spelling;
}

int Lexer::whole_number() {
  if (next_.kind != TokenKind::number ||
      !std::all_of(next_.spelling.begin(), next_.spelling.end(), is_digit)) {
    unexpected("a whole number");
  }
  return static_cast<int>(std::min<double>(number_value(take().spelling), kHugeNumber));
}

void Lexer::refuse(const std::string& reason) const {
  fail("line {}: {}", line_, reason);
}

void Lexer::unexpected(const std::string& wanted) {
  if (next_.kind == TokenKind::end) {
    refuse("expected " + wanted + ", but the file ends");
  }
  // A missing semicolon belongs to the line before the token that shows it.
  line_ = wanted == excerpt(";") ? line_ : next_line_;
  refuse("expected " + wanted + ", not " + excerpt(next_.spelling));
}

}  // namespace qixel::qasm
