// The state that the compiler's two phases share: growing layers, then moving blocks.
//
// Each function below queues one race on the workbench and names what follows it. That is how a
// search of many seconds runs in steps of milliseconds without a thread or a coroutine.
#pragma once

#include <map>

#include "compile/plan.hpp"
#include "compile/workbench.hpp"

namespace qixel {

/// The part of the progress bar that growing takes when blocks are moved afterwards.
inline constexpr double kGrowthShare = 0.2;

struct Search {
  Plan plan;
  std::vector<double> target;  ///< Norm 1, wires in chain order.
  Random random{0};
  Workbench bench;
  /// The best circuit found for each number of CNOTs within the plan's limit.
  std::map<int, Candidate> found;
  double progress = 0;

  /// As the circuit would be written out.
  Candidate finished(Candidate candidate) const;
  int cnots_of(const Candidate& candidate) const { return cnot_count(finished(candidate)); }
  bool is_enough(const Candidate& candidate) const noexcept;
  void record(const Candidate& candidate);
  /// The circuit to give the user now.
  const Candidate& answer() const;

  /// Thins out an iteration count that suits 13 qubits and 80 blocks, for larger jobs.
  int affordable(int iterations, std::size_t blocks = 1) const noexcept;
};

/// Starts from a product state and adds one block at a time, until the plan's limit or goal.
/// Nothing here depends on where it will stop, so more CNOTs never give a worse fidelity.
void grow_layers(Search& search, Then then);

/// Adds spare blocks, refits, and takes the least useful ones out again, until the effort is spent.
void move_blocks(Search& search, Candidate start, Then then);

}  // namespace qixel
