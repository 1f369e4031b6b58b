// The nonlinear VQC's own part: from an input state to the blocks that are then applied to it.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include "learn/vqc/network.hpp"
#include "learn/vqc/readout.hpp"
#include "learn/vqc/z_expectations.hpp"
#include "sim/tape.hpp"

namespace qixel {

/// Holds one item's intermediate values between its forward and backward pass.
template <class Scalar>
class Retrieval {
 public:
  using Real = RealOf<Scalar>;

  explicit Retrieval(const VqcNetwork<Scalar>& network)
      : network_(network),
        wires_(network.plan.chain.size()),
        layer_angles_(network.plan.angle_count(false)),
        layer_blocks_(network.layer_gates.block_count()),
        tapes_(network.circuits),
        z_(network.circuits * wires_),
        by_z_(wires_),
        mapped_(layer_angles_),
        angles_(network.circuits * layer_angles_),
        by_angle_(layer_angles_),
        blocks_(network.circuits * layer_blocks_),
        gradients_(blocks_.size()) {}

  /// The blocks for this input. `scratch` is as long as a state.
  std::span<const Block<Scalar>> forward(std::span<const Real> input, std::span<Real> scratch,
                                         std::size_t tape_bytes) {
    for (std::size_t layer = 0; layer < network_.circuits; ++layer) {
      Tape<Scalar>& tape = tapes_[layer];
      const auto z = part(z_, layer, wires_);
      const auto angles = part(angles_, layer, layer_angles_);
      tape.reset(input.size(), circuit(layer).size(), tape_bytes / tapes_.size());
      std::copy(input.begin(), input.end(), tape.input().begin());
      tape.forward(circuit(layer));
      z_expectations<Real>(tape.output(), scratch, z);
      apply_affine<Real>(map(layer), part(network_.offsets, layer, layer_angles_), z, mapped_);
      for (std::size_t i = 0; i < layer_angles_; ++i) {
        // pi tanh(x), by way of exp, which is several times faster.
        angles[i] = kPi - 2 * kPi / (std::exp(2 * mapped_[i]) + 1.0);
      }
      network_.layer_gates.template blocks<Real>(angles, part(blocks_, layer, layer_blocks_));
    }
    return blocks_;
  }

  /// Takes the maps' share for the last input out of the offsets.
  void centre(std::span<Real> offsets) {
    for (std::size_t layer = 0; layer < network_.circuits; ++layer) {
      const auto own = part(offsets, layer, layer_angles_);
      apply_affine<Real>(map(layer), own, part(z_, layer, wires_), mapped_);
      for (std::size_t i = 0; i < layer_angles_; ++i) {
        own[i] -= mapped_[i] - own[i];
      }
    }
  }

  /// Takes the tape of the blocks and its cotangent, and uses both up. For the mean state, whose
  /// own share of the maps cancels, `by_centre` is the derivative by that share in other items.
  void backward(Tape<Scalar>& tape, std::span<Real> cotangent, VqcSums<Scalar>& sums,
                std::span<const double> by_centre) {
    std::fill(gradients_.begin(), gradients_.end(), Matrix4<Scalar>{});
    tape.backward(blocks_, cotangent, gradients_);
    for (std::size_t layer = 0; layer < network_.circuits; ++layer) {
      const auto angles = part(angles_, layer, layer_angles_);
      network_.layer_gates.template angle_gradient<Real>(
          angles, part(gradients_, layer, layer_blocks_), by_angle_);
      for (std::size_t i = 0; i < layer_angles_; ++i) {
        const std::size_t at = layer * layer_angles_ + i;
        const double slope = by_angle_[i] * (kPi - angles[i] * angles[i] / kPi);
        sums.offsets[at] += static_cast<Real>(slope);
        mapped_[i] = static_cast<Real>(by_centre.empty() ? slope : by_centre[at]);
      }
      affine_backward<Real>(map(layer), part(z_, layer, wires_), mapped_,
                            part(sums.maps, layer, layer_angles_ * wires_), by_z_);
      z_backward<Real>(tapes_[layer].output(), by_z_, cotangent);
      tapes_[layer].backward(circuit(layer), cotangent,
                             part(sums.blocks, layer, network_.gates.block_count()));
    }
  }

 private:
  static constexpr double kPi = std::numbers::pi;

  std::span<const Block<Scalar>> circuit(std::size_t layer) const noexcept {
    return part(network_.fixed.blocks, layer, network_.gates.block_count());
  }

  std::span<const Real> map(std::size_t layer) const noexcept {
    return part(network_.maps, layer, layer_angles_ * wires_);
  }

  const VqcNetwork<Scalar>& network_;
  std::size_t wires_;
  std::size_t layer_angles_;
  std::size_t layer_blocks_;
  std::vector<Tape<Scalar>> tapes_;  // Of each retrieval circuit.
  std::vector<Real> z_;
  std::vector<Real> by_z_;
  std::vector<Real> mapped_;  // One layer's values before the tanh, or the derivative by them.
  std::vector<double> angles_;
  std::vector<double> by_angle_;
  std::vector<Block<Scalar>> blocks_;
  std::vector<Matrix4<Scalar>> gradients_;
};

}  // namespace qixel
