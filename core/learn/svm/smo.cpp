#include "learn/svm/smo.hpp"

#include <limits>

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/svm/smo.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace qixel::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using D = hn::CappedTag<float, DualProblem::kPadding>;
using Vector = hn::Vec<D>;

constexpr float kInfinity = std::numeric_limits<float>::infinity();
// Stands in for the zero curvature between two equal states.
constexpr float kLeastCurvature = 1e-7F;

struct Choice {
  std::size_t index;
  float value;
};

/// Finds the first of the largest values, whatever the width of a vector. Indices are held as
/// floats, which is exact for any matrix that fits in memory.
struct Largest {
  Vector values;
  Vector indices;

  HWY_INLINE Largest() : values(hn::Set(D{}, -kInfinity)), indices(hn::Zero(D{})) {}

  HWY_INLINE void offer(std::size_t first_index, Vector offered) {
    const Vector first = hn::Set(D{}, static_cast<float>(static_cast<std::int32_t>(first_index)));
    indices = hn::IfThenElse(hn::Gt(offered, values), first, indices);
    values = hn::Max(values, offered);
  }

  HWY_INLINE Choice choice() const {
    const Vector top = hn::MaxOfLanes(D{}, values);
    const Vector tied = hn::IfThenElse(hn::Eq(values, top), hn::Add(indices, hn::Iota(D{}, 0)),
                                       hn::Set(D{}, kInfinity));
    return {static_cast<std::size_t>(hn::GetLane(hn::MinOfLanes(D{}, tied))), hn::GetLane(top)};
  }
};

/// Updates the residuals after `amount` went from weight `fell` to weight `rose`, and returns the
/// largest among the weights that can rise.
Choice update_and_choose_rising(DualProblem& problem, std::size_t rose, std::size_t fell,
                                float amount) {
  const D d;
  const float* row_rose = &problem.kernel(rose, 0);
  const float* row_fell = &problem.kernel(fell, 0);
  const float* weights = problem.weights.data();
  const float* upper = problem.upper.data();
  float* residuals = problem.residuals.data();
  const std::size_t size = problem.weights.size();
  Largest largest;
  for (std::size_t i = 0; i < size; i += hn::Lanes(d)) {
    const Vector change = hn::Sub(hn::LoadU(d, row_fell + i), hn::LoadU(d, row_rose + i));
    const Vector residual = hn::MulAdd(hn::Set(d, amount), change, hn::Load(d, residuals + i));
    hn::Store(residual, d, residuals + i);
    const auto can_rise = hn::Lt(hn::Load(d, weights + i), hn::Load(d, upper + i));
    largest.offer(i, hn::IfThenElse(can_rise, residual, hn::Set(d, -kInfinity)));
  }
  return largest.choice();
}

/// The index of the best partner for `rising`, and the lowest residual of a weight that can fall.
Choice choose_falling(const DualProblem& problem, Choice rising) {
  const D d;
  const float* row = &problem.kernel(rising.index, 0);
  Largest gains;
  Vector lowest = hn::Set(d, kInfinity);
  for (std::size_t i = 0; i < problem.weights.size(); i += hn::Lanes(d)) {
    const auto can_fall = hn::Gt(hn::Load(d, &problem.weights[i]), hn::Load(d, &problem.lower[i]));
    const Vector residual =
        hn::IfThenElse(can_fall, hn::Load(d, &problem.residuals[i]), hn::Set(d, kInfinity));
    lowest = hn::Min(lowest, residual);
    const Vector slope = hn::Max(hn::Sub(hn::Set(d, rising.value), residual), hn::Zero(d));
    const Vector curvature =
        hn::Max(hn::Sub(hn::Set(d, 1), hn::LoadU(d, row + i)), hn::Set(d, kLeastCurvature));
    gains.offer(i, hn::Div(hn::Mul(slope, slope), curvature));
  }
  return {gains.choice().index, hn::GetLane(hn::MinOfLanes(d, lowest))};
}

/// Takes the best step along one pair, and returns its length.
float move_pair(DualProblem& problem, std::size_t rise, std::size_t fall) {
  std::span<float> weights = problem.weights;
  const float curvature = std::max(1 - problem.kernel(rise, fall), kLeastCurvature);
  const float unbounded = (problem.residuals[rise] - problem.residuals[fall]) / (2 * curvature);
  const float room_above = problem.upper[rise] - weights[rise];
  const float room_below = weights[fall] - problem.lower[fall];
  const float amount = std::min({unbounded, room_above, room_below});
  // A weight that reaches its bound must do so exactly.
  weights[rise] = amount == room_above ? problem.upper[rise] : weights[rise] + amount;
  weights[fall] = amount == room_below ? problem.lower[fall] : weights[fall] - amount;
  return amount;
}

}  // namespace

ResidualRange run_pairs(DualProblem& problem, float tolerance, std::size_t pairs) {
  Choice rising = update_and_choose_rising(problem, 0, 0, 0);
  for (std::size_t done = 0;; ++done) {
    const Choice falling = choose_falling(problem, rising);
    const ResidualRange range{rising.value, falling.value};
    if (done == pairs || range.gap() <= tolerance) {
      return range;
    }
    const float amount = move_pair(problem, rising.index, falling.index);
    rising = update_and_choose_rising(problem, rising.index, falling.index, amount);
  }
}

}  // namespace qixel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace qixel {

HWY_EXPORT(run_pairs);

ResidualRange optimise_pairs(DualProblem& problem, float tolerance, std::size_t pairs) noexcept {
  return HWY_DYNAMIC_DISPATCH(run_pairs)(problem, tolerance, pairs);
}

}  // namespace qixel
#endif
