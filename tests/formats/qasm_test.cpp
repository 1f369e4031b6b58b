// tests/interop compares every standard gate and every export with Qiskit and PennyLane.
#include <numbers>

#include <qixel/exports.hpp>
#include <qixel/sim.hpp>

#include "support/testing.hpp"

using namespace qixel;
using testing::max_difference;

namespace {

using Complex = std::complex<double>;
constexpr double kPi = std::numbers::pi;

Program two(const std::string& body) {
  return read_qasm("OPENQASM 2.0;\nqreg q[3]; creg c[3];\n" + body);
}

double angle(const std::string& expression, const std::string& version = "2.0") {
  const std::string text = "OPENQASM " + version + "; qreg q[1]; ry(" + expression + ") q[0];";
  return read_qasm(text).operations[0].angles[0];
}

Program random_program(int qubits, int gates, Random& random) {
  Program program{qubits, folded_chain(qubits), {}, 0, {}, {}};
  for (int i = 0; i < gates; ++i) {
    const auto kind = static_cast<OperationKind>(random.below(qubits > 1 ? 4 : 3));
    Operation& operation = program.operations.emplace_back(Operation{kind});
    operation.wire = random.below(qubits);
    if (kind == OperationKind::cnot) {
      operation.target = (operation.wire + 1 + random.below(qubits - 1)) % qubits;
    } else {
      std::generate_n(operation.angles.begin(), kind == OperationKind::u3 ? 3 : 1,
                      [&] { return 3 * random.normal(); });
    }
  }
  return program;
}

std::vector<double> complex_parts(const Program& program) {
  State state = simulate(program);
  state.parts.resize(2 * state.size());
  return state.parts;
}

// One gate at a time, with u3 as its three rotations.
std::vector<double> plain_simulation(const Program& program) {
  std::vector<Complex> state(1 << program.qubits);
  state[0] = 1;
  for (const Operation& operation : program.operations) {
    const std::size_t bit = state.size() >> (operation.wire + 1);
    const auto [t, p, l] = operation.angles;
    for (std::size_t i = 0; i < state.size(); ++i) {
      const std::size_t flipped = i ^ (state.size() >> (operation.target + 1));
      if (operation.kind == OperationKind::cnot) {
        if ((i & bit) != 0 && i < flipped) {
          std::swap(state[i], state[flipped]);
        }
      } else if (operation.kind == OperationKind::rz) {
        state[i] *= std::polar(1.0, (i & bit) != 0 ? t / 2 : -t / 2);
      } else if ((i & bit) == 0) {
        const Complex zero = state[i];
        const Complex one = state[i + bit] * std::polar(1.0, l);
        state[i] = std::cos(t / 2) * zero - std::sin(t / 2) * one;
        state[i + bit] = (std::sin(t / 2) * zero + std::cos(t / 2) * one) * std::polar(1.0, p);
      }
    }
  }
  std::vector<double> parts(2 * state.size());
  for (std::size_t i = 0; i < state.size(); ++i) {
    parts[i] = state[i].real();
    parts[state.size() + i] = state[i].imag();
  }
  return parts;
}

// Column k is the state that a two-qubit program makes from |k>.
Matrix4<Complex> matrix_of(const Program& program) {
  Matrix4<Complex> matrix;
  for (int k = 0; k < 4; ++k) {
    const int first = k / 2;
    Program from_k = program;
    from_k.operations.insert(from_k.operations.begin(), {{OperationKind::ry, 0, 0, {first * kPi}},
                                                         {OperationKind::ry, 1, 0, {k % 2 * kPi}}});
    const auto state = plain_simulation(from_k);
    for (int row = 0; row < 4; ++row) {
      matrix[4 * row + k] = Complex(state[row], state[4 + row]) * std::polar(1.0, program.phase);
    }
  }
  return matrix;
}

}  // namespace

TEST_CASE("fused simulation equals one gate at a time") {
  Random random(1);
  for (const auto& [qubits, gates] :
       {std::pair{1, 9}, {2, 0}, {3, 2}, {5, 4}, {7, 300}, {3, 20000}}) {
    const Program program = random_program(qubits, gates, random);
    CHECK(max_difference(complex_parts(program), plain_simulation(program)) < 1e-12);
  }
}

