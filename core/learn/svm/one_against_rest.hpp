// One class's SVM over all training items, solved a working set at a time.
#pragma once

#include "learn/svm/smo.hpp"

namespace qixel {

/// Solving a working set moves the decision values of the items outside it too. They are not
/// followed. Each is given an error bound instead, the furthest that any value inside moved, and is
/// computed anew only once that error could carry it across the margin.
class OneAgainstRest {
 public:
  /// How far from optimal a solution may be, in decision value. This is also LIBSVM's default.
  static constexpr float kTolerance = 1e-3F;
  /// A working set has room for at least so many items besides the support vectors.
  static constexpr std::size_t kFewestNewItems = 1024;

  explicit OneAgainstRest(float penalty) : penalty_(penalty) {}

  /// Adds an item with no weight, whose decision value is unknown.
  void admit(bool in_class);

  std::size_t size() const noexcept { return items_.size(); }
  float weight(std::size_t item) const noexcept { return items_[item].weight; }
  float bias() const noexcept { return bias_; }

  /// Marks the items whose decision values must be computed anew. Marks stay until the next call.
  void mark_stale() noexcept;
  bool is_stale(std::size_t item) const noexcept { return items_[item].stale; }
  /// Takes the item's decision value without the bias.
  void refresh(std::size_t item, double weighted_sum) noexcept;

  /// The items to solve next, in order, and none if all is optimal. Refresh the stale first.
  std::vector<std::size_t> working_set(std::size_t capacity) const;
  /// The problem on these items, except for its kernel.
  DualProblem restrict_to(std::span<const std::size_t> members) const;
  void adopt(std::span<const std::size_t> members, const DualProblem& solved, ResidualRange range);

  /// Appends `state_size()` finite numbers, which `restore` takes into a problem of equal size.
  void save(std::vector<float>& state) const;
  void restore(std::span<const float> state) noexcept;
  std::size_t state_size() const noexcept { return 1 + 4 * size(); }

 private:
  struct Item {
    float label;     // 1 or -1.
    float weight;    // The label times the Lagrange multiplier.
    float residual;  // The label less the decision value without the bias.
    float error_bound;
    bool stale = false;
  };

  float lower(const Item& item) const noexcept { return item.label > 0 ? 0 : -penalty_; }
  float upper(const Item& item) const noexcept { return item.label > 0 ? penalty_ : 0; }
  /// Positive if the item's weight ought to change; otherwise minus its distance from that.
  float violation(const Item& item) const noexcept;

  float penalty_;
  float bias_ = 0;
  std::vector<Item> items_;
};

}  // namespace qixel
