// OpenQASM's statements: registers, calls and measurements.
#include <algorithm>
#include <numeric>
#include <set>

#include "circuit/wiring.hpp"
#include "formats/export/program_text.hpp"
#include "formats/qasm/gate_table.hpp"

namespace qixel::qasm {
namespace {

constexpr int kMaxBits = 100'000;  // And qubits declared, used or not.

// A register, or one element of it.
struct Range {
  int first = 0;
  int size = 1;
  bool whole = false;

  int operator[](int step) const noexcept { return first + (whole ? step : 0); }
};

struct Registers {
  const char* unit;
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
      } else if (lexer_.accept("box")) {
        lexer_.expect("{");
        ++open_boxes_;
      } else if (open_boxes_ > 0 && lexer_.accept("}")) {
        --open_boxes_;
      } else if (!lexer_.accept(";")) {
        statement();
        lexer_.expect(";");
      }
    }
    if (open_boxes_ > 0) {
      lexer_.expect("}");
    }
    number_wires();
    return std::move(program_);
  }

 private:
  // Until here, wires count in the order of their first gate. A program for a whole device keeps
  // only the qubits that have a gate.
  void number_wires() {
    const bool on_device = has_physical_ || qubits_.total > kMaxQubits;
    std::vector<int> kept = qubit_of_wire_;
    if (on_device) {
      std::sort(kept.begin(), kept.end());
      program_.physical = kept;
    } else {
      kept.resize(qubits_.total);
      std::iota(kept.begin(), kept.end(), 0);
    }
    if (kept.empty() && qubits_.total > 0) {
      lexer_.refuse("{} qubits are more than the limit of {}", qubits_.total, kMaxQubits);
    }
    if (kept.empty()) {
      lexer_.refuse("the file declares no qubits");
    }
    const auto place = [&](int qubit) {
      return static_cast<Wire>(std::find(kept.begin(), kept.end(), qubit) - kept.begin());
    };
    std::vector<Wire> places(qubit_of_wire_.size());
    std::transform(qubit_of_wire_.begin(), qubit_of_wire_.end(), places.begin(), place);
    renumber(program_.operations, places);
    program_.qubits = static_cast<int>(kept.size());
    for (const auto& [bit, qubit] : qubit_of_bit_) {
      if (place(qubit) < kept.size()) {
        program_.measured.push_back(place(qubit));
      }
    }
  }

  Wire wire_of(int qubit) {
    const auto wire =
        std::find(qubit_of_wire_.begin(), qubit_of_wire_.end(), qubit) - qubit_of_wire_.begin();
    if (wire == kMaxQubits) {
      lexer_.refuse("the gates use more qubits than the limit of {}", kMaxQubits);
    }
    if (wire == std::ssize(qubit_of_wire_)) {
      qubit_of_wire_.push_back(qubit);
    }
    return static_cast<Wire>(wire);
  }

  // From `open` to `close`, if it comes next.
  void skip_bracket(std::string_view open, std::string_view close) {
    if (lexer_.accept(open)) {
      while (!next_is(close) && !next_is(";") && lexer_.take().kind != TokenKind::end) {
      }
      lexer_.expect(close);
    }
  }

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
    } else if (word == "delay") {
      skip_bracket("[", "]");
      skip_bracket("(", ")");
      operands();
    } else if (word == "opaque" && lexer_.accept("delay")) {  // Qiskit declares it in version 2.
      skip_bracket("(", ")");
      lexer_.name();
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
      lexer_.refuse("there are more than {} registers", kMaxTerms);
    }
    if (registers.total > kMaxBits) {
      lexer_.refuse("{} {}s are more than the limit of {}", registers.total, registers.unit,
                    kMaxBits);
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
      lexer_.refuse("{} has no {} {}", excerpt(name), registers.unit, *index);
    }
    return index ? Range{all.first + *index} : all;
  }

  Range qubit_operand() {
    const bool physical = lexer_.accept("$");
    has_physical_ |= physical;
    if (has_physical_ && qubits_.total > 0) {
      lexer_.refuse("physical qubits such as $0 cannot be mixed with declared ones");
    }
    return physical ? Range{lexer_.whole_number()} : operand(qubits_, lexer_.name());
  }

  std::vector<Range> operands() {
    std::vector<Range> ranges;
    for (bool more = !next_is(";"); more; more = lexer_.accept(",")) {
      ranges.push_back(qubit_operand());
      if (ranges.size() > kMaxTerms) {
        lexer_.refuse("a list has more than {} qubits", kMaxTerms);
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
        if (measured_.contains(range[step])) {
          lexer_.refuse(excerpt(name) +
                        " follows a measurement of its qubit, which is not unitary");
        }
        call.qubits.push_back(wire_of(range[step]));
      }
      gates_.apply(lexer_, call, program_);
    }
  }

  void measure(Range qubits, std::optional<Range> bits) {
    if (bits && bits->size != qubits.size) {
      lexer_.refuse("a measurement needs as many bits as qubits");
    }
    gates_.spend(lexer_, qubits.size);
    for (int step = 0; step < qubits.size; ++step) {
      measured_.insert(qubits[step]);
      if (bits) {
        qubit_of_bit_[(*bits)[step]] = qubits[step];
      }
    }
  }

  Lexer lexer_;
  Gates gates_;
  Registers qubits_{"qubit"};
  Registers bits_{"bit"};
  bool has_physical_ = false;
  int open_boxes_ = 0;
  std::vector<int> qubit_of_wire_;
  std::set<int> measured_;
  std::map<int, int> qubit_of_bit_;
  Program program_;
};

}  // namespace
}  // namespace qixel::qasm

namespace qixel {

Program read_qasm(std::string_view text) {
  if (text.size() > kMaxQasmBytes) {
    fail("an OpenQASM file may have at most {} MiB", kMaxQasmBytes >> 20);
  }
  Program program = qasm::Reader(text).read();
  read_comments(text, program);
  return program;
}

}  // namespace qixel