TEST_CASE("a state larger than the cache gives the same, tile by tile") {
  Random random(4);
  Program program = random_program(18, 40, random);
  for (Wire wire = 0; wire < 17; ++wire) {
    const Wire next = wire + 1;
    program.operations.push_back({OperationKind::u3, wire, 0, {1, 2, 0.1 * wire}});
    program.operations.push_back({OperationKind::cnot, wire, next});
  }
  CHECK(max_difference(complex_parts(program), plain_simulation(program)) < 1e-12);
}

TEST_CASE("any two-qubit unitary becomes three CNOTs") {
  Random random(2);
  std::vector<Program> programs;
  for (const char* gates : {"", "cx q[0], q[1];", "swap q[0], q[1];", "h q; cz q[0], q[1];", "x q;",
                            "rzz(1e-9) q[0], q[1]; rxx(2e-8) q[0], q[1];", "csx q[1], q[0];"}) {
    programs.push_back(read_qasm(std::string("qreg q[2];") + gates));
  }
  for (int i = 0; i < 100; ++i) {
    programs.push_back(random_program(2, i / 2, random));
  }
  for (const Program& original : programs) {
    Program rebuilt{2, {0, 1}, {}, 0, {}, {}};
    append_block(rebuilt, {{0, 1}, matrix_of(original)});
    CHECK(max_difference(matrix_of(rebuilt), matrix_of(original)) < 1e-10);
    CHECK(std::count_if(rebuilt.operations.begin(), rebuilt.operations.end(),
                        [](const Operation& o) { return o.kind == OperationKind::cnot; }) == 3);
  }
  CHECK_FAILS(append_block(programs[0], {{0, 1}, {}}), "not unitary");
}

TEST_CASE("a written program reads back to the bit") {
  Random random(3);
  Program program = random_program(5, 200, random);
  for (const double value : {1e-10, 0.0, 3.0, -1e300, 5e-324, 1e16, 123456789012345678.0}) {
    program.operations.push_back({OperationKind::ry, 0, 0, {value}});
  }
  program.measured = {4, 0, 2};
  program.notes = {"two\nlines; x q[0];", "a\rb */ \xff"};
  for (const QasmVersion version : {QasmVersion::two, QasmVersion::three}) {
    const std::string text = write_qasm(program, version);
    const Program read = read_qasm(text);
    CHECK(read.operations == program.operations);
    CHECK(read.measured == program.measured);
    CHECK(text.find("ry(1.0e-10) q[0];") != std::string::npos);
    CHECK(text.find("ry(3.0) q[0];") != std::string::npos);
  }
}

TEST_CASE("an RY/CNOT file gives its circuit back") {
  const Circuit circuit{{2, {1, 0}, {{GateKind::ry, 1}, {GateKind::cnot, 1, 0}}}, {0.1}};
  const Circuit read = to_circuit(read_qasm(write_qasm(to_program(circuit)))).value_or(Circuit{});
  CHECK(read.layout == circuit.layout);
  CHECK(read.angles == circuit.angles);
  CHECK_FALSE(to_circuit(two("h q[0];")));
}

TEST_CASE("angles are arithmetic") {
  for (const char* spelling : {"1.0e-10", "1e-10", "1.e-10", ".1E-9", "0.00000000000001e+4"}) {
    CHECK(angle(spelling) == 1e-10);
  }
  CHECK(angle("-pi/2") == -kPi / 2);
  CHECK(angle("pi*-0.25") == -kPi / 4);
  CHECK(angle("1 - 2 - 3 * (4 + 1) / 2") == -8.5);
  CHECK(angle("-2^2^-1") == -std::sqrt(2));
  CHECK(angle("sqrt(4) * cos(0)") == 2);
  CHECK(angle("2**3 * π", "3.0") == 8 * kPi);
  CHECK(angle("3/2 + 3./2", "3") == 2.5);
}

