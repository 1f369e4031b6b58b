#include <qixel/exports.hpp>

#include "support/testing.hpp"

using namespace qixel;

TEST_CASE("a text diagram has its rows in chain order") {
  Program program = read_qasm(
      "qreg q[3]; creg c[1]; ry(-0.5) q[0]; cx q[0], q[1]; cx q[2], q[1]; measure q[1] -> c[0];");
  program.chain = {1, 0, 2};
  CHECK(export_program(program, ExportFormat::text) ==
        "qubit mapping (wires in their order on a line): 1 0 2\n"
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
  CHECK(qiskit_counts_json(std::array{0U, 5U, 0U, 2U}) == "{\n  \"10\": 5,\n  \"11\": 2\n}\n");
  const Program measured = read_qasm(flip + "measure q[0] -> c[1]; measure q[2] -> c[0];");
  CHECK(sample_program(measured, 5, 0) == std::vector<std::uint32_t>{0, 5, 0, 0});
}

TEST_CASE("a global phase can be removed, and a relative one cannot") {
  const auto real = [](const char* text) { return real_amplitudes(simulate(read_qasm(text))); };
  const std::vector<double> expected{std::cos(2), std::sin(2)};
  CHECK(testing::max_difference(real("qreg q[1]; ry(4) q; gphase(1);"), expected) < 1e-15);
  CHECK_FAILS(real("qreg q[1]; h q; s q;"), "complex amplitudes");
}
