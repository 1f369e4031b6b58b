#include <qixel/exports.hpp>
#include <qixel/results.hpp>

#include "support/testing.hpp"

using namespace qixel;

TEST_CASE("a text diagram has its rows in chain order") {
  Program program = read_qasm(
      "qreg q[3]; creg c[1]; ry(-0.5) q[0]; cx q[0], q[1]; cx q[2], q[1]; measure q[1] -> c[0];");
  program.chain = {1, 0, 2};
  CHECK(export_program(program, ExportFormat::text) ==
        "initial_layout: 0 1 2\n"
        "\n"
        "q1  ────────────⊕──⊕───M(c0)─\n"
        "                │  │\n"
        "q0  ─RY(-0.50)──●──┼─────────\n"
        "                   │\n"
        "q2  ───────────────●─────────\n");
  program.operations.resize(kMaxDiagramGates + 1);
  CHECK_FAILS(export_program(program, ExportFormat::svg), "at most 20000 gates");
}

TEST_CASE("names and labels stay text in every format") {
  CircuitSet circuits;
  circuits.add({{3, {0, 1, 2}, {{GateKind::ry, 0}}}, {1}}, 0.5, 20);
  const DataSet data{
      circuits, Encoding{2, 1}, {{"café\nboom"}, {0}}, {"<img src=x>&\r\xe2\x80\xa8!"}};
  for (const char* name : Names<ExportFormat>::values) {
    const auto format = from_name<ExportFormat>(name);
    if (format == ExportFormat::header) {
      continue;
    }
    const std::string text = export_program(program_of(data, 0), format);
    const char* file =
        format == ExportFormat::svg ? "&#60;img src=x&#62;&#38;  !" : "<img src=x>&  !";
    CHECK(text.find(file) != std::string::npos);
    CHECK(text.find("label: café boom\n") != std::string::npos);
  }
  CHECK_FAILS(program_of(data, 1), "no circuit 1");
}

TEST_CASE("a program's counts are those of its classical bits") {
  const std::string flip = "qreg q[3]; creg c[2]; x q[0];";
  CHECK(sample_program(read_qasm(flip), 5, 0)[0b100] == 5);
  CHECK(qiskit_key(0b100, 3) == "001");
  const Program measured = read_qasm(flip + "measure q[0] -> c[1]; measure q[2] -> c[0];");
  CHECK(sample_program(measured, 5, 0) == std::vector<std::uint32_t>{0, 5, 0, 0});
}

TEST_CASE("a global phase can be removed, and a relative one cannot") {
  const auto real = [](const char* text) { return real_amplitudes(simulate(read_qasm(text))); };
  const std::vector<double> expected{std::cos(2), std::sin(2)};
  CHECK(testing::max_difference(real("qreg q[1]; ry(4) q; gphase(1);"), expected) < 1e-15);
  CHECK_FAILS(real("qreg q[1]; h q; s q;"), "complex amplitudes");
}

TEST_CASE("initial_layout gives each wire's place, and only where the gates fit a line") {
  Program program = read_qasm("qreg q[3]; cx q[1], q[2]; cx q[0], q[2];");
  program.chain = {1, 2, 0};
  const std::string text = write_qasm(program);
  CHECK(text.find("\n// initial_layout: 2 0 1\n") != std::string::npos);
  CHECK(read_qasm(text).chain == program.chain);
  program.operations.push_back({OperationKind::cnot, 0, 1});
  CHECK(write_qasm(program).find("initial_layout") == std::string::npos);
  program.physical = {117, 3, 125};
  CHECK(read_qasm(write_qasm(program)).physical == program.physical);
}

TEST_CASE("an exported circuit reads back as its item") {
  CircuitSet circuits;
  circuits.add({{2, {1, 0}, {{GateKind::ry, 0}}}, {1}}, 0.5, 20);
  DataSet data{circuits,
               Encoding{2, 1, PixelOrder::snake, 1, EncodingKind::amplitude},
               {{"cat"}, {0}},
               {"a.png"},
               {1.0 / 3}};
  data.preparation = {.deskew = true, .centre = {0.1, 0.2, 0.3, 1e-9}};
  for (const auto version :
       {QasmVersion::two, QasmVersion::three, QasmVersion::braket, QasmVersion::pennylane}) {
    const Program converted =
        read_qasm(write_qasm(read_qasm(write_qasm(program_of(data, 0))), version));
    const DataSet read = data_set_of(converted);
    CHECK(read.encoding == data.encoding);
    CHECK(read.norms == data.norms);
    CHECK(read.preparation == data.preparation);
    CHECK(read.names == data.names);
    CHECK(read.labels.classes == data.labels.classes);
    CHECK(circuits_of(read).layouts == circuits.layouts);
  }
  CHECK_FALSE(described_item(read_qasm("// picture: a cat\nqreg q[1];")));
}

TEST_CASE("a routed circuit's state is that of its measured qubits") {
  const std::string gates =
      "bit[2] c; ry(1) $90; delay[8dt] $7; barrier $1, $90; x $5; swap $5, $120;";
  const std::string measured = "c[0] = measure $120; c[1] = measure $90;";
  const Program program = read_qasm(gates + measured);
  CHECK(program.physical == std::vector{5, 90, 120});
  CHECK(testing::max_difference(real_amplitudes(measured_state(program)),
                                std::vector{0.0, 0.0, std::cos(0.5), std::sin(0.5)}) < 1e-15);
  CHECK_FAILS(data_set_of(read_qasm(gates + "cx $90, $5;" + measured)),
              "measures 2 bits, but its state is on 3");
  const Program wide =
      read_qasm("OPENQASM 2.0; opaque delay(t) a; qreg q[133]; delay(9.0) q[3]; x q[132]; h q[4];");
  CHECK(wide.physical == std::vector{4, 132});
}
