// Preconditioned L-BFGS over the parameters of all blocks.
#if defined(QIXEL_COMPILE_LBFGS_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef QIXEL_COMPILE_LBFGS_INL_HPP
#undef QIXEL_COMPILE_LBFGS_INL_HPP
#else
#define QIXEL_COMPILE_LBFGS_INL_HPP
#endif

#include <algorithm>
#include <cmath>

#include "compile/metric-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace qixel::HWY_NAMESPACE {

/// There is no line search. A step that raises the loss is dropped, but the curvature that it
/// revealed is kept, and the next step from the same point is shorter.
class Lbfgs {
 public:
  void reset(std::size_t blocks) {
    gradient_.reset(blocks);
    step_.reset(blocks);
    size_ = kParameters * step_.packs();
    entries_ = std::clamp(blocks / kBlocksPerEntry, kShortestHistory, kLongestHistory);
    history_.resize(2 * entries_ * size_ * kLanes);
    remembered_ = 0;
    loss_ = INFINITY;
    scale_ = kFirstScale;
    trust_ = 1;
  }

  /// The step to try next. It and the two below belong to the best point so far.
  Parameters& step() { return step_; }
  Parameters& gradient() { return gradient_; }
  float loss() const { return loss_; }

  /// Takes the outcome of `step()`, and says whether to keep it.
  bool update(float loss, Parameters& gradient, Metric& metric) {
    remember(gradient.pack(0), metric);
    const bool better = loss <= loss_;
    if (better) {
      loss_ = loss;
      std::swap(gradient_, gradient);
    }
    trust_ = better ? std::min(1.0F, 4 * trust_) : trust_ / 2;
    choose_step(metric);
    return better;
  }

 private:
  // A long circuit has more stiff directions to remember, and its sweeps hide the cost.
  static constexpr std::size_t kBlocksPerEntry = 5;
  static constexpr std::size_t kShortestHistory = 12;
  static constexpr std::size_t kLongestHistory = 64;
  static constexpr float kFirstScale = 0.05F;
  static constexpr float kLeastCurvature = 1e-20F;

  VecPointer move(std::size_t entry) { return VecPointer{history_.data()} + 2 * entry * size_; }
  VecPointer change(std::size_t entry) { return move(entry) + size_; }

  // out = keep * from + add * along. Returns its dot product with `probe`.
  HWY_INLINE float combine(VecPointer out, float keep, VecPointer from, float add, VecPointer along,
                           VecPointer probe) const {
    Vec sums[3] = {splat(0), splat(0), splat(0)};
    for (std::size_t i = 0, size = size_; i < size; i += 3) {
      QIXEL_UNROLL
      for (int k = 0; k < 3; ++k) {
        const Vec value = hn::MulAdd(splat(add), along[i + k], hn::Mul(splat(keep), from[i + k]));
        out.set(i + k, value);
        sums[k] = hn::MulAdd(value, probe[i + k], sums[k]);
      }
    }
    return hn::GetLane(hn::SumOfLanes(Tag{}, hn::Add(hn::Add(sums[0], sums[1]), sums[2])));
  }

  HWY_INLINE float dot(VecPointer a, VecPointer b) const { return combine(a, 1, a, 0, a, b); }

  // The step is spent, so its memory serves as scratch. The first step is zero and adds nothing.
  HWY_INLINE void remember(VecPointer new_gradient, Metric& metric) {
    const std::size_t entry = remembered_ % entries_;
    const VecPointer step = step_.pack(0);
    const float curvature = combine(change(entry), 1, new_gradient, -1, gradient_.pack(0), step);
    std::copy_n(step.data, size_ * kLanes, move(entry).data);
    metric.solve(change(entry), step);
    const float change_squared = dot(step, change(entry));
    if (std::min(curvature, change_squared) > kLeastCurvature) {
      inverse_curvatures_[entry] = 1 / curvature;
      scale_ = curvature / change_squared;
      ++remembered_;
    }
  }

  // The two-loop recursion, with each update fused to the dot product that follows it.
  HWY_INLINE void choose_step(Metric& metric) {
    const std::size_t count = std::min(remembered_, entries_ - 1);  // One entry is scratch.
    const auto entry = [&](std::size_t age) { return (remembered_ - 1 - age) % entries_; };
    const VecPointer step = step_.pack(0);
    const VecPointer gradient = gradient_.pack(0);

    std::array<float, kLongestHistory> weights;
    float product =
        combine(step, -trust_, gradient, 0, gradient, count > 0 ? move(entry(0)) : step);
    for (std::size_t age = 0; age < count; ++age) {
      weights[age] = product * inverse_curvatures_[entry(age)];
      product = combine(step, 1, step, -weights[age], change(entry(age)),
                        age + 1 < count ? move(entry(age + 1)) : step);
    }
    metric.solve(step, step);
    product = combine(step, scale_, step, 0, step, count > 0 ? change(entry(count - 1)) : step);
    for (std::size_t age = count; age-- > 0;) {
      const float add = weights[age] - product * inverse_curvatures_[entry(age)];
      product =
          combine(step, 1, step, add, move(entry(age)), age > 0 ? change(entry(age - 1)) : step);
    }
    constexpr float kLongestStep = 0.5F;
    if (product > kLongestStep * kLongestStep) {
      combine(step, kLongestStep / std::sqrt(product), step, 0, step, step);
    }
  }

  std::size_t size_ = 0;  // In vectors.
  std::size_t entries_ = 0;
  std::size_t remembered_ = 0;
  float loss_ = 0;
  float scale_ = 0;
  float trust_ = 0;
  Parameters gradient_;
  Parameters step_;
  AlignedVector<float> history_;
  std::array<float, kLongestHistory> inverse_curvatures_{};
};

}  // namespace qixel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
