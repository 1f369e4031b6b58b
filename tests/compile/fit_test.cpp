#include "compile/fit.hpp"

#include "compile/edit.hpp"
#include "support/reference.hpp"
#include "support/testing.hpp"

using namespace qixel;
using namespace qixel::testing;

namespace {

constexpr int kQubits = 6;

// Has blocks of every CNOT count, and covers every wire.
Candidate random_candidate(Random& random) {
  Candidate candidate;
  for (int i = 0; i < 21; ++i) {
    const auto bond = static_cast<Wire>(i);
    const WirePair wires = i < kQubits - 1 ? WirePair{bond, static_cast<Wire>(bond + 1)}
                                           : random_pair(kQubits, random);
    candidate.blocks.push_back({wires, (i + 2) % 4});
    perturb(candidate.blocks.back(), 3, random);
  }
  return candidate;
}

std::vector<double> state_of(const Candidate& candidate) {
  return reference_state(to_circuit(plain_chain(kQubits), candidate.blocks));
}

}  // namespace

TEST_CASE("a fit reports the true loss, never worsens, and finds a nearby exact circuit") {
  on_every_simd_target([] {
    Random random(1);
    Candidate candidate = random_candidate(random);
    const std::vector<double> target = state_of(candidate);
    for (OrthogonalBlock& block : candidate.blocks) {
      perturb(block, 0.05, random);
    }
    const auto fit = make_fit();
    fit->start(std::vector<float>(target.begin(), target.end()), candidate);
    double last = INFINITY;
    for (int iteration = 0; iteration < 300; ++iteration) {
      fit->iterate();
      REQUIRE(fit->loss() <= std::exchange(last, fit->loss()));
      if (iteration % 50 == 0) {
        CHECK(std::abs(1 - reference_overlap(state_of(fit->candidate()), target) - last) < 2e-6);
      }
    }
    CHECK(last < 1e-5);
  });
}

TEST_CASE("slopes match finite differences") {
  Random random(2);
  const Candidate candidate = random_candidate(random);
  const std::vector<double> target = random_state(kQubits, random);
  const auto fit = make_fit();
  fit->start(std::vector<float>(target.begin(), target.end()), candidate);
  fit->iterate();

  std::vector<double> expected(candidate.blocks.size());
  for (std::size_t block = 0; block < expected.size(); ++block) {
    const int cnots = candidate.blocks[block].cnots;
    for (int parameter = 0; parameter < 2 * std::min(cnots + 1, 3); ++parameter) {
      const auto overlap = [&](double shift) {
        Candidate moved = candidate;
        Quaternion& q = moved.blocks[block].halves[parameter % 2];
        const Quaternion step = turn(1 + parameter / 2, shift);
        q = cnots == 1 && parameter >= 2 ? multiply(q, step) : multiply(step, q);
        return reference_overlap(state_of(moved), target);
      };
      expected[block] += std::pow((overlap(1e-5) - overlap(-1e-5)) / 2e-5, 2);
    }
  }
  CHECK(max_difference(fit->slopes(), expected) < 1e-5);
}

TEST_CASE("edits that promise to keep the state do") {
  Random random(3);
  for (int trial = 0; trial < 20; ++trial) {
    Candidate candidate = random_candidate(random);
    const std::vector<double> state = state_of(candidate);

    straighten(candidate);
    for (const OrthogonalBlock& block : candidate.blocks) {
      CHECK((block.cnots != 2 || entangling_weight(block.halves[trial % 2]) <= 0.5));
    }
    insert_block(candidate, {3 + random.below(15), random_pair(kQubits, random)});
    drop_plain_blocks(candidate);
    const Candidate cheaper = with_cheap_openers(candidate);
    CHECK(cnot_count(cheaper) < cnot_count(candidate));
    insert_block(candidate, {0, random_pair(kQubits, random), 1});

    CHECK(max_difference(state_of(candidate), state) < 1e-12);
    CHECK(max_difference(state_of(cheaper), state) < 1e-12);
  }
}
