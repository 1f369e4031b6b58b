#include "formats/qasm/expression.hpp"

#include <cmath>
#include <numbers>

namespace qixel::qasm {
namespace {

template <class Value>
using Named = std::pair<std::string_view, Value>;

constexpr double kPi = std::numbers::pi;

constexpr Named<double> kConstants[] = {
    {"pi", kPi}, {"π", kPi}, {"tau", 2 * kPi}, {"τ", 2 * kPi}, {"euler", std::numbers::e}};

constexpr Named<double (*)(double)> kUnary[] = {
    {"-", [](double x) { return -x; }},
    {"sin", [](double x) { return std::sin(x); }},
    {"cos", [](double x) { return std::cos(x); }},
    {"tan", [](double x) { return std::tan(x); }},
    {"asin", [](double x) { return std::asin(x); }},
    {"acos", [](double x) { return std::acos(x); }},
    {"atan", [](double x) { return std::atan(x); }},
    {"arcsin", [](double x) { return std::asin(x); }},
    {"arccos", [](double x) { return std::acos(x); }},
    {"arctan", [](double x) { return std::atan(x); }},
    {"exp", [](double x) { return std::exp(x); }},
    {"ln", [](double x) { return std::log(x); }},
    {"log", [](double x) { return std::log(x); }},
    {"sqrt", [](double x) { return std::sqrt(x); }},
};

constexpr Named<double (*)(double, double)> kBinary[] = {
    {"+", [](double a, double b) { return a + b; }},
    {"-", [](double a, double b) { return a - b; }},
    {"*", [](double a, double b) { return a * b; }},
    {"/", [](double a, double b) { return a / b; }},
    {"//", [](double a, double b) { return std::floor(a / b); }},
    {"**", [](double a, double b) { return std::pow(a, b); }},
};

template <class Table>
std::optional<std::uint32_t> find(const Table& table, std::string_view name) {
  for (std::uint32_t i = 0; i < std::size(table); ++i) {
    if (table[i].first == name) {
      return i;
    }
  }
  return std::nullopt;
}

// Recursive descent. Each rule returns whether its value is an integer, because OpenQASM 3 divides
// those without a remainder.
struct ExpressionReader {
  Lexer& lexer;
  QasmVersion version;
  const Places& parameters;
  std::vector<Term>& terms;

  void push_binary(std::string_view name) {
    terms.push_back({Term::Kind::binary, find(kBinary, name).value_or(0)});
  }

  bool sum(int depth) {
    bool whole = product(depth);
    while (lexer.peek().spelling == "+" || lexer.peek().spelling == "-") {
      const std::string_view sign = lexer.take().spelling;
      whole &= product(depth);
      push_binary(sign);
    }
    return whole;
  }

  bool product(int depth) {
    bool whole = factor(depth);
    while (lexer.peek().spelling == "*" || lexer.peek().spelling == "/") {
      const std::string_view sign = lexer.take().spelling;
      whole &= factor(depth);
      push_binary(sign == "/" && whole && version == QasmVersion::three ? "//" : sign);
    }
    return whole;
  }

  bool factor(int depth) {
    if (depth > kMaxQasmNesting) {
      lexer.refuse("an angle is nested more than {} deep", kMaxQasmNesting);
    }
    if (terms.size() > kMaxTerms) {
      lexer.refuse("a gate's angles have more than {} terms", kMaxTerms);
    }
    if (lexer.accept("-")) {
      const bool whole = factor(depth + 1);
      terms.push_back({Term::Kind::unary, 0});
      return whole;
    }
    lexer.accept("+");
    bool whole = atom(depth);
    if (lexer.accept(version == QasmVersion::two ? "^" : "**")) {
      whole &= factor(depth + 1);
      push_binary("**");
    }
    return whole;
  }

  bool bracketed(int depth) {
    lexer.expect("(");
    const bool whole = sum(depth + 1);
    lexer.expect(")");
    return whole;
  }

  bool atom(int depth) {
    if (lexer.peek().spelling == "(") {
      return bracketed(depth);
    }
    if (lexer.peek().kind == TokenKind::number) {
      const std::string_view spelling = lexer.take().spelling;
      terms.push_back({Term::Kind::number, 0, number_value(spelling)});
      return spelling.find_first_of(".eE") == std::string_view::npos;
    }
    if (lexer.peek().kind != TokenKind::name) {
      lexer.unexpected("an angle");
    }
    const std::string_view name = lexer.name();
    if (const auto parameter = parameters.find(name); parameter != parameters.end()) {
      terms.push_back({Term::Kind::parameter, static_cast<std::uint32_t>(parameter->second)});
    } else if (const auto constant = find(kConstants, name)) {
      terms.push_back({Term::Kind::number, 0, kConstants[*constant].second});
    } else if (const auto function = find(kUnary, name)) {
      bracketed(depth);
      terms.push_back({Term::Kind::unary, *function});
    } else {
      lexer.refuse(excerpt(name) + " has no value");
    }
    return false;
  }
};

}  // namespace

void read_expression(Lexer& lexer, QasmVersion version, const Places& parameters,
                     std::vector<Term>& terms) {
  ExpressionReader{lexer, version, parameters, terms}.sum(0);
}

void evaluate(std::span<const Term> terms, std::size_t first_parameter,
              std::vector<double>& stack) {
  for (const Term& term : terms) {
    if (term.kind == Term::Kind::number) {
      stack.push_back(term.number);
    } else if (term.kind == Term::Kind::parameter) {
      stack.push_back(stack[first_parameter + term.index]);
    } else if (term.kind == Term::Kind::unary) {
      stack.back() = kUnary[term.index].second(stack.back());
    } else {
      const double right = stack.back();
      stack.pop_back();
      stack.back() = kBinary[term.index].second(stack.back(), right);
    }
  }
}

}  // namespace qixel::qasm
