// A circuit's steps, which run fused wherever no error falls between them.
#pragma once

#include <qixel/sim.hpp>

namespace qixel {

template <class Scalar>
class Steps {
 public:
  void clear() noexcept {
    steps_.clear();
    fused_.clear();
    run_of_.clear();
  }

  void push_back(const Block<Scalar>& step) {
    if (fused_.empty() || fused_.back().wires != step.wires) {
      fused_.push_back(step);
    } else {
      const Matrix4<Scalar> earlier = std::exchange(fused_.back().matrix, {});
      for (int row = 0; row < 16; row += 4) {
        for (int inner = 0; inner < 4; ++inner) {
          for (int column = 0; column < 4; ++column) {
            fused_.back().matrix[row + column] +=
                step.matrix[row + inner] * earlier[4 * inner + column];
          }
        }
      }
    }
    steps_.push_back(step);
    run_of_.push_back(fused_.size() - 1);
  }

  std::size_t size() const noexcept { return steps_.size(); }
  WirePair wires(std::size_t step) const noexcept { return steps_[step].wires; }

  /// Applies the steps from `first` up to `end`.
  void apply(std::size_t first, std::size_t end, std::span<float> state) const noexcept {
    std::size_t head = first;
    while (head < end && !starts_run(head)) {
      ++head;
    }
    std::size_t tail = end;
    while (tail > head && !starts_run(tail)) {
      --tail;
    }
    apply_blocks<Scalar>(std::span(steps_).first(head).subspan(first), state);
    if (head < tail) {
      apply_blocks<Scalar>(std::span(fused_).first(run_of_[tail - 1] + 1).subspan(run_of_[head]),
                           state);
    }
    apply_blocks<Scalar>(std::span(steps_).first(end).subspan(tail), state);
  }

 private:
  bool starts_run(std::size_t step) const noexcept {
    return step == 0 || step == size() || run_of_[step] != run_of_[step - 1];
  }

  std::vector<Block<Scalar>> steps_;
  std::vector<Block<Scalar>> fused_;  // Each run of steps on the same wires.
  std::vector<std::size_t> run_of_;   // Per step.
};

}  // namespace qixel
