// A forward pass that remembers its states, so that the adjoint pass need not compute them again.
#pragma once

#include <algorithm>

#include <qixel/sim.hpp>

namespace qixel {

template <class Scalar>
inline constexpr int kPartsOf = std::is_floating_point_v<Scalar> ? 1 : 2;

/// States that follow each other in memory. Setting a block up takes as long as sweeping it over a
/// hundred amplitudes, so small states are best swept together.
template <class Scalar>
struct States {
  explicit States(std::span<RealOf<Scalar>> first, std::size_t states = 1) noexcept
      : data(first.data()), amplitudes(first.size() / kPartsOf<Scalar>), count(states) {}

  RealOf<Scalar>* data;
  std::size_t amplitudes;  ///< Of each.
  std::size_t count;
};

/// As `apply_blocks`, but each block writes its state `step` values after the one that it reads.
template <class Scalar>
void sweep_forward(std::span<const Block<Scalar>> blocks, States<Scalar> input,
                   std::size_t step) noexcept;

/// As `adjoint_blocks`, on what `sweep_forward` wrote. Only a step of zero carries the state back.
template <class Scalar>
void sweep_backward(std::span<const Block<Scalar>> blocks, States<Scalar> input, std::size_t step,
                    std::span<RealOf<Scalar>> cotangent,
                    std::span<Matrix4<Scalar>> gradients) noexcept;

/// Remembering a state pays only while it stays within one core's share of the caches.
inline constexpr std::size_t kTapeBytes = 1536 << 10;

/// Keeps the states after the last blocks, as many as fit, which saves a quarter of a gradient's
/// arithmetic. The blocks before those run in place, and are undone on the way back.
template <class Scalar>
class Tape {
 public:
  using Real = RealOf<Scalar>;

  /// For so many blocks on `count` states of `size` values. It holds those and up to `bytes` more.
  void reset(std::size_t size, std::size_t blocks, std::size_t bytes, std::size_t count = 1) {
    size_ = size;
    count_ = count;
    kept_ = std::min(blocks, bytes / (step() * sizeof(Real)));
    values_.resize(std::max(values_.size(), (kept_ + 1) * step()));
  }

  /// The caller writes the first states here, before each pass.
  std::span<Real> input(std::size_t state = 0) noexcept { return {&values_[state * size_], size_}; }
  std::span<Real> output(std::size_t state = 0) noexcept { return input(kept_ * count_ + state); }

  void forward(std::span<const Block<Scalar>> blocks) noexcept {
    const States<Scalar> states(input(), count_);
    if (kept_ < blocks.size()) {
      sweep_forward(blocks.first(blocks.size() - kept_), states, 0);
    }
    sweep_forward(blocks.last(kept_), states, step());
  }

  /// Carries `cotangent` back and adds to `gradients`, as `adjoint_blocks` does, for `count` of the
  /// states from number `first` on.
  void backward(std::span<const Block<Scalar>> blocks, std::span<Real> cotangent,
                std::span<Matrix4<Scalar>> gradients, std::size_t first = 0,
                std::size_t count = 1) noexcept {
    const States<Scalar> states(input(first), count);
    sweep_backward(blocks.last(kept_), states, step(), cotangent, gradients.last(kept_));
    if (kept_ < blocks.size()) {
      sweep_backward(blocks.first(blocks.size() - kept_), states, 0, cotangent, gradients);
    }
  }

 private:
  std::size_t step() const noexcept { return size_ * count_; }

  std::size_t size_ = 0;
  std::size_t count_ = 1;
  std::size_t kept_ = 0;
  AlignedVector<Real> values_;
};

}  // namespace qixel
