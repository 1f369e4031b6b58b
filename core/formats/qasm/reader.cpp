// OpenQASM's statements: registers, calls and measurements.
#include <algorithm>

#include "formats/export/program_text.hpp"
#include "formats/qasm/gate_table.hpp"

namespace qixel::qasm {
namespace {

constexpr int kMaxBits = 1'000'000;

// A register, or one element of it.
struct Range {
  int first = 0;
  int size = 1;
  bool whole = false;

  int operator[](int step) const noexcept { return first + (whole ? step : 0); }
};

struct Registers {
  const char* unit;
  int limit;
  int total = 0;
  std::map<std::string_view, Range> by_name{};
};

// The line is optional in OpenQASM 3 only, but people also leave it out of version 2.
QasmVersion read_version(Lexer& lexer) {
  if (!lexer.accept("OPENQASM")) {
    Lexer ahead = lexer;
    const bool two = ahead.accept("include") && ahead.accept("\"qelib1.inc\"");
    return two || ahead.accept("qreg") ? QasmVersion::two : QasmVersion::three;
  }
  const std::string_view number = lexer.take().spelling;
  const std::string_view major = number.substr(0, number.find('.'));
  if (major != "2" && major != "3") {
    lexer.refuse("OpenQASM version " + excerpt(number) + " is not supported, only 2 and 3");
  }
  lexer.expect(";");
  return major == "2" ? QasmVersion::two : QasmVersion::three;
}

class Reader {
 public:
  explicit Reader(std::string_view text) : lexer_(text), gates_(read_version(lexer_)) {}

  Program read() && {
    while (lexer_.peek().kind != TokenKind::end) {
      if (lexer_.accept("gate")) {
        gates_.define(lexer_);
      } else if (!lexer_.accept(";")) {
        statement();
        lexer_.expect(";");
      }
    }
    if (qubits_.total == 0) {
      lexer_.refuse("the file declares no qubits");
    }
    program_.qubits = qubits_.total;
    for (const auto& [bit, wire] : wire_of_bit_) {
      program_.measured.push_back(wire);
    }
    return std::move(program_);
  }

 private:
  void statement() {
    const std::string_view word = lexer_.name();
    if (word == "include") {
      include();
    } else if (word == "qreg" || word == "creg") {
      const std::string_view name = lexer_.name();
      declare(word == "qreg" ? qubits_ : bits_, name, subscript());
    } else if (word == "qubit" || word == "bit") {
      const std::optional<int> size = subscript();
      declare(word == "qubit" ? qubits_ : bits_, lexer_.name(), size);
    } else if (word == "barrier") {
      operands();
    } else if (word == "measure") {
      const Range qubits = qubit_operand();
      measure(qubits,
              lexer_.accept("->") ? std::optional(operand(bits_, lexer_.name())) : std::nullopt);
    } else if (bits_.by_name.contains(word) && (next_is("[") || next_is("="))) {
      const Range bits = operand(bits_, word);
      lexer_.expect("=");
      lexer_.expect("measure");
      measure(qubit_operand(), bits);
    } else {
      call(word);
    }
  }

  bool next_is(std::string_view spelling) const { return lexer_.peek().spelling == spelling; }

  void include() {
    if (lexer_.peek().kind != TokenKind::text) {
      lexer_.unexpected("a file name in quotes");
    }
    const std::string_view text = lexer_.take().spelling;
    const std::string_view file = text.substr(1, text.size() - 2);
    if (file != "qelib1.inc" && file != "stdgates.inc") {
      lexer_.refuse("cannot include " + excerpt(file) + ", only qelib1.inc and stdgates.inc");
    }
  }

  std::optional<int> subscript() {
    if (!lexer_.accept("[")) {
      return std::nullopt;
    }
    const int number = lexer_.whole_number();
    lexer_.expect("]");
    return number;
  }

  void declare(Registers& registers, std::string_view name, std::optional<int> size) {
    if (qubits_.by_name.contains(name) || bits_.by_name.contains(name)) {
      lexer_.refuse(excerpt(name) + " is declared twice");
    }
    registers.by_name[name] = {registers.total, size.value_or(1), size.has_value()};
    registers.total += size.value_or(1);
    if (registers.by_name.size() > kMaxTerms) {
      lexer_.refuse("there are more than " + std::to_string(kMaxTerms) + " registers");
    }
    if (registers.total > registers.limit) {
      lexer_.refuse(std::to_string(registers.total) + " " + registers.unit +
                    "s are more than the limit of " + std::to_string(registers.limit));
    }
  }

