// What becomes of a VQC's probabilities on hardware, and the derivative of that.
#pragma once

#include <qixel/learn/hardware.hpp>

#include "learn/family.hpp"

namespace qixel {

/// Use one object per thread. With a device, which must be placed, the items must be circuits.
class ShotNoise {
 public:
  explicit ShotNoise(const PredictOptions& options);

  /// Names the item that the next call measures, after the gates of `classifier`.
  void load(const Program& classifier, const DataSet& data, std::size_t item);

  /// Replaces exact probabilities by the frequencies of the shots.
  void sample(std::uint64_t seed, std::span<double> probabilities);

  /// Nearly the same, in a form that has a derivative: the device's distribution from a few
  /// trajectories, with Gaussian noise as large as the shots'.
  void perturb(std::uint64_t seed, std::span<double> probabilities);
  /// Turns a derivative by those frequencies into one by the exact probabilities. Only the shots
  /// that meet no gate error count. Without `perturb` it does nothing.
  template <class Real>
  void perturb_backward(std::span<Real> slopes) const noexcept;

 private:
  const PredictOptions& options_;
  std::optional<NoisySimulator> simulator_;
  Program program_;
  std::vector<double> gains_;  // Of each frequency, by its probability on the device.
};

enum class Gates : std::uint8_t { classifier, none };

/// The frequencies of each item's outcomes. Item i draws from stream `first + i` of the seed.
/// The classifier's gates need a device.
std::vector<double> measure_items(const Model& model, const Batch& batch,
                                  const PredictOptions& options, std::uint64_t first, Gates gates,
                                  const ParallelFor& parallel_for);

}  // namespace qixel
