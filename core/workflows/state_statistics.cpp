// Statistics that take the states of a set to compute.
#include <algorithm>
#include <cmath>

#include <qixel/mps.hpp>
#include <qixel/sim.hpp>
#include <qixel/statistics.hpp>

#include "base/text.hpp"
#include "mps/entropies.hpp"
#include "workflows/task_queue.hpp"

namespace qixel {
namespace {

/// Work on a set is cut into this many tasks, so that sums do not depend on the threads.
constexpr std::size_t kMaxItemRuns = 256;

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
  const std::size_t runs = std::min(count, kMaxItemRuns);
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
      fail("item {} is not what circuit {} was compiled from", i / patch_count(circuits), i);
    }
  }
}

struct MeanEntropies::Sums {
  struct Run {
    std::vector<double> bits;
    std::size_t states = 0;
    double fraction = 0;  // Of the next state.
  };

  Task add_up(std::size_t first) {
    Run& run = runs[first];
    StateReader<double> reader(data);
    const std::size_t patches = patch_count(data);
    std::vector<double> state(state_size(data) / patches);
    std::vector<double> bits;
    run.bits.resize(chain.size() - 1);
    for (std::size_t item = first; item < item_count(data); item += runs.size()) {
      for (std::size_t patch = 0; patch < patches; ++patch) {
        reader.read_patch(item * patches + patch, state);
        co_await measure_entropies(state, chain, bits, run.fraction);
        std::transform(bits.begin(), bits.end(), run.bits.begin(), run.bits.begin(), std::plus{});
        ++run.states;
        run.fraction = 0;
        co_await Pause{};
      }
    }
  }

  const DataSet& data;
  std::vector<Wire> chain;
  std::vector<Run> runs{std::min(item_count(data), kMaxItemRuns)};
  TaskQueue queue{runs.size(), std::bind_front(&Sums::add_up, this)};
};

MeanEntropies::MeanEntropies(const DataSet& data, std::vector<Wire> chain) {
  if (chain.empty() && std::holds_alternative<CircuitSet>(data.items)) {
    chain = summarize(data, 0).chain.value_or(chain);
  }
  if (chain.empty()) {
    chain =
        data.encoding ? picture_chain(patch_encoding(*data.encoding)) : options_for(data, {}).chain;
  }
  check_chain(chain, qubit_count(data));
  sums_.reset(new Sums{data, std::move(chain)});
}

MeanEntropies::~MeanEntropies() = default;

bool MeanEntropies::step(const ParallelFor& parallel_for) {
  return sums_->queue.step(parallel_for);
}

SetProgress MeanEntropies::progress() const {
  SetProgress progress{0, 1.0 * item_count(sums_->data) * patch_count(sums_->data)};
  for (const Sums::Run& run : sums_->runs) {
    progress.done += run.states + run.fraction;
  }
  return progress;
}

BondEntropies MeanEntropies::result() const {
  BondEntropies mean{sums_->chain, std::vector<double>(sums_->chain.size() - 1)};
  const double states = progress().total;
  for (const Sums::Run& run : sums_->runs) {
    for (std::size_t bond = 0; bond < run.bits.size(); ++bond) {
      mean.bits[bond] += run.bits[bond] / states;
    }
  }
  return mean;
}

std::vector<double> mean_bond_entropies(const DataSet& data, std::span<const Wire> chain,
                                        const ParallelFor& parallel_for) {
  MeanEntropies entropies(data, {chain.begin(), chain.end()});
  while (entropies.step(parallel_for)) {
  }
  return entropies.result().bits;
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
