#include <qixel/data_set.hpp>

#include "targets.hpp"

using namespace qixel;
using namespace qixel::testing;

namespace {

int cnot_depth(const Layout& layout) {
  std::vector<int> depths(layout.qubits);
  for (const Gate gate : layout.gates) {
    if (gate.kind != GateKind::ry) {
      depths[gate.wire] = depths[gate.target] =
          std::max(depths[gate.wire], depths[gate.target]) + 1;
    }
  }
  return *std::max_element(depths.begin(), depths.end());
}

// The geometric mean over a few pictures.
double usual_error(const Encoding& encoding, const CompileOptions& options, int pictures) {
  double product = 1;
  for (int seed = 0; seed < pictures; ++seed) {
    const std::vector<double> target = picture_state(encoding, seed);
    product *= 1 - true_fidelity(compile(target, encoding, options).circuit, target);
  }
  return std::pow(product, 1.0 / pictures);
}

}  // namespace

TEST_CASE("half a layer gains about half of what a layer gains", "[slow]") {
  const auto error_at = [](int cnots) {
    CompileOptions options = fast();
    options.cnots = cnots;
    return usual_error(Encoding{}, options, 48);
  };
  const double three_layers = error_at(60);
  CHECK(std::log(three_layers / error_at(70)) > 0.4 * std::log(three_layers / error_at(80)));
}

TEST_CASE("single CNOTs at the start spend any budget exactly, on one layout for all pictures") {
  const Encoding encoding = GENERATE(Encoding{8}, amplitudes(16));
  CompileOptions options = fast();
  options.shared_layout = true;
  for (options.cnots = 28; options.cnots < 70; ++*options.cnots) {
    const Layout layout = compile(picture_state(encoding, 0), encoding, options).circuit.layout;
    CHECK(cnot_count(layout) == options.cnots);
    CHECK(compile(picture_state(encoding, 1), encoding, options).circuit.layout == layout);
  }
}

TEST_CASE("single CNOTs beat whole layers on the same chain", "[slow]") {
  const Encoding encoding{16};
  CompileOptions options;
  options.depth = 3;
  const double own = usual_error(encoding, options, 8);
  options.layout = LayoutKind::folded;
  CHECK(own < 0.9 * usual_error(encoding, options, 8));
}

TEST_CASE("a bell curve, which needs its CNOTs at one end, gains from a second layer's budget") {
  std::vector<double> target(1024);
  for (std::size_t i = 0; i < target.size(); ++i) {
    target[i] = std::exp(-std::pow((static_cast<double>(i) - 511.5) / 256, 2));
  }
  target = std::get<Vectors>(vector_set(target, target.size()).items).amplitudes;
  CompileOptions options;
  options.cnots = 24;
  CHECK(1 - true_fidelity(compile(target, {}, options).circuit, target) < 1e-4);
}

TEST_CASE("the colour layout beats whole layers on tinted pictures, at a two-qubit depth of 28",
          "[slow]") {
  constexpr int kPictures = 10;
  const Encoding colour{32, 3};
  double ratios = 1;
  for (int seed = 0; seed < kPictures; ++seed) {
    std::vector<std::uint8_t> pixels;
    for (const int grey : blobs(Encoding{}, seed)) {
      for (const int tint : {4, 3, 2}) {
        pixels.push_back(grey * tint / 4);
      }
    }
    std::vector<double> target(state_size(colour));
    encode(colour, pixels, std::span(target));
    CompileOptions options = fast();
    const Circuit own = compile(target, colour, options).circuit;
    CHECK(cnot_depth(own.layout) <= 28);
    options.layout = LayoutKind::paper;
    const Circuit published = compile(target, colour, options).circuit;
    ratios *= (1 - true_fidelity(own, target)) / (1 - true_fidelity(published, target));
  }
  CHECK(std::pow(ratios, 1.0 / kPictures) < 0.8);
}

TEST_CASE("moving blocks adds little depth", "[slow]") {
  const Encoding encoding{16};
  CompileOptions options;
  options.cnots = 48;
  for (int seed = 0; seed < 4; ++seed) {
    const std::vector<double> target = picture_state(encoding, seed);
    options.shared_layout = true;
    const Layout shared = compile(target, encoding, options).circuit.layout;
    options.shared_layout = false;
    CHECK(cnot_depth(compile(target, encoding, options).circuit.layout) <= cnot_depth(shared) + 2);
  }
}

TEST_CASE("a deep circuit keeps gaining, and shows steady progress") {
  const Encoding colour{16, 3};
  const std::vector<double> target = picture_state(colour, 1);
  CompileOptions options = fast();
  options.cnots = 150;
  const double shorter = 1 - true_fidelity(compile(target, colour, options).circuit, target);
  options.cnots = 450;
  Compiler compiler(target, colour, options);
  double progress = 0;
  while (compiler.step()) {
    CHECK(compiler.progress() < progress + 0.25);
    progress = compiler.progress();
  }
  CHECK(progress > 0.75);
  CHECK(cnot_count(compiler.result().circuit.layout) == 450);
  CHECK(1 - true_fidelity(compiler.result().circuit, target) < shorter / 6);
}

TEST_CASE("a set of amplitude pictures takes the chain that suits it") {
  // Each factor of a pixel depends on three neighbours in `chain`, so an MPS along it is small.
  const auto chosen_for = [](const std::vector<Wire>& chain) {
    Random random(1);
    std::vector<std::uint8_t> pixels;
    for (int item = 0; item < 16; ++item) {
      std::array<double, 64> factors{};
      std::generate(factors.begin(), factors.end(), [&] { return 0.2 + 0.8 * random.uniform(); });
      for (int index = 0; index < 256; ++index) {
        const auto bit = [&](int place) { return index >> (7 - chain[place]) & 1; };
        double value = 1;
        for (int place = 0; place < 6; ++place) {
          value *= factors[8 * place + 4 * bit(place) + 2 * bit(place + 1) + bit(place + 2)];
        }
        pixels.push_back(255 * std::sqrt(value));
      }
    }
    return options_for(DataSet{Pictures{pixels}, amplitudes(16), {}, {}}, {}).chain;
  };
  const std::vector<Wire> chain = GENERATE(std::vector<Wire>{0, 1, 2, 3, 7, 6, 5, 4},
                                           std::vector<Wire>{7, 6, 5, 4, 0, 1, 2, 3});
  CHECK(chosen_for(chain) == chain);
}
