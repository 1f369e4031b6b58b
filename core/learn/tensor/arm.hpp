// One arm of the chain, applied to the items of a batch from its end inwards, and back.
#pragma once

#include "learn/tensor/factor.hpp"
#include "learn/tensor/segment.hpp"

namespace qixel {

/// The items that one task takes through the chain together, and that task's memory.
template <class Real>
struct Group {
  Chunk items;
  Matrix<Real> states;  ///< [item][factor][amplitude]
  AlignedVector<Real> state_storage;
  AlignedVector<Real> closing;
  AlignedVector<Real> crossing;
};

/// Keeps each segment's inputs and cotangents for the whole batch, so that its gradient is one
/// product at the end, whose result does not depend on the threads.
template <class Real>
class Arm {
 public:
  Arm(const TensorChain& chain, std::span<const Segment> segments)
      : chain_(chain), segments_(segments) {
    for (const Segment& segment : segments) {
      stages_.push_back({{chain, segment}, {}, {}, {}, {}});
    }
  }

  std::size_t size() const noexcept { return stages_.size(); }
  void contract(std::size_t segment, const Model& model) { stages_[segment].map.contract(model); }

  void begin_batch(std::size_t items, std::size_t groups) {
    for (std::size_t i = 0; i < size(); ++i) {
      Stage& stage = stages_[i];
      // The first segment's result is the same for all items: a group sums their cotangents.
      const std::size_t count = i == 0 ? groups : items;
      const Matrix<const Real> matrix = stage.map.matrix();
      stage.inputs = {make_room(stage.input_storage, count * matrix.rows), count, matrix.rows};
      stage.outputs = {make_room(stage.output_storage, count * matrix.columns), count,
                       matrix.columns};
    }
    std::fill_n(stages_[0].inputs.data, groups, 1);
  }

  void forward(Group<Real>& group) {
    for (std::size_t i = 0; i + 1 < size(); i += 2) {
      const Matrix<Real> crossed = rows(stages_[i + 1].inputs, group);
      for (std::size_t item = 0; item < crossed.rows; ++item) {
        cross_factor(chain_, state(i, group, item), segments_[i].inner_bond, opened(i, group, item),
                     &crossed(item, 0), Write::replace, group.crossing);
      }
      Stage& next = stages_[i + 2];
      multiply(crossed, stages_[i + 1].map.matrix(), rows(next.inputs, group));
      multiply(rows(next.inputs, group), next.map.matrix(), rows(next.outputs, group));
    }
  }

  /// What reaches the centre's factor from this side.
  const Real* result(const Group<Real>& group, std::size_t item) const noexcept {
    return opened(size() - 1, group, item);
  }

  /// Where and how to write the derivative by `result`. Items must take their turns in order.
  std::pair<Real*, Write> cotangent(const Group<Real>& group, std::size_t item) const noexcept {
    return by_opened(size() - 1, group, item);
  }

  void backward(Group<Real>& group) {
    for (std::size_t i = size() - 1; i > 0; i -= 2) {
      Stage& closing = stages_[i - 1];
      const std::size_t width = closing.inputs.columns;
      const Matrix<Real> by_crossed{make_room(group.closing, group.items.count * width),
                                    group.items.count, width};
      multiply(rows(stages_[i].outputs, group), stages_[i].map.transposed(),
               rows(closing.outputs, group));
      multiply(rows(closing.outputs, group), closing.map.transposed(), by_crossed);
      for (std::size_t item = 0; item < by_crossed.rows; ++item) {
        const auto [to, write] = by_opened(i - 2, group, item);
        cross_factor(chain_, state(i - 2, group, item).transposed(), segments_[i - 2].inner_bond,
                     &by_crossed(item, 0), to, write, group.crossing);
      }
    }
  }

  /// Follows `backward` for all groups.
  void differentiate(std::size_t segment, std::span<double* const> by_site) {
    Stage& stage = stages_[segment];
    stage.map.differentiate(stage.inputs, stage.outputs, by_site);
  }

 private:
  struct Stage {
    SegmentMatrix<Real> map;
    Matrix<Real> inputs;
    Matrix<Real> outputs;  // Later, the derivatives by them.
    AlignedVector<Real> input_storage;
    AlignedVector<Real> output_storage;
  };

  static Matrix<Real> rows(Matrix<Real> matrix, const Group<Real>& group) noexcept {
    return matrix.some_rows(group.items.first, group.items.count);
  }

  Matrix<const Real> state(std::size_t i, const Group<Real>& group, std::size_t item) const {
    return {&group.states(item, segments_[i].factor << chain_.qubits), segments_[i].states(),
            segments_[i + 1].states()};
  }

  const Real* opened(std::size_t i, const Group<Real>& group, std::size_t item) const noexcept {
    return i == 0 ? stages_[0].map.matrix().data : &stages_[i].outputs(group.items.first + item, 0);
  }

  std::pair<Real*, Write> by_opened(std::size_t i, const Group<Real>& group,
                                    std::size_t item) const noexcept {
    return {&stages_[i].outputs(i == 0 ? group.items.index : group.items.first + item, 0),
            i == 0 && item > 0 ? Write::add : Write::replace};
  }

  const TensorChain& chain_;
  std::span<const Segment> segments_;
  std::vector<Stage> stages_;
};

}  // namespace qixel
