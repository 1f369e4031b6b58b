// Figures that take the states of a set to compute.
#include <algorithm>
#include <cmath>

#include <qixel/figures.hpp>
#include <qixel/mps.hpp>
#include <qixel/sim.hpp>

#include "formats/parsers.hpp"

namespace qixel {
namespace {

/// Work on a set is cut into this many tasks, so that sums do not depend on the threads.
constexpr std::size_t kMaxRuns = 256;

}  // namespace

std::vector<double> fidelities_between(const DataSet& a, const DataSet& b,
                                       const ParallelFor& parallel_for) {
  const std::size_t count = item_count(a);
  if (count != item_count(b) || patch_count(a) != patch_count(b) ||
      qubit_count(a) != qubit_count(b)) {
    fail("the two sets differ in their count, patches or qubits");
  }
  const std::size_t patches = patch_count(a);
  const std::size_t size = state_size(a) / patches;
  const std::size_t runs = std::min(count, kMaxRuns);
  std::vector<double> fidelities(count * patches);
  parallel_for(runs, [&](std::size_t run) {
    StateReader<double> reader_a(a);
    StateReader<double> reader_b(b);
    AlignedVector<double> states_a(patches * size);
    AlignedVector<double> states_b(patches * size);
    for (std::size_t item = run; item < count; item += runs) {
      reader_a.read(item, states_a);
      reader_b.read(item, states_b);
      for (std::size_t patch = 0; patch < patches; ++patch) {
        fidelities[item * patches + patch] =
            fidelity({&states_a[patch * size], size}, {&states_b[patch * size], size});
      }
    }
  });
  return fidelities;
}

void check_originals(const DataSet& circuits, const DataSet& originals) {
  const CircuitSet& set = circuits_of(circuits);
  const std::vector<double> found = fidelities_between(circuits, originals);
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (std::abs(found[i] - set.fidelities[i]) > 1e-4) {
      fail("item " + std::to_string(i / patch_count(circuits)) + " is not what circuit " +
           std::to_string(i) + " was compiled from");
    }
  }
}

std::vector<double> mean_bond_entropies(const DataSet& data, std::span<const Wire> chain,
                                        const ParallelFor& parallel_for) {
  const std::size_t count = item_count(data);
  const std::size_t patches = patch_count(data);
  const std::size_t size = state_size(data) / patches;
  std::vector<double> mean(qubit_count(data) - 1);
  std::vector<std::vector<double>> sums(std::min(count, kMaxRuns), mean);
  parallel_for(sums.size(), [&](std::size_t run) {
    StateReader<double> reader(data);
    std::vector<double> states(patches * size);
    for (std::size_t item = run; item < count; item += sums.size()) {
      reader.read(item, states);
      for (std::size_t patch = 0; patch < patches; ++patch) {
        const std::vector<double> bonds = bond_entropies({&states[patch * size], size}, chain);
        std::transform(bonds.begin(), bonds.end(), sums[run].begin(), sums[run].begin(),
                       std::plus{});
      }
    }
  });
  for (const std::vector<double>& sum : sums) {
    for (std::size_t bond = 0; bond < mean.size(); ++bond) {
      mean[bond] += sum[bond] / (count * patches);
    }
  }
  return mean;
}

double truncate_picture(const Encoding& encoding, int bond_dimension, std::span<float> states) {
  const std::vector<Wire> chain = picture_chain(patch_encoding(encoding));
  const std::size_t size = states.size() / encoding.patches;
  double sum = 0;
  for (auto patch = states.begin(); patch != states.end(); patch += size) {
    const std::vector<double> whole(patch, patch + size);
    const std::vector<double> cut = truncate_bonds(whole, chain, bond_dimension);
    std::copy(cut.begin(), cut.end(), patch);
    sum += fidelity(whole, cut);
  }
  return sum / encoding.patches;
}

}  // namespace qixel
