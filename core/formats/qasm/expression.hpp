// OpenQASM's angles: arithmetic on numbers and a gate's parameters.
#pragma once

#include <map>

#include <qixel/qasm.hpp>

#include "formats/qasm/lexer.hpp"

namespace qixel::qasm {

/// Of the numbers and operators in one call, of the names in one list, and of registers.
inline constexpr std::size_t kMaxTerms = 10'000;

/// The place of each name in a gate's list of parameters or qubits.
using Places = std::map<std::string_view, std::size_t>;

/// One step of a calculation in postfix order.
struct Term {
  enum class Kind : std::uint8_t { number, parameter, unary, binary };

  Kind kind = Kind::number;
  std::uint32_t index = 0;  ///< Of the parameter or the operator.
  double number = 0;
};

/// Reads one expression onto the end of `terms`.
void read_expression(Lexer& lexer, QasmVersion version, const Places& parameters,
                     std::vector<Term>& terms);

/// Appends to `stack` the value of each expression in `terms`. The parameters are already on it,
/// from `first_parameter` on.
void evaluate(std::span<const Term> terms, std::size_t first_parameter, std::vector<double>& stack);

}  // namespace qixel::qasm
