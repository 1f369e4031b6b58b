#include "learn/vqc/shot_noise.hpp"

#include <cmath>

#include "learn/chunks.hpp"
#include "learn/vqc/ansatz.hpp"

namespace qixel {
namespace {

// The sum of four uniform draws, with variance 1. It is near enough to normal, and far cheaper.
double nearly_normal(Random& random) noexcept {
  const std::uint64_t bits = random.bits();
  const std::uint64_t sum =
      (bits & 0xffff) + (bits >> 16 & 0xffff) + (bits >> 32 & 0xffff) + (bits >> 48);
  return (static_cast<double>(sum) - 2 * 0xffff) * (std::sqrt(3.0) / 0x10000);
}

}  // namespace

ShotNoise::ShotNoise(const PredictOptions& options) : options_(options) {
  if (options.device) {
    simulator_.emplace(*options.device);
  }
}

void ShotNoise::load(const Program& classifier, const DataSet& data, std::size_t item) {
  if (simulator_) {
    program_ = to_program(circuits_of(data).circuit(item));
    program_.operations.insert(program_.operations.end(), classifier.operations.begin(),
                               classifier.operations.end());
    program_.measured = classifier.measured;
    simulator_->load(program_);
  }
}

void ShotNoise::sample(std::uint64_t seed, std::span<double> probabilities) {
  const std::vector<std::uint32_t> counts =
      simulator_ ? simulator_->sample(options_.shots, seed)
                 : sample_counts(probabilities, options_.shots, seed);
  for (std::size_t i = 0; i < counts.size(); ++i) {
    probabilities[i] = static_cast<double>(counts[i]) / options_.shots;
  }
}

void ShotNoise::perturb(std::uint64_t seed, std::span<double> probabilities) {
  // The trajectories' own scatter then stays well below that of the shots.
  constexpr std::uint32_t kShotsPerTrajectory = 64;
  constexpr double kLeastProbability = 1e-4;  // Keeps the derivative of the square root bounded.
  Random random(seed);
  if (simulator_) {
    const std::size_t trajectories = std::clamp(options_.shots / kShotsPerTrajectory, 3U, 32U);
    const std::span<const double> noisy = simulator_->distribution(trajectories, random);
    std::copy(noisy.begin(), noisy.end(), probabilities.begin());
  }
  gains_.resize(probabilities.size());
  const double spread = 1 / std::sqrt(options_.shots);
  double total = 0;
  for (std::size_t i = 0; i < probabilities.size(); ++i) {
    const double root = std::sqrt(probabilities[i] + kLeastProbability);
    const double draw = spread * nearly_normal(random);
    total += probabilities[i] += draw * root;
    gains_[i] = 1 + draw / (2 * root);
  }
  for (double& frequency : probabilities) {
    frequency /= total;
  }
}

template <class Real>
void ShotNoise::perturb_backward(std::span<Real> slopes) const noexcept {
  if (gains_.empty()) {
    return;
  }
  const double share = simulator_ ? simulator_->error_free_share() : 1;
  for (std::size_t i = 0; i < slopes.size(); ++i) {
    slopes[i] *= static_cast<Real>(share * gains_[i]);
  }
  if (options_.device) {
    misread(*options_.device, program_.measured, slopes, true);
  }
}

template void ShotNoise::perturb_backward(std::span<float>) const noexcept;
template void ShotNoise::perturb_backward(std::span<double>) const noexcept;

std::vector<double> measure_items(const Model& model, const Batch& batch,
                                  const PredictOptions& options, std::uint64_t first, Gates gates,
                                  const ParallelFor& parallel_for) {
  Program program = classifier_program(model);
  if (gates == Gates::none) {
    program.operations.clear();
  }
  const MeasuredWires measured = vqc_plan(model).measured;
  std::vector<double> frequencies(batch.items.size() * measured.outcomes());
  for_chunks(batch.items.size(), 8, parallel_for, [&](Chunk chunk) {
    ShotNoise noise(options);
    StateReader<double> reader(batch.data);
    std::vector<double> state(state_size(batch.data));
    for (std::size_t i = chunk.first; i < chunk.first + chunk.count; ++i) {
      const auto row = std::span(frequencies).subspan(i * measured.outcomes(), measured.outcomes());
      if (!options.device) {
        reader.read(batch.items[i], state);
        measure<double>(measured, state, row);
      }
      noise.load(program, batch.data, batch.items[i]);
      noise.sample(Random(options.seed, first + i).bits(), row);
    }
  });
  return frequencies;
}

}  // namespace qixel
