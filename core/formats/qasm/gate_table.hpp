// The gates that an OpenQASM file may call: the standard ones, and those that it defines.
#pragma once

#include <deque>

#include "formats/qasm/expression.hpp"

namespace qixel::qasm {

struct Definition;

struct Call {
  std::string_view name;
  const Definition* gate = nullptr;
  std::vector<Term> angles;
  std::vector<Wire> qubits;  ///< Wires; inside a definition, places in its list of qubits.
};

struct Definition {
  std::size_t angles = 0;
  std::size_t qubits = 0;
  std::optional<OperationKind> operation;  ///< For a gate that is not made of others.
  bool is_phase = false;
  std::vector<Call> body;
  /// Of the body, in gates. Known ahead, so that a bomb is never unpacked.
  std::uint64_t cost = 0;
  int depth = 0;
};

/// Errors are thrown through the lexer, which knows the line.
class Gates {
 public:
  /// Starts with the standard gates, which a file may define anew, as Qiskit's exports do.
  explicit Gates(QasmVersion version);

  /// Reads a definition, after the word "gate".
  void define(Lexer& lexer);

  /// Reads the angles of a call, after the gate's name. The caller fills in the qubits.
  Call start_call(Lexer& lexer, std::string_view name, const Places& parameters = {}) const;

  /// Appends the operations of a call.
  void apply(const Lexer& lexer, const Call& call, Program& program);
  /// Counts towards the limit on gates.
  void spend(const Lexer& lexer, std::uint64_t cost);

 private:
  Call read_inner_call(Lexer& lexer, const Places& parameters, const Places& qubits) const;
  void expand(const Lexer& lexer, const Call& call, std::size_t first_parameter,
              std::span<const Wire> wires, Program& program);

  QasmVersion version_;
  std::deque<Definition> definitions_;  // Calls point into it.
  std::map<std::string_view, const Definition*> standard_;
  std::map<std::string_view, const Definition*> own_;
  std::vector<double> stack_;
  std::uint64_t cost_ = 0;
};

}  // namespace qixel::qasm
