#include <map>
#include <numeric>

#include <qixel/data_set.hpp>
#include <qixel/sim.hpp>

#include "sim/schedule.hpp"
#include "support/reference.hpp"
#include "support/testing.hpp"

using namespace qixel;
using namespace qixel::testing;

TEMPLATE_TEST_CASE("a batch of random circuits matches plain loops", "", float, double) {
  const double tolerance = sizeof(TestType) == 4 ? 5e-6 : 1e-13;
  on_every_simd_target([&] {
    Random random(3);
    for (int trial = 0; trial < 60; ++trial) {
      const int qubits = 1 + trial % 9;
      Circuit circuit = random_circuit(qubits, trial * 2, random);
      std::vector<double> angles;
      std::vector<double> expected;
      for (int member = 0; member < 3; ++member) {
        for (double& angle : circuit.angles) {
          angle = random.normal() * (member == 2 ? 1e5 : 3);
        }
        const std::vector<double> state = reference_state(circuit);
        angles.insert(angles.end(), circuit.angles.begin(), circuit.angles.end());
        expected.insert(expected.end(), state.begin(), state.end());
      }
      std::vector<TestType> states(expected.size(), NAN);
      Simulator<TestType>(circuit.layout).run(angles, states);
      CAPTURE(trial);
      REQUIRE(max_difference(states, expected) < (qubits == 1 ? 1e-6 : tolerance));
    }
  });
}

TEST_CASE("a simulator refuses a damaged layout") {
  CHECK_FAILS(Simulator<float>(Layout{2, {0, 1}, {{GateKind::cnot, 0, 9}}}), "out of range");
}

TEST_CASE("gates applied one at a time match plain loops") {
  Random random(4);
  const Circuit circuit = random_circuit(5, 60, random);
  std::vector<double> state = random_state(5, random);
  std::vector<double> expected = state;
  apply_gates<double>(circuit.layout.gates, circuit.angles, state);
  reference_run(circuit, expected);
  CHECK(max_difference(state, expected) < 1e-13);
}

TEST_CASE("fidelity is the squared overlap, and never hides a NaN") {
  const std::vector<double> state{0.6, 0.8};
  CHECK(std::abs(fidelity(state, std::vector<double>{-1, 0}) - 0.36) < 1e-15);
  CHECK(std::isnan(fidelity(state, std::vector<double>{NAN, 0})));
}

TEST_CASE("sampling follows the probabilities and never gives an impossible outcome") {
  const std::vector<double> weights{0, 0, 5, 0, 1, 0.5, 3.5, 0};
  const std::uint32_t shots = 100000;
  const auto counts = sample_counts(weights, shots, 7);
  CHECK(std::accumulate(counts.begin(), counts.end(), 0U) == shots);
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const double mean = shots * weights[i] / 10;
    CHECK(std::abs(counts[i] - mean) <= 4 * std::sqrt(mean));
  }
  CHECK(counts == sample_counts(weights, shots, 7));
  CHECK(counts != sample_counts(weights, shots, 8));
  CHECK_FAILS(sample_counts(std::vector<double>{0, 0}, 1, 0), "not all zero");
  CHECK_FAILS(sample_counts(std::vector<double>{1, NAN}, 1, 0), "finite");
}

TEST_CASE("counts have the binomial mean and variance, for any number of shots") {
  const std::vector<double> weights{0.25, 0, 0.001, 0.25, 0.499};
  const std::uint32_t shots = GENERATE(100U, 300U, 20'000U, 4'000'000'000U);
  constexpr int kSeeds = 2000;
  std::vector<double> sums(weights.size());
  std::vector<double> squares(weights.size());
  for (int seed = 0; seed < kSeeds; ++seed) {
    const auto counts = sample_counts(weights, shots, seed);
    REQUIRE(std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}) == shots);
    for (std::size_t i = 0; i < weights.size(); ++i) {
      sums[i] += counts[i] - shots * weights[i];
      squares[i] += std::pow(counts[i] - shots * weights[i], 2);
    }
  }
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const double variance = shots * weights[i] * (1 - weights[i]);
    CHECK(std::abs(sums[i]) <= 4 * std::sqrt(kSeeds * variance));
    // A squared deviation has a variance of at most 2 variance^2 + variance.
    CHECK(std::abs(squares[i] - kSeeds * variance) <=
          4 * std::sqrt(kSeeds * (2 * variance + 1) * variance));
  }
}

