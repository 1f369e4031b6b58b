// One item's way through a VQC, and back.
#pragma once

#include "learn/vqc/retrieval.hpp"
#include "learn/vqc/shot_noise.hpp"

namespace qixel {

/// Takes items through the network, one at a time, on one thread.
template <class Scalar>
class VqcPass {
 public:
  using Real = RealOf<Scalar>;

  VqcPass(const VqcNetwork<Scalar>& network, const PredictOptions& options)
      : noise(options),
        vqc_(network.fixed.view()),
        cotangent_(network.state_size),
        probabilities_(vqc_.measured.outcomes()),
        by_probability_(probabilities_.size()),
        scores_(vqc_.bias.size()) {
    if (network.plan.nonlinear) {
      retrieval_ = std::make_unique<Retrieval<Scalar>>(network);
    }
  }

  /// A tape of `tape_bytes` speeds up `backward`, and changes nothing but its rounding.
  void forward(StateReader<Real>& reader, std::size_t item, std::span<double> scores,
               std::size_t tape_bytes = 0) {
    tape_bytes /= retrieval_ ? 2 : 1;
    tape_.reset(cotangent_.size(), vqc_.blocks.size(), tape_bytes);
    const std::span<Real> state = tape_.input();
    const std::size_t amplitudes = std::size_t{1} << vqc_.measured.qubits;
    reader.read(item, state.first(amplitudes));
    std::fill(state.begin() + amplitudes, state.end(), Real{0});
    if (retrieval_) {
      vqc_.blocks = retrieval_->forward(state, cotangent_, tape_bytes);
    }
    tape_.forward(vqc_.blocks);
    measure<Real>(vqc_.measured, tape_.output(), probabilities_);
    read_out(scores);
  }

  /// Scores the last item again, from what `noise.sample` or `noise.perturb` makes of it.
  void remeasure(void (ShotNoise::*measure)(std::uint64_t, std::span<double>), std::uint64_t seed,
                 std::span<double> scores) {
    frequencies_.assign(probabilities_.begin(), probabilities_.end());
    (noise.*measure)(seed, frequencies_);
    std::copy(frequencies_.begin(), frequencies_.end(), probabilities_.begin());
    read_out(scores);
  }

  /// Shifts the offsets and the bias so that the maps and the readout take differences from the
  /// model's mean state. `network` is this pass's own, freshly refreshed.
  void centre(VqcNetwork<Scalar>& network) {
    std::vector<double> scores(scores_.size());
    StateReader<Real> mean(network.model.mean_state);
    if (retrieval_) {
      forward(mean, 0, scores);
      retrieval_->centre(network.offsets);
    }
    forward(mean, 0, scores, kTapeBytes);
    for (std::size_t k = 0; k < scores_.size(); ++k) {
      network.fixed.bias[k] -= scores_[k] - network.fixed.bias[k];
    }
  }

  /// Adds the last item's gradient, except that by the bias, which is just `by_score`.
  void backward(std::span<const double> by_score, VqcSums<Scalar>& sums,
                std::span<const double> by_centre = {}) {
    std::copy(by_score.begin(), by_score.end(), scores_.begin());
    affine_backward<Real>(vqc_.weights, probabilities_, scores_, sums.weights, by_probability_);
    noise.perturb_backward<Real>(by_probability_);
    measure_backward<Real>(vqc_.measured, tape_.output(), by_probability_, cotangent_);
    if (retrieval_) {
      retrieval_->backward(tape_, cotangent_, sums, by_centre);
    } else {
      tape_.backward(vqc_.blocks, cotangent_, sums.blocks);
    }
  }

  ShotNoise noise;

 private:
  void read_out(std::span<double> scores) {
    apply_affine<Real>(vqc_.weights, vqc_.bias, probabilities_, scores_);
    std::copy(scores_.begin(), scores_.end(), scores.begin());
  }

  VqcView<Scalar> vqc_;
  Tape<Scalar> tape_;
  AlignedVector<Real> cotangent_;
  std::vector<Real> probabilities_;
  std::vector<double> frequencies_;
  std::vector<Real> by_probability_;
  std::vector<Real> scores_;
  std::unique_ptr<Retrieval<Scalar>> retrieval_;
};

}  // namespace qixel
