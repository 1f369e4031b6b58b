// What the compiler's phases share: growing layers, then restarting or moving blocks.
#pragma once

#include <map>

#include "compile/fit_runner.hpp"
#include "compile/plan.hpp"

namespace qixel {

/// The part of the progress bar that growing takes.
inline constexpr double kGrowthShare = 0.2;

/// Enough to fit a product state.
inline constexpr int kProductIterations = 12;

struct Search {
  struct Found {
    Candidate candidate;
    bool enough = false;
  };

  Plan plan;
  std::vector<double> target;  ///< Norm 1, wires in chain order.
  Random random{0};
  FitRunner fits;
  /// With a PSNR to reach: by how many dB a candidate misses it.
  std::function<double(const Candidate&)> shortfall;
  /// The best circuit found for each number of CNOTs within the plan's limit.
  std::map<int, Found> found;
  double progress = 0;
  /// During a long fit, what `progress` will be at its end.
  double progress_after_fit = 0;

  /// As the circuit would be written out.
  Candidate finished(Candidate candidate) const;
  int cnots_of(const Candidate& candidate) const { return cnot_count(finished(candidate)); }
  /// Keeps the candidate if it is the best of its size. Returns whether it is good enough.
  bool record(const Candidate& candidate);
  /// The circuit to give the user now.
  const Found& answer() const;

  /// Thins out an iteration count that suits 12 qubits and 80 blocks, for larger jobs.
  int affordable(int iterations, std::size_t blocks = 1) const noexcept;
};

/// Adds blocks to a product state, until the plan's limit or goal.
Task grow_layers(Search& search, Candidate& current);

/// Fits perturbed copies and keeps the best, until the effort is spent.
Task restart_fits(Search& search, Candidate& best);

/// Adds extra blocks, refits, and takes the least useful ones out again, until the effort is spent.
Task move_blocks(Search& search, Candidate& best);

/// Gives blocks one CNOT in place of two, for as long as the circuit stays good enough.
Task drop_single_cnots(Search& search);

/// The exact circuit of uniformly controlled rotations, with those on the wire `last` at its end.
Candidate exact_circuit(std::span<const double> target, Wire last);

}  // namespace qixel
