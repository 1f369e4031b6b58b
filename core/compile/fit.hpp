// Fits the angles of one candidate.
#pragma once

#include <memory>

#include "compile/candidate.hpp"

namespace qixel {

/// Minimises a candidate's distance to a target by preconditioned L-BFGS on its quaternions.
/// The candidate never gets worse. One object serves many candidates in turn, keeping its memory.
class Fit {
 public:
  virtual ~Fit() = default;

  /// `target` has its wires in chain order.
  virtual void start(std::span<const float> target, Candidate candidate) = 0;
  /// Tries one step. The first call only measures the starting point.
  virtual void iterate() = 0;

  virtual double loss() const noexcept = 0;
  virtual Candidate candidate() const = 0;
  /// For each block, the squared length of the loss's gradient.
  virtual std::vector<double> slopes() = 0;
};

/// For the instruction set in use.
std::unique_ptr<Fit> make_fit();

}  // namespace qixel
