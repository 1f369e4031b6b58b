#include "targets.hpp"

using namespace qixel;
using namespace qixel::testing;

namespace {

// The CNOTs of a circuit that must prepare the target exactly.
int exact_with(const std::vector<double>& target, const CompileOptions& options,
               const std::optional<Encoding>& encoding = {}) {
  const Circuit circuit = compile(target, encoding, options).circuit;
  CHECK(true_fidelity(circuit, target) > 1 - 1e-8);
  CHECK((options.connectivity == Connectivity::all || keeps_to_its_line(circuit.layout)));
  return cnot_count(circuit.layout);
}

std::vector<double> product_state(int qubits) {
  std::vector<double> state{1};
  for (int wire = 0; wire < qubits; ++wire) {
    const std::size_t size = state.size();
    state.resize(2 * size);
    for (std::size_t i = 0; i < size; ++i) {
      state[size + i] = state[i] * std::sin(1.0 + wire);
      state[i] *= std::cos(1.0 + wire);
    }
  }
  return state;
}

}  // namespace

TEST_CASE("a budget is an upper limit") {
  Random random(1);
  CHECK(exact_with(product_state(4), {}) == 0);
  for (int trial = 0; trial < 4; ++trial) {
    CHECK(exact_with(random_state(4, random), {}) <= 9);
  }
  CompileOptions options = fast();
  options.cnots = 400;
  CHECK(exact_with(random_state(8, random), options) <= 153);
  std::vector<double> grey(state_size(Encoding{128}));
  encode(Encoding{128}, std::vector<std::uint8_t>(128 * 128, 77), std::span(grey));
  CHECK(exact_with(grey, {}, Encoding{128}) == 0);
}

TEST_CASE("a shared layout stops at what fits any state, and is the same for a product") {
  Random random(2);
  CompileOptions options = fast();
  options.shared_layout = true;
  options.cnots = 400;
  for (const auto& [qubits, cnots] :
       {std::pair{2, 1}, {3, 3}, {4, 9}, {5, 21}, {6, 41}, {8, 153}}) {
    const std::vector<double> target = random_state(qubits, random);
    options.chain = plain_chain(qubits);
    CHECK(exact_with(target, options) == cnots);
    CHECK(compile(product_state(qubits), {}, options).circuit.layout ==
          compile(target, {}, options).circuit.layout);
  }
  options.cnots.reset();
  options.fidelity = 0.9;
  CHECK_FAILS(check(options), "a shared layout rules out");
}

TEST_CASE("a GHZ state takes one CNOT for each further qubit") {
  std::vector<double> ghz(256);
  ghz.front() = ghz.back() = std::sqrt(0.5);
  CompileOptions options;
  options.effort = GENERATE(Effort::fast, Effort::normal);
  options.fidelity = GENERATE(std::optional(0.9999), std::optional<double>());
  CHECK(exact_with(ghz, options) == 7);
}

TEST_CASE("less than a layer goes where a vector needs it") {
  std::vector<double> pair_at_the_end(1024);
  pair_at_the_end[0] = 0.6;
  pair_at_the_end[0b11'0000'0000] = 0.8;
  CompileOptions options;
  options.cnots = 1;
  CHECK(exact_with(pair_at_the_end, options) == 1);
}

TEST_CASE("with all pairs, nothing takes more than the exact circuit") {
  Random random(3);
  const Encoding encoding{8};
  std::vector<std::uint8_t> noise(64);
  std::generate(noise.begin(), noise.end(), [&] { return random.below(256); });
  std::vector<double> target(128);
  encode(encoding, noise, std::span(target));
  CompileOptions options = fast();
  options.connectivity = Connectivity::all;
  options.fidelity = 1;
  CHECK(exact_with(target, options, encoding) <= 64);
  options.fidelity.reset();
  options.cnots = 400;
  CHECK(exact_with(target, options, encoding) <= 64);
  CHECK(exact_with(random_state(3, random), options) <= 6);
}

TEST_CASE("a PSNR goal is met, and a higher one costs more", "[slow]") {
  const Encoding encoding = GENERATE(Encoding{16}, amplitudes(16), amplitudes(8, 3), Encoding{128});
  const DataSet data{Pictures{blobs(encoding, 4)}, encoding, {}, {}};
  int cnots = 0;
  for (const double goal : {22, 30}) {
    CompileOptions options = fast();
    options.psnr = goal;
    Compiler compiler(data, 0, options);
    while (compiler.step()) {
    }
    const Compiled result = compiler.result();
    const std::vector<double> state = reference_state(result.circuit);
    std::vector<float> pixels(picture_size(encoding));
    decode_item(data, 0, std::vector<float>(state.begin(), state.end()), std::span(pixels));
    double squares = 0;
    for (std::size_t i = 0; i < pixels.size(); ++i) {
      squares += std::pow(pixels[i] - std::get<Pictures>(data.items).pixels[i] / 255.0, 2);
    }
    CHECK(std::abs(result.psnr + 10 * std::log10(squares / pixels.size())) < 1e-3);
    CHECK(result.psnr >= goal);
    CHECK(result.psnr < goal + 3);
    CHECK(cnot_count(result.circuit.layout) >
          std::exchange(cnots, cnot_count(result.circuit.layout)));
  }
  CompileOptions options;
  options.psnr = 20;
  CHECK_FAILS(compile(product_state(3), {}, options), "psnr is a goal for pictures");
}

TEST_CASE("a result comes with the fidelity of the best product state") {
  CHECK(std::abs(compile(std::vector{0.6, 0.0, 0.0, 0.8}, {}).no_cnot_fidelity - 0.64) < 1e-6);
  const Encoding large{128};
  CompileOptions options = fast();
  const std::vector<double> target = picture_state(large, 5);
  const double beside = compile(target, large, options).no_cnot_fidelity;
  options.cnots = 0;
  CHECK(std::abs(beside - true_fidelity(compile(target, large, options).circuit, target)) < 1e-3);
}

TEST_CASE("a figure gets the same chain as amplitudes and as a plain vector") {
  std::vector<double> ring(256);
  for (int i = 0; i < 256; ++i) {
    const auto [row, column] = std::div(i, 16);
    ring[i] = std::exp(-std::pow(std::hypot(row - 7.5, column - 7 + 0.3 * (row - 8)) - 3, 2));
  }
  const std::vector<Wire> mirrored{0, 1, 2, 3, 7, 6, 5, 4};
  CHECK(picture_chain(amplitudes(16)) == mirrored);
  CHECK(compile(ring, {}, fast()).circuit.layout.chain == mirrored);
  CHECK(compile(product_state(8), {}, fast()).circuit.layout.chain == plain_chain(8));
  CompileOptions options;
  options.chain = {0, 1};
  CHECK_FAILS(compile(ring, {}, options), "each of the 8 wires");
}
