// OpenQASM text as tokens, one ahead.
#pragma once

#include "base/text.hpp"

namespace qixel::qasm {

enum class TokenKind : std::uint8_t { end, name, number, text, symbol };

struct Token {
  TokenKind kind = TokenKind::end;
  std::string_view spelling;  ///< With its quotes, for text.
};

class Lexer {
 public:
  /// `source` must outlive the lexer and its tokens.
  explicit Lexer(std::string_view source);

  const Token& peek() const noexcept { return next_; }
  Token take();
  /// Takes the next token if it is spelled so.
  bool accept(std::string_view spelling);

  // These take a token, or throw.
  void expect(std::string_view spelling);
  std::string_view name();
  /// Digits alone. A value over a billion comes back as a billion.
  int whole_number();

  /// Throws an Error about the line of the token last taken.
  [[noreturn]] void refuse(const std::string& reason) const;
  template <class First, class... Rest>
  [[noreturn]] void refuse(fmt::format_string<const First&, const Rest&...> pattern,
                           const First& first, const Rest&... rest) const {
    refuse(formatted(pattern, first, rest...));
  }
  /// Throws, saying that the next token is not `wanted`.
  [[noreturn]] void unexpected(const std::string& wanted);

 private:
  void skip_blanks();
  Token scan();

  std::string_view rest_;
  Token next_;
  std::size_t next_line_ = 1;
  std::size_t line_ = 1;
};

/// The value of a number token, correctly rounded and whatever the C locale.
double number_value(std::string_view spelling);

}  // namespace qixel::qasm
