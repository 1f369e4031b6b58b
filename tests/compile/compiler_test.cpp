#include <qixel/mps.hpp>

#include "targets.hpp"

using namespace qixel;
using namespace qixel::testing;

TEST_CASE("every layout and gate set keeps its budget and reports the true fidelity") {
  CompileOptions options = fast();
  options.gates = GENERATE(GateSet::so4, GateSet::sparse, GateSet::general);
  const bool sparse = options.gates == GateSet::sparse;
  double mean_error = 0;
  double mean_psnr = 0;
  for (const char* layout : Names<LayoutKind>::values) {
    for (const Encoding encoding : {Encoding{8, 1}, Encoding{8, 3, PixelOrder::rows}}) {
      CAPTURE(layout, name_of(options.gates), encoding.channels);
      options.layout = from_name<LayoutKind>(layout);
      const std::vector<double> target = picture_state(encoding, 1);
      const Compiled result = compile(target, encoding, options);

      const int blocks = 4 * (qubit_count(encoding) - 1);
      const int cnots = cnot_count(result.circuit.layout);
      CHECK(cnots >= (sparse ? 1 : 2) * blocks);
      CHECK(cnots <= (sparse ? 1 : options.gates == GateSet::so4 ? 2 : 3) * blocks);
      CHECK(keeps_to_its_line(result.circuit.layout));
      CHECK(std::abs(result.fidelity - true_fidelity(result.circuit, target)) < 1e-12);
      if (options.gates != GateSet::general) {
        CHECK(compile(picture_state(encoding, 2), encoding, options).circuit.layout ==
              result.circuit.layout);
      }
      mean_error += (1 - result.fidelity) / 8;
      mean_psnr += result.psnr / 8;
    }
  }
  // A fifth above today's errors.
  CHECK(mean_error < (sparse ? 0.0405 : 0.0061));
  CHECK(mean_psnr > (sparse ? 17.7 : 28.3));
}

TEST_CASE("one run gives a curve, and runs to the budgets on it do at least as well") {
  const Encoding encoding = GENERATE(Encoding{8}, amplitudes(16));
  const std::vector<double> target = picture_state(encoding, 3);
  CompileOptions options = fast();
  options.cnots = 30;
  options.layout = GENERATE(LayoutKind::folded, LayoutKind::automatic);
  Compiler compiler(target, encoding, options);
  for (double progress = 0; compiler.step();) {
    CHECK(compiler.progress() >= std::exchange(progress, compiler.progress()));
  }
  CHECK(compiler.progress() == 1);
  const std::vector<CurvePoint> curve = compiler.curve();
  CHECK(curve.size() > 12);

  double gain = 0;
  for (std::size_t i = 0; i < curve.size(); ++i) {
    options.cnots = curve[i].cnots;
    const Compiled alone = compile(target, encoding, options);
    const Circuit passed = compiler.result_at(i).circuit;
    CHECK(cnot_count(passed.layout) == curve[i].cnots);
    CHECK(std::abs(true_fidelity(passed, target) - curve[i].fidelity) < 1e-12);
    CHECK((i == 0 || curve[i].fidelity > curve[i - 1].fidelity));
    const double own_gain = true_fidelity(alone.circuit, target) - curve[i].fidelity;
    gain += own_gain;
    if (options.layout == LayoutKind::folded) {  // The automatic layout depends on the budget.
      CHECK(alone.circuit.layout == passed.layout);
      CHECK(own_gain > -1e-6);
    }
  }
  CHECK(gain > 0);
}

TEST_CASE("one layer is at least as good as the MPS of bond dimension 2") {
  Random random(4);
  CompileOptions options = fast();
  options.depth = 1;
  options.layout = LayoutKind::staircase;
  for (int trial = 0; trial < 10; ++trial) {
    const std::vector<double> target = random_state(6, random);
    const std::vector<Wire> backwards{5, 4, 3, 2, 1, 0};
    const double overlap = reference_overlap(truncate_bonds(target, backwards, 2), target);
    CHECK(compile(target, {}, options).fidelity > overlap * overlap - 1e-6);
  }
}

