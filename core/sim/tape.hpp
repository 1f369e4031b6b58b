// A forward pass that remembers its states, so that the adjoint pass need not compute them again.
#pragma once

#include <algorithm>

#include <qixel/sim.hpp>

namespace qixel {

/// As `apply_blocks`, but each block writes its state `step` values after the one that it reads.
template <class Scalar>
void sweep_forward(std::span<const Block<Scalar>> blocks, std::span<RealOf<Scalar>> input,
                   std::size_t step) noexcept;

/// As `adjoint_blocks`, on what `sweep_forward` wrote. Only a step of zero carries the state back.
template <class Scalar>
void sweep_backward(std::span<const Block<Scalar>> blocks, std::span<RealOf<Scalar>> input,
                    std::size_t step, std::span<RealOf<Scalar>> cotangent,
                    std::span<Matrix4<Scalar>> gradients) noexcept;

/// Remembering a state pays only while it stays within one core's share of the caches.
inline constexpr std::size_t kTapeBytes = 1536 << 10;

/// Keeps the states after the last blocks, as many as fit, which saves a quarter of a gradient's
/// arithmetic. The blocks before those run in place, and are undone on the way back.
template <class Scalar>
class Tape {
 public:
  using Real = RealOf<Scalar>;

  /// For so many blocks on states of `size` values. It holds one state and up to `bytes` more.
  void reset(std::size_t size, std::size_t blocks, std::size_t bytes) {
    size_ = size;
    kept_ = std::min(blocks, bytes / (size * sizeof(Real)));
    values_.resize(std::max(values_.size(), (kept_ + 1) * size));
  }

  /// The caller writes the first state here, before each pass.
  std::span<Real> input() noexcept { return {values_.data(), size_}; }
  std::span<Real> output() noexcept { return {values_.data() + kept_ * size_, size_}; }

  void forward(std::span<const Block<Scalar>> blocks) noexcept {
    if (kept_ < blocks.size()) {
      sweep_forward(blocks.first(blocks.size() - kept_), input(), 0);
    }
    sweep_forward(blocks.last(kept_), input(), size_);
  }

  /// Carries `cotangent` back and adds to `gradients`, as `adjoint_blocks` does.
  void backward(std::span<const Block<Scalar>> blocks, std::span<Real> cotangent,
                std::span<Matrix4<Scalar>> gradients) noexcept {
    sweep_backward(blocks.last(kept_), input(), size_, cotangent, gradients.last(kept_));
    if (kept_ < blocks.size()) {
      sweep_backward(blocks.first(blocks.size() - kept_), input(), 0, cotangent, gradients);
    }
  }

 private:
  std::size_t size_ = 0;
  std::size_t kept_ = 0;
  AlignedVector<Real> values_;
};

}  // namespace qixel
