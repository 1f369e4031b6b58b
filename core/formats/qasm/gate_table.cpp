#include "formats/qasm/gate_table.hpp"

#include <algorithm>
#include <cmath>

#include "formats/qasm/standard_gates.hpp"

namespace qixel::qasm {
namespace {

// Definitions take memory and long arithmetic takes time, so both count as gates.
constexpr std::uint64_t kCostOfDefining = 8;

std::uint64_t cost_of(const Call& call) {
  constexpr std::size_t kTermsPerGate = 32;
  return 1 + call.angles.size() / kTermsPerGate + call.gate->cost;
}

void check_count(const Lexer& lexer, std::string_view gate, const char* what, std::size_t wanted,
                 std::size_t given) {
  if (given != wanted) {
    lexer.refuse("{} takes {}, not {}", excerpt(gate), count_of(wanted, what), given);
  }
}

void check_qubits(const Lexer& lexer, const Call& call) {
  check_count(lexer, call.name, "qubit", call.gate->qubits, call.qubits.size());
  for (const Wire qubit : call.qubits) {
    if (std::count(call.qubits.begin(), call.qubits.end(), qubit) > 1) {
      lexer.refuse(excerpt(call.name) + " is given the same qubit twice");
    }
  }
}

Places read_names(Lexer& lexer) {
  Places places;
  do {
    const std::string_view name = lexer.name();
    if (!places.emplace(name, places.size()).second) {
      lexer.refuse(excerpt(name) + " is named twice");
    }
    if (places.size() > kMaxTerms) {
      lexer.refuse("a list has more than {} names", kMaxTerms);
    }
  } while (lexer.accept(","));
  return places;
}

void refuse_unsupported(const Lexer& lexer, std::string_view word) {
  const auto among = [&](std::initializer_list<std::string_view> words) {
    return std::find(words.begin(), words.end(), word) != words.end();
  };
  if (among({"if", "reset", "while", "switch"})) {
    lexer.refuse(excerpt(word) + " is not unitary, so the circuit has no single state");
  }
  if (among({"ctrl", "negctrl", "inv", "pow"})) {
    lexer.refuse("the gate modifier " + excerpt(word) + " is not supported");
  }
  if (among({"opaque", "for", "def", "defcal", "cal", "box", "input", "output", "const", "let",
             "extern", "int", "uint", "float", "angle", "bool", "array", "pragma"})) {
    lexer.refuse(excerpt(word) + " is not supported: only registers, gates and final measurements");
  }
}

}  // namespace

Gates::Gates(QasmVersion version) : version_(version) {
  const auto add = [&](std::string_view name, std::size_t angles, std::size_t qubits,
                       std::optional<OperationKind> operation) {
    own_[name] = &definitions_.emplace_back(Definition{angles, qubits, operation, !operation, {}});
  };
  add("ry", 1, 1, OperationKind::ry);
  add("rz", 1, 1, OperationKind::rz);
  add("u3", 3, 1, OperationKind::u3);
  add("cx", 0, 2, OperationKind::cnot);
  add("gphase", 1, 0, std::nullopt);
  for (Lexer lexer(kStandardGates); lexer.accept("gate");) {
    define(lexer);
  }
  own_.swap(standard_);
  std::erase_if(standard_, [](const auto& gate) { return gate.first.starts_with('_'); });
}

void Gates::define(Lexer& lexer) {
  const std::string_view name = lexer.name();
  if (own_.contains(name)) {
    lexer.refuse("gate " + excerpt(name) + " is defined twice");
  }
  Places parameters;
  if (lexer.accept("(") && !lexer.accept(")")) {
    parameters = read_names(lexer);
    lexer.expect(")");
  }
  const Places qubits = read_names(lexer);
  if (qubits.size() > kMaxQubits) {
    lexer.refuse("a gate may have at most {} qubits", kMaxQubits);
  }
  Definition gate{parameters.size(), qubits.size(), std::nullopt, false, {}};
  for (lexer.expect("{"); !lexer.accept("}"); lexer.expect(";")) {
    if (lexer.accept("barrier")) {
      read_names(lexer);
      continue;
    }
    const Call& call = gate.body.emplace_back(read_inner_call(lexer, parameters, qubits));
    gate.cost = std::min<std::uint64_t>(gate.cost + cost_of(call), kMaxQasmGates);
    gate.depth = std::max(gate.depth, call.gate->depth + 1);
    spend(lexer, 1 + call.angles.size());
  }
  if (gate.depth > kMaxQasmNesting) {
    lexer.refuse("gates are nested more than {} deep", kMaxQasmNesting);
  }
  spend(lexer, kCostOfDefining);
  own_[name] = &definitions_.emplace_back(std::move(gate));
}

Call Gates::start_call(Lexer& lexer, std::string_view name, const Places& parameters) const {
  const auto& gates = own_.contains(name) ? own_ : standard_;
  const auto found = gates.find(name);
  if (found == gates.end()) {
    refuse_unsupported(lexer, name);
    lexer.refuse("unknown gate " + excerpt(name));
  }
  Call call{name, found->second, {}, {}};
  std::size_t angles = 0;
  if (lexer.accept("(") && !lexer.accept(")")) {
    do {
      read_expression(lexer, version_, parameters, call.angles);
      ++angles;
    } while (lexer.accept(","));
    lexer.expect(")");
  }
  check_count(lexer, name, "angle", call.gate->angles, angles);
  return call;
}

Call Gates::read_inner_call(Lexer& lexer, const Places& parameters, const Places& qubits) const {
  Call call = start_call(lexer, lexer.name(), parameters);
  for (bool more = lexer.peek().spelling != ";"; more; more = lexer.accept(",")) {
    const std::string_view name = lexer.name();
    if (!qubits.contains(name)) {
      lexer.refuse(excerpt(name) + " is not one of this gate's qubits");
    }
    call.qubits.push_back(static_cast<Wire>(qubits.at(name)));
  }
  check_qubits(lexer, call);
  return call;
}

void Gates::spend(const Lexer& lexer, std::uint64_t cost) {
  cost_ += cost;
  if (cost_ > kMaxQasmGates) {
    lexer.refuse("the circuit has more than {} gates", kMaxQasmGates);
  }
}

void Gates::apply(const Lexer& lexer, const Call& call, Program& program) {
  check_qubits(lexer, call);
  spend(lexer, cost_of(call));
  expand(lexer, call, 0, call.qubits, program);
}

void Gates::expand(const Lexer& lexer, const Call& call, std::size_t first_parameter,
                   std::span<const Wire> wires, Program& program) {
  const std::size_t first_angle = stack_.size();
  evaluate(call.angles, first_parameter, stack_);
  const auto angles = std::span(stack_).subspan(first_angle);
  program.phase += call.gate->is_phase ? angles[0] : 0;
  const auto finite = [](double angle) { return std::isfinite(angle); };
  if (!std::all_of(angles.begin(), angles.end(), finite) || !finite(program.phase)) {
    lexer.refuse("an angle of " + excerpt(call.name) + " is not a finite number");
  }
  if (const auto kind = call.gate->operation) {
    Operation operation{*kind, wires[0], wires.size() == 2 ? wires[1] : Wire{0}};
    std::copy(angles.begin(), angles.end(), operation.angles.begin());
    program.operations.push_back(operation);
  }
  for (const Call& inner : call.gate->body) {
    std::array<Wire, kMaxQubits> inner_wires{};
    std::transform(inner.qubits.begin(), inner.qubits.end(), inner_wires.begin(),
                   [&](Wire place) { return wires[place]; });
    expand(lexer, inner, first_angle, std::span(inner_wires).first(inner.qubits.size()), program);
  }
  stack_.resize(first_angle);
}

}  // namespace qixel::qasm