TEST_CASE("effort and freedom of placement each lower the error") {
  const Encoding encoding{8};
  const auto error = [&](Effort effort, Connectivity connectivity) {
    CompileOptions options;
    options.cnots = 14;
    options.effort = effort;
    options.connectivity = connectivity;
    const std::vector<double> target = picture_state(encoding, 5);
    const Circuit circuit = compile(target, encoding, options).circuit;
    CHECK(cnot_count(circuit.layout) <= 14);
    CHECK((connectivity == Connectivity::all || keeps_to_its_line(circuit.layout)));
    return 1 - true_fidelity(circuit, target);
  };
  const double normal = error(Effort::normal, Connectivity::line);
  CHECK(normal < 1.001 * error(Effort::fast, Connectivity::line));
  CHECK(error(Effort::best, Connectivity::line) < 0.9 * normal);
  CHECK(error(Effort::normal, Connectivity::all) < 0.96 * normal);
}

TEST_CASE("a fidelity goal is met with few CNOTs") {
  CompileOptions options = fast();
  const auto cnots_for = [&](const std::vector<double>& target, std::optional<Encoding> encoding) {
    const Circuit circuit = compile(target, encoding, options).circuit;
    CHECK(reference_overlap(reference_state(circuit), target) >=
          std::sqrt(options.fidelity.value_or(1)) - 1e-10);
    return cnot_count(circuit.layout);
  };
  options.fidelity = 1;
  for (const int level : {0, 77, 255}) {
    std::vector<double> constant(128);
    encode(Encoding{8}, std::vector<std::uint8_t>(64, level), std::span(constant));
    CHECK(cnots_for(constant, Encoding{8}) == 0);
  }
  for (const Encoding large : {Encoding{256, 1}, Encoding{128, 3}}) {
    std::vector<double> black(state_size(large));
    encode(large, std::vector<std::uint8_t>(picture_size(large)), std::span(black));
    CHECK(cnots_for(black, large) == 0);
  }
  CHECK(cnots_for({-0.6, 0.8}, {}) == 0);
  CHECK(cnots_for({0, 0.6, -0.8, 0}, {}) == 1);

  Random random(6);
  options.fidelity = 0.9999;
  for (int qubits = 3; qubits < 6; ++qubits) {
    CHECK(cnots_for(random_state(qubits, random), {}) < 1 << qubits);
  }
  options.fidelity = 0.99;
  CHECK(cnots_for(picture_state(Encoding{16}, 7), Encoding{16}) < 64);
  CHECK(cnots_for(picture_state(Encoding{128}, 7), Encoding{128}) < 128);
}

TEST_CASE("a long circuit has few CNOTs to spare") {
  Random random(9);
  CompileOptions options = fast();
  options.fidelity = 0.9999;
  const Compiled result = compile(random_state(9, random), {}, options);
  CHECK(result.fidelity >= 0.9999);
  // The state has 511 free values, and each CNOT brings two angles.
  CHECK(cnot_count(result.circuit.layout) < 1.07 * 256);
}

TEST_CASE("a large picture is fitted without its finest wires, and gets them back") {
  const Encoding encoding = GENERATE(Encoding{128, 1}, Encoding{64, 3});
  const std::vector<double> target = picture_state(encoding, 8);
  CompileOptions options = fast();
  options.depth = 2;
  const Compiled result = compile(target, encoding, options);
  CHECK(cnot_count(result.circuit.layout) == 56);
  CHECK(keeps_to_its_line(result.circuit.layout));
  CHECK(true_fidelity(result.circuit, target) > 0.95);
}

TEST_CASE("tiny pictures and patches compile") {
  const Encoding encoding =
      GENERATE(Encoding{2, 1}, Encoding{2, 3}, Encoding{4, 1, PixelOrder::snake, 4});
  DataSet data{Pictures{std::vector<std::uint8_t>(picture_size(encoding), 40)}, encoding, {}, {}};
  std::get<Pictures>(data.items).pixels.back() = 200;
  Compiler compiler(data, encoding.patches - 1, fast());
  while (compiler.step()) {
  }
  CHECK(compiler.result().fidelity > 0.999);
  CHECK_FAILS(Compiler(data, encoding.patches, fast()), "out of range");
}

TEST_CASE("bad targets and options are refused") {
  const std::vector<double> good{1, 2, 3, 4};
  CHECK_FAILS(compile(std::vector<double>{1, NAN}, {}), "NaN");
  CHECK_FAILS(compile(good, Encoding{}), "takes 11 qubits");
  CompileOptions options;
  options.depth = 0;
  CHECK_FAILS(compile(good, {}, options), "depth must be from 1");
  options.depth = 2000;
  CHECK_FAILS(compile(std::vector<double>(8, 1), {}, options), "the limit is 4096");
  options.fidelity = 0.5;
  CHECK_FAILS(compile(good, {}, options), "only one of");
  options = {};
  options.fidelity = NAN;
  CHECK_FAILS(compile(good, {}, options), "fidelity must be");
}
