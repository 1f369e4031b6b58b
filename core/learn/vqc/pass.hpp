// An item's way through a VQC, and back.
#pragma once

#include "learn/vqc/retrieval.hpp"
#include "learn/vqc/shot_noise.hpp"

namespace qixel {

/// Takes items through the network on one thread. Small states cross the circuit in groups.
template <class Scalar>
class VqcPass {
 public:
  using Real = RealOf<Scalar>;

  VqcPass(const VqcNetwork<Scalar>& network, const PredictOptions& options)
      : noise(options),
        vqc_(network.fixed.view()),
        state_size_(network.state_size),
        group_size_(network.plan.nonlinear ? 1
                                           : std::max<std::size_t>(kGroupValues / state_size_, 1)),
        cotangents_(group_size_ * state_size_),
        probabilities_(vqc_.measured.outcomes()),
        by_probability_(probabilities_.size()),
        scores_(vqc_.bias.size()) {
    if (network.plan.nonlinear) {
      retrieval_ = std::make_unique<Retrieval<Scalar>>(network);
    }
  }

  /// Scores `items[position]`. Call it for each position in turn. To go `backward` from any of
  /// them, give the `sums` here too, and `finish` after the last. A tape of `tape_bytes` speeds
  /// that up, and changes nothing but its rounding.
  void forward(StateReader<Real>& reader, std::span<const std::size_t> items, std::size_t position,
               std::span<double> scores, std::size_t tape_bytes = 0,
               VqcSums<Scalar>* sums = nullptr) {
    member_ = position % group_size_;
    if (member_ == 0) {
      if (sums != nullptr && position > 0) {
        finish(*sums);
      }
      run_group(reader, items.subspan(position, std::min(group_size_, items.size() - position)),
                tape_bytes);
    }
    measure<Real>(vqc_.measured, tape_.output(member_), probabilities_);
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
    constexpr std::array<std::size_t, 1> kOnly{};
    if (retrieval_) {
      forward(mean, kOnly, 0, scores);
      retrieval_->centre(network.offsets);
    }
    forward(mean, kOnly, 0, scores, kTapeBytes);
    for (std::size_t k = 0; k < scores_.size(); ++k) {
      network.fixed.bias[k] -= scores_[k] - network.fixed.bias[k];
    }
  }

  /// Adds the last item's gradient, except that by the bias, which is just `by_score`. That by
  /// the blocks may wait for `finish`, so that neighbours in the group can go back together.
  void backward(std::span<const double> by_score, VqcSums<Scalar>& sums,
                std::span<const double> by_centre = {}) {
    std::copy(by_score.begin(), by_score.end(), scores_.begin());
    affine_backward<Real>(vqc_.weights, probabilities_, scores_, sums.weights, by_probability_);
    noise.perturb_backward<Real>(by_probability_);
    if (member_ != first_waiting_ + waiting_) {
      finish(sums);
    }
    measure_backward<Real>(vqc_.measured, tape_.output(member_), by_probability_,
                           part(cotangents_, waiting_, state_size_));
    if (retrieval_) {
      retrieval_->backward(tape_, cotangents_, sums, by_centre);
    } else {
      first_waiting_ = member_ - waiting_++;
    }
  }

  void finish(VqcSums<Scalar>& sums) {
    if (waiting_ > 0) {
      tape_.backward(vqc_.blocks, cotangents_, sums.blocks, first_waiting_,
                     std::exchange(waiting_, 0));
    }
  }

  ShotNoise noise;

 private:
  static constexpr std::size_t kGroupValues = 1024;

  void run_group(StateReader<Real>& reader, std::span<const std::size_t> items,
                 std::size_t tape_bytes) {
    const std::size_t amplitudes = std::size_t{1} << vqc_.measured.qubits;
    tape_bytes /= retrieval_ ? 2 : 1;
    tape_.reset(state_size_, vqc_.blocks.size(), tape_bytes, items.size());
    waiting_ = 0;
    for (std::size_t member = 0; member < items.size(); ++member) {
      const std::span<Real> state = tape_.input(member);
      reader.read(items[member], state.first(amplitudes));
      std::fill(state.begin() + amplitudes, state.end(), Real{0});
    }
    if (retrieval_) {
      vqc_.blocks = retrieval_->forward(tape_.input(), cotangents_, tape_bytes);
    }
    tape_.forward(vqc_.blocks);
  }

  void read_out(std::span<double> scores) {
    apply_affine<Real>(vqc_.weights, vqc_.bias, probabilities_, scores_);
    std::copy(scores_.begin(), scores_.end(), scores.begin());
  }

  VqcView<Scalar> vqc_;
  std::size_t state_size_;
  std::size_t group_size_;
  Tape<Scalar> tape_;
  std::size_t member_ = 0;  // That was scored last.
  std::size_t first_waiting_ = 0;
  std::size_t waiting_ = 0;
  AlignedVector<Real> cotangents_;  // Of those that wait.
  std::vector<Real> probabilities_;
  std::vector<double> frequencies_;
  std::vector<Real> by_probability_;
  std::vector<Real> scores_;
  std::unique_ptr<Retrieval<Scalar>> retrieval_;
};

}  // namespace qixel
