#include "compile/insertions.hpp"

#include <algorithm>
#include <numeric>

#include "compile/edit.hpp"

namespace qixel {
namespace {

WirePair random_pair(const Plan& plan, Random& random) noexcept {
  const std::size_t low = random.below(plan.pattern.qubits - 1);
  const bool far = plan.connectivity == Connectivity::all && random.below(4) > 0;
  const std::size_t high = far ? low + 1 + random.below(plan.pattern.qubits - 1 - low) : low + 1;
  return {static_cast<Wire>(high), static_cast<Wire>(low)};
}

// A stretch of a layer. Its blocks can pass information along, which single blocks cannot.
std::vector<Insertion> stretch_of_layer(Search& search, const Candidate& candidate) {
  Random& random = search.random;
  const int bonds = search.plan.pattern.qubits - 1;
  constexpr std::size_t kLongestReach = 4;
  const int reach = 1 + random.below(kLongestReach);
  const auto centre = static_cast<int>(random.below(bonds));
  const int origin =
      std::clamp<int>(search.plan.pattern.origin + random.below(3) - 1, 0, bonds - 1);
  const std::size_t position =
      random.uniform() < 0.5 ? 0 : random.below(candidate.blocks.size() + 1);
  std::vector<Insertion> stretch;
  for (const WirePair wires : outward_layer(search.plan.pattern.qubits, origin)) {
    if (std::abs(wires.second - centre) <= reach) {
      stretch.push_back({position, wires});
    }
  }
  return stretch;
}

// `insertions` are in order of position. Returns where each block ended up.
std::vector<std::size_t> insert_all(Candidate& candidate, std::span<const Insertion> insertions) {
  std::vector<std::size_t> positions;
  for (const Insertion& insertion : insertions) {
    positions.push_back(insertion.position + positions.size());
    insert_block(candidate, {positions.back(), insertion.wires});
  }
  return positions;
}

// Puts the identity in many random places at once, and keeps those where the loss is steepest.
std::vector<Insertion> steepest_places(Search& search, Candidate candidate) {
  constexpr std::size_t kProbes = 96;
  constexpr std::size_t kKept = 6;
  std::vector<Insertion> probes;
  for (std::size_t i = 0; i < kProbes; ++i) {
    const std::size_t position = i * (candidate.blocks.size() + 1) / kProbes;
    probes.push_back({position, random_pair(search.plan, search.random)});
  }
  const std::vector<std::size_t> positions = insert_all(candidate, probes);
  std::vector<double> slopes = search.fits.slopes(std::move(candidate));

  // One per pair of wires, since near twins would all score alike.
  std::vector<std::size_t> chosen;
  std::vector<std::size_t> left(kProbes);
  std::iota(left.begin(), left.end(), 0);
  while (chosen.size() < kKept && !left.empty()) {
    chosen.push_back(*std::max_element(left.begin(), left.end(), [&](std::size_t a, std::size_t b) {
      return slopes[positions[a]] < slopes[positions[b]];
    }));
    std::erase_if(left,
                  [&](std::size_t i) { return probes[i].wires == probes[chosen.back()].wires; });
  }
  std::sort(chosen.begin(), chosen.end());
  std::vector<Insertion> steepest;
  steepest.reserve(chosen.size());
  for (const std::size_t i : chosen) {
    steepest.push_back(probes[i]);
  }
  return steepest;
}

}  // namespace

Candidate with_extra_blocks(Search& search, Candidate candidate) {
  constexpr double kPerturbation = 0.05;
  const std::vector<Insertion> extra = search.random.uniform() < 0.5
                                           ? stretch_of_layer(search, candidate)
                                           : steepest_places(search, candidate);
  for (const std::size_t position : insert_all(candidate, extra)) {
    perturb(candidate.blocks[position], kPerturbation, search.random);
  }
  drop_plain_blocks(candidate);
  return candidate;
}

}  // namespace qixel