  Range operand(const Registers& registers, std::string_view name) {
    const auto found = registers.by_name.find(name);
    if (found == registers.by_name.end()) {
      lexer_.refuse(excerpt(name) + " is not a " + registers.unit + " register");
    }
    const Range all = found->second;
    const std::optional<int> index = subscript();
    if (index && *index >= all.size) {
      lexer_.refuse(excerpt(name) + " has no " + registers.unit + " " + std::to_string(*index));
    }
    return index ? Range{all.first + *index} : all;
  }

  Range qubit_operand() {
    if (lexer_.accept("$")) {
      lexer_.refuse("physical qubits such as $0 are not supported: export before transpiling");
    }
    return operand(qubits_, lexer_.name());
  }

  std::vector<Range> operands() {
    std::vector<Range> ranges;
    for (bool more = !next_is(";"); more; more = lexer_.accept(",")) {
      ranges.push_back(qubit_operand());
      if (ranges.size() > kMaxTerms) {
        lexer_.refuse("a list has more than " + std::to_string(kMaxTerms) + " qubits");
      }
    }
    return ranges;
  }

  // A gate given whole registers acts on each of their places in turn.
  void call(std::string_view name) {
    Call call = gates_.start_call(lexer_, name);
    const std::vector<Range> ranges = operands();
    std::optional<int> steps;
    for (const Range& range : ranges) {
      if (range.whole && std::exchange(steps, range.size).value_or(range.size) != range.size) {
        lexer_.refuse(excerpt(name) + " is given registers of different sizes");
      }
    }
    for (int step = 0; step < steps.value_or(1); ++step) {
      call.qubits.clear();
      for (const Range& range : ranges) {
        if (measured_[range[step]]) {
          lexer_.refuse(excerpt(name) +
                        " follows a measurement of its qubit, which is not unitary");
        }
        call.qubits.push_back(static_cast<Wire>(range[step]));
      }
      gates_.apply(lexer_, call, program_);
    }
  }

  void measure(Range qubits, std::optional<Range> bits) {
    if (bits && bits->size != qubits.size) {
      lexer_.refuse("a measurement needs as many bits as qubits");
    }
    for (int step = 0; step < qubits.size; ++step) {
      measured_[qubits[step]] = true;
      if (bits) {
        wire_of_bit_[(*bits)[step]] = static_cast<Wire>(qubits[step]);
      }
    }
  }

  Lexer lexer_;
  Gates gates_;
  Registers qubits_{"qubit", kMaxQubits};
  Registers bits_{"bit", kMaxBits};
  std::array<bool, kMaxQubits> measured_{};
  std::map<int, Wire> wire_of_bit_;
  Program program_;
};

// The chain from the comment that write_qasm leaves. A comment is never an error.
std::vector<Wire> read_chain(std::string_view text, int qubits) {
  std::vector<Wire> plain = plain_chain(qubits);
  const std::string lead = "\n// " + std::string(kChainNote);
  const std::size_t start = text.find(lead);
  if (start == std::string_view::npos) {
    return plain;
  }
  text.remove_prefix(start + lead.size());
  Lexer lexer(text.substr(0, text.find_first_not_of("0123456789 ")));
  std::vector<Wire> chain;
  while (lexer.peek().kind == TokenKind::number) {
    chain.push_back(static_cast<Wire>(std::min(lexer.whole_number(), qubits)));
  }
  return std::is_permutation(plain.begin(), plain.end(), chain.begin(), chain.end()) ? chain
                                                                                     : plain;
}

}  // namespace
}  // namespace qixel::qasm

namespace qixel {

Program read_qasm(std::string_view text) {
  if (text.size() > kMaxQasmBytes) {
    fail("an OpenQASM file may have at most " + std::to_string(kMaxQasmBytes >> 20) + " MiB");
  }
  Program program = qasm::Reader(text).read();
  program.chain = qasm::read_chain(text, program.qubits);
  return program;
}

}  // namespace qixel