TEST_CASE("rounding in the probabilities does not change the counts") {
  const std::vector<double> even{0.25, 0.25, 0, 0.5};
  const std::vector<double> rounded{0.25 - 1e-16, 0.25 + 2e-16, 1e-33, 0.5 - 1e-16};
  const std::uint32_t shots = GENERATE(100U, 1'000'000'000U);
  CHECK(sample_counts(even, shots, 3) == sample_counts(rounded, shots, 3));
}

TEST_CASE("a circuit set shares layouts, and a subset keeps circuits and labels together") {
  Random random(5);
  const std::array kinds{random_circuit(3, 20, random), random_circuit(3, 30, random)};
  CircuitSet set;
  for (int i = 0; i < 5; ++i) {
    Circuit circuit = kinds[i % 2];
    circuit.angles[0] = i;
    set.add(circuit, 0.1 * i, 0);
  }
  CHECK(set.layouts.size() == 2);

  DataSet data{set, std::nullopt, {{"even", "odd"}, {0, 1, 0, 1, 0}}, {}};
  check(data);
  const std::array<std::size_t, 2> items{4, 1};
  const DataSet part = subset(data, items);
  CHECK(part.labels.class_of == std::vector<std::uint32_t>{0, 1});
  StateReader<float> reader(part);
  std::vector<float> state(state_size(part));
  for (std::size_t i = 0; i < item_count(part); ++i) {
    reader.read(i, state);
    CHECK(max_difference(state, reference_state(set.circuit(items[i]))) < 1e-5);
  }

  CHECK_FAILS(subset(data, std::array<std::size_t, 1>{5}), "out of range");
  data.labels.class_of.pop_back();
  CHECK_FAILS(check(data), "5 items but 4 labels");
  std::get<CircuitSet>(data.items).angles[3] = NAN;
  CHECK_FAILS(check(data), "NaN");
  CHECK_FAILS(check(DataSet{Vectors{1, {1, 0, NAN, 0}}, {}, {}, {}}), "an amplitude is NaN");
}

TEST_CASE("one state is read into the start of a longer buffer") {
  const DataSet data{Vectors{1, {1, 0, 0, 1, -1, 0, 0, -1}}, {}, {}, {}};
  std::vector<double> buffer(4, 7);
  StateReader<double>(data).read_patch(1, buffer);
  CHECK(buffer == std::vector<double>{0, 1, 7, 7});
}

TEST_CASE("a schedule keeps each wire's blocks in order, and runs none before its wires enter") {
  Random random(GENERATE(range(0, 20)));
  const int qubits = 2 + static_cast<int>(random.below(9));
  std::vector<WirePair> pairs(random.below(30));
  for (WirePair& pair : pairs) {
    std::vector<Wire> wires = plain_chain(qubits);
    random.shuffle(wires);
    pair = {wires[0], wires[1]};
  }
  const Schedule schedule(qubits, pairs);
  std::map<Wire, std::vector<std::uint32_t>> expected;
  std::map<Wire, std::vector<std::uint32_t>> found;
  for (int stage = 0; stage < qubits; ++stage) {
    expected[stage];
    found[schedule.wires()[stage]];
    for (const std::uint32_t block : schedule.stage(stage)) {
      found.at(pairs[block].first).push_back(block);
      found.at(pairs[block].second).push_back(block);
    }
  }
  for (std::uint32_t block = 0; block < pairs.size(); ++block) {
    expected[pairs[block].first].push_back(block);
    expected[pairs[block].second].push_back(block);
  }
  CHECK(found == expected);
}

TEST_CASE("only the last wire's light cone sees the whole state") {
  std::vector<WirePair> pairs;
  for (int depth = 0; depth < 4; ++depth) {
    const std::vector<WirePair> layer = centre_sequential_layer(folded_chain(11));
    pairs.insert(pairs.end(), layer.begin(), layer.end());
  }
  CHECK(Schedule(11, pairs).stage(10).size() == 1 + 2 + 3 + 4);
}
