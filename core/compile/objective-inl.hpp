// The distance from a circuit's state to the target, and its adjoint gradient.
#if defined(QIXEL_COMPILE_OBJECTIVE_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef QIXEL_COMPILE_OBJECTIVE_INL_HPP
#undef QIXEL_COMPILE_OBJECTIVE_INL_HPP
#else
#define QIXEL_COMPILE_OBJECTIVE_INL_HPP
#endif

#include <algorithm>
#include <bit>

#include "compile/candidate.hpp"
#include "compile/lanes-inl.hpp"
#include "mps/chain_order.hpp"
#include "sim/schedule.hpp"
#include "sim/tape.hpp"

HWY_BEFORE_NAMESPACE();
namespace qixel::HWY_NAMESPACE {

/// The loss is |state - target|^2 / 2. It equals 1 - overlap, but keeps its digits near zero.
///
/// Blocks run by their Schedule. Each wire enters as the new top bit, and the target is reordered
/// to match.
class Objective {
 public:
  void reset(std::span<const float> target, std::span<const OrthogonalBlock> rotations) {
    const std::vector<WirePair> pairs = pairs_of(rotations);
    const Schedule schedule(std::countr_zero(target.size()), pairs);
    const std::span<const Wire> wires = schedule.wires();
    std::array<Wire, kMaxQubits> bit_of{};
    blocks_.clear();
    place_of_.resize(rotations.size());
    stages_.resize(wires.size());
    for (std::size_t top = 0; top < wires.size(); ++top) {
      bit_of[wires[top]] = static_cast<Wire>(top);
      Stage& stage = stages_[top];
      stage.first = blocks_.size();
      for (const std::uint32_t block : schedule.stage(top)) {
        const auto [first, second] = pairs[block];
        place_of_[block] = blocks_.size();
        blocks_.push_back(
            {{static_cast<Wire>(top - bit_of[first]), static_cast<Wire>(top - bit_of[second])}});
      }
      stage.count = blocks_.size() - stage.first;
      // Only stages in the cache gain, and they halve in size, so each may use half of the budget.
      stage.tape.reset(std::size_t{2} << top, stage.count, kTapeBytes / 2);
    }
    target_ = in_chain_order(target, std::vector<Wire>(wires.rbegin(), wires.rend()));
    cotangent_.resize(target.size());
    gradients_.resize(blocks_.size());
  }

  /// The caller fills these in.
  Matrix4<float>& matrix(std::size_t block) { return blocks_[place_of_[block]].matrix; }
  /// As `adjoint_blocks` defines it, from the last `evaluate`.
  const Matrix4<float>& gradient(std::size_t block) const { return gradients_[place_of_[block]]; }

  /// Returns the loss.
  float evaluate() {
    constexpr float kNoWires = 1;
    std::span<const float> state(&kNoWires, 1);
    for (Stage& stage : stages_) {
      if (stage.count == 0 && &stage != &stages_.back()) {
        continue;
      }
      const std::span<float> input = stage.tape.input();
      std::fill(std::copy(state.begin(), state.end(), input.begin()), input.end(), 0.0F);
      stage.tape.forward(stage.of(blocks_));
      state = stage.tape.output();
    }
    const float loss = state.size() >= kLanes
                           ? subtract_target(Tag{}, state.data())
                           : subtract_target(hn::CappedTag<float, 1>{}, state.data());
    std::fill(gradients_.begin(), gradients_.end(), Matrix4<float>{});
    for (auto stage = stages_.rbegin(); stage != stages_.rend(); ++stage) {
      if (stage->count > 0) {
        stage->tape.backward(stage->of(blocks_), cotangent_, stage->of(gradients_));
      }
    }
    return loss;
  }

  /// For each block, its wires' reduced density matrix just after it.
  std::vector<Matrix4<float>> densities() {
    std::vector<Matrix4<float>> scheduled;
    scheduled.reserve(blocks_.size());
    std::fill(cotangent_.begin(), cotangent_.end(), 0.0F);
    cotangent_[0] = 1;
    for (std::size_t top = 0; top < stages_.size(); ++top) {
      const std::span<float> state(cotangent_.data(), std::size_t{2} << top);
      for (const Block<float>& block : stages_[top].of(blocks_)) {
        apply_blocks<float>({&block, 1}, state);
        scheduled.push_back(density(block.wires, state));
      }
    }
    std::vector<Matrix4<float>> by_block(scheduled.size());
    std::transform(place_of_.begin(), place_of_.end(), by_block.begin(),
                   [&](std::size_t place) { return scheduled[place]; });
    return by_block;
  }

 private:
  // The blocks that act on a state of one size.
  struct Stage {
    std::size_t first = 0;
    std::size_t count = 0;
    Tape<float> tape;

    template <class T>
    std::span<T> of(std::vector<T>& scheduled) const {
      return std::span(scheduled).subspan(first, count);
    }
  };

  static Matrix4<float> density(WirePair wires, std::span<const float> state) {
    Matrix4<float> matrix;
    with_sweep<float, 1>(Strides(wires, state.size()), [&](const auto& sweep) HWY_ATTR {
      sweep.density(state.data(), matrix.data());
    });
    return matrix;
  }

  // Sums in short runs, since a single float would swallow the last of a million small terms.
  template <class D>
  float subtract_target(D d, const float* HWY_RESTRICT state) {
    const float* HWY_RESTRICT target = target_.data();
    float* HWY_RESTRICT cotangent = cotangent_.data();
    const std::size_t run = HWY_MIN(target_.size(), 16 * hn::Lanes(d));
    double total = 0;
    for (std::size_t start = 0; start < target_.size(); start += run) {
      auto sum = hn::Zero(d);
      for (std::size_t i = start; i < start + run; i += hn::Lanes(d)) {
        const auto difference = hn::Sub(hn::Load(d, state + i), hn::LoadU(d, target + i));
        hn::Store(difference, d, cotangent + i);
        sum = hn::MulAdd(difference, difference, sum);
      }
      total += hn::GetLane(hn::SumOfLanes(d, sum));
    }
    return static_cast<float>(total / 2);
  }

  std::vector<Block<float>> blocks_;
  std::vector<std::size_t> place_of_;  // Of each of the caller's blocks in `blocks_`.
  std::vector<Stage> stages_;
  std::vector<Matrix4<float>> gradients_;
  std::vector<float> target_;
  AlignedVector<float> cotangent_;
};

}  // namespace qixel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
