#include "learn/svm/one_against_rest.hpp"

#include <cmath>
#include <limits>

#include "learn/chunks.hpp"

namespace qixel {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();

}  // namespace

void OneAgainstRest::admit(bool in_class) {
  items_.push_back({in_class ? 1.0F : -1.0F, 0, 0, kInfinity});
}

float OneAgainstRest::violation(const Item& item) const noexcept {
  const float excess = item.residual - bias_;
  return std::max(item.weight < upper(item) ? excess : -kInfinity,
                  item.weight > lower(item) ? -excess : -kInfinity);
}

void OneAgainstRest::mark_stale() noexcept {
  for (Item& item : items_) {
    item.stale = item.error_bound > 0 && violation(item) + item.error_bound > kTolerance;
  }
}

void OneAgainstRest::refresh(std::size_t item, double weighted_sum) noexcept {
  Item& known = items_[item];
  // An exact value stays, or rounding alone could reopen a solved problem.
  if (known.error_bound > 0) {
    known.residual = static_cast<float>(known.label - weighted_sum);
    known.error_bound = 0;
  }
}

std::vector<std::size_t> OneAgainstRest::working_set(std::size_t capacity) const {
  std::vector<std::pair<float, std::size_t>> ranked;
  std::size_t support = 0;
  float worst = 0;
  for (std::size_t i = 0; i < items_.size(); ++i) {
    const Item& item = items_[i];
    if (item.error_bound == 0) {
      ranked.emplace_back(-violation(item), i);
      worst = std::max(worst, violation(item));
      support += item.weight != 0 ? 1 : 0;
    }
  }
  if (worst <= kTolerance) {
    return {};
  }
  std::sort(ranked.begin(), ranked.end());

  // Items just outside the margin come too, since the solution is about to move.
  const float reach = std::min(0.3F * worst, 0.25F);
  std::size_t new_items = std::max(kFewestNewItems, 3 * support);
  std::vector<std::size_t> members;
  for (const auto& [distance, i] : ranked) {
    if (distance > reach || members.size() + 2 >= capacity) {
      break;
    }
    if (items_[i].weight != 0) {
      members.push_back(i);
    } else if (new_items > 0) {
      members.push_back(i);
      --new_items;
    }
  }
  // Weights move in pairs, so progress takes the best that can rise and the best that can fall.
  for (const float direction : {1.0F, -1.0F}) {
    const auto pull = [&](const auto& entry) {
      const Item& item = items_[entry.second];
      const bool blocked = item.weight == (direction > 0 ? upper(item) : lower(item));
      return blocked ? -kInfinity : direction * item.residual;
    };
    const auto weaker = [&](const auto& a, const auto& b) { return pull(a) < pull(b); };
    members.push_back(std::max_element(ranked.begin(), ranked.end(), weaker)->second);
  }
  std::sort(members.begin(), members.end());
  members.erase(std::unique(members.begin(), members.end()), members.end());
  return members;
}

DualProblem OneAgainstRest::restrict_to(std::span<const std::size_t> members) const {
  const AlignedVector<float> zeros(chunk_count(members.size(), DualProblem::kPadding) *
                                   DualProblem::kPadding);
  DualProblem problem{{}, zeros, zeros, zeros, zeros};
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Item& item = items_[members[i]];
    problem.weights[i] = item.weight;
    problem.lower[i] = lower(item);
    problem.upper[i] = upper(item);
    problem.residuals[i] = item.residual;
  }
  return problem;
}

void OneAgainstRest::adopt(std::span<const std::size_t> members, const DualProblem& solved,
                           ResidualRange range) {
  // While only one label has been seen, one end of the range is infinite.
  const float bias = std::isinf(range.highest_rising)   ? range.lowest_falling
                     : std::isinf(range.lowest_falling) ? range.highest_rising
                                                        : range.lowest_falling + range.gap() / 2;
  float furthest = std::numeric_limits<float>::min();
  for (std::size_t i = 0; i < members.size(); ++i) {
    const float before = items_[members[i]].residual - bias_;
    furthest = std::max(furthest, std::abs(solved.residuals[i] - bias - before));
  }
  for (Item& item : items_) {
    item.residual += bias - bias_;
    item.error_bound += furthest;
  }
  bias_ = bias;
  for (std::size_t i = 0; i < members.size(); ++i) {
    Item& item = items_[members[i]];
    item = {item.label, solved.weights[i], solved.residuals[i], 0};
  }
}

void OneAgainstRest::save(std::vector<float>& state) const {
  state.push_back(bias_);
  for (const Item& item : items_) {
    const float bound = std::min(item.error_bound, std::numeric_limits<float>::max());
    state.insert(state.end(), {item.weight, item.residual, bound, item.stale ? 1.0F : 0.0F});
  }
}

void OneAgainstRest::restore(std::span<const float> state) noexcept {
  bias_ = state[0];
  const float* values = &state[1];
  for (Item& item : items_) {
    item = {item.label, values[0], values[1], values[2], values[3] != 0};
    values += 4;
  }
}

}  // namespace qixel