TEST_CASE("registers, definitions and files as people save them") {
  const Program program = read_qasm(
      "\xef\xbb\xbf/* a\r\nb */ OPENQASM 3;\r\ninclude 'stdgates.inc';\r\n"
      "gate h(x, y) a, b { ry(x - y) b; barrier a; cx a, b; }\r\n"
      "qubit a; qubit[2] b; bit[2] c; h(3, 1) a, b; barrier; c = measure b; ry(1) a; // end");
  CHECK(program.operations == std::vector<Operation>{{OperationKind::ry, 1, 0, {2}},
                                                     {OperationKind::cnot, 0, 1},
                                                     {OperationKind::ry, 2, 0, {2}},
                                                     {OperationKind::cnot, 0, 2},
                                                     {OperationKind::ry, 0, 0, {1}}});
  CHECK(program.measured == std::vector<Wire>{1, 2});
}

TEST_CASE("what cannot be run is refused with its line") {
  for (const auto& [body, message] : std::initializer_list<std::pair<const char*, const char*>>{
           {"qreg r[64];", "line 3: 67 qubits are more than the limit of 26"},
           {"qreg r[64]; h r;", "line 3: the gates use more qubits than the limit of 26"},
           {"#pragma braket noise bit_flip(0.1) q[0]", "line 3: expected a name"},
           {"qreg r[99999999999999999999];", "more than the limit"},
           {"\nfoo q[0];", "line 4: unknown gate \"foo\""},
           {"if(c==1) x q[0];", "line 3: \"if\" is not unitary"},
           {"reset q[0];", "line 3: \"reset\" is not unitary"},
           {"measure q -> c;\nh q[1];", "line 4: \"h\" follows a measurement"},
           {"inv @ s q[0];", "modifier"},
           {"opaque g a;", "not supported"},
           {"x $0;", "physical qubits"},
           {"include \"mine.inc\";", "cannot include"},
           {"x q[0]\nx q[1];", "line 3: expected \";\""},
           {"x q[", "the file ends"},
           {"/* x", "never closed"},
           {"x q[3];", "has no qubit 3"},
           {"x c[0];", "not a qubit register"},
           {"qreg c[1];", "declared twice"},
           {"cx q[0], q[0];", "same qubit twice"},
           {"cx q[0];", "takes 2 qubits, not 1"},
           {"ry q[0];", "takes 1 angle, not 0"},
           {"qreg r[2]; cx q, r;", "different sizes"},
           {"measure q -> c[0];", "as many bits"},
           {"ry(1/0) q[0];", "not a finite number"},
           {"ry(theta) q[0];", "has no value"},
           {"gate g a { g a; }", "unknown gate \"g\""},
           {"gate g a { x b; }", "not one of this gate's qubits"},
           {"gate g a {} gate g a {}", "defined twice"},
           {"gate g a, a {}", "named twice"}}) {
    const std::string statements = body;
    CHECK_FAILS(two(statements), message);
  }
  CHECK_FAILS(read_qasm(""), "no qubits");
  CHECK_FAILS(read_qasm("OPENQASM 4;"), "only 2 and 3");
}

TEST_CASE("limits are checked before any work") {
  const auto tower = [](int height, int calls) {
    std::string text = "gate g0 a { }";
    for (int level = 1; level <= height; ++level) {
      text.append("gate g").append(std::to_string(level)).append(" a {");
      for (int call = 0; call < calls; ++call) {
        text.append(" g").append(std::to_string(level - 1)).append(" a;");
      }
      text += "}";
    }
    return text.append("g").append(std::to_string(height)).append(" q[0];");
  };
  CHECK(two(tower(60, 1)).operations.empty());
  CHECK_FAILS(two(tower(60, 4)), "more than 4000000 gates");
  CHECK_FAILS(two(tower(100, 1)), "nested more than 64");
  std::string sum = "0";
  std::string operands = "barrier q";
  for (int i = 0; i < 10000; ++i) {
    sum += "+1";
    operands += ",q";
  }
  CHECK_FAILS(angle(sum), "more than 10000 terms");
  CHECK_FAILS(two(operands), "more than 10000 qubits");
  CHECK_FAILS(angle(std::string(100000, '(')), "nested more than 64");
  CHECK_FAILS(angle(std::string(100000, '-')), "nested more than 64");
}
