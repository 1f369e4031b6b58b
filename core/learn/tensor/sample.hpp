// One state of the warm start, on its way along an arm a wire at a time.
#pragma once

#include "learn/tensor/tensor_chain.hpp"

namespace qixel {

class Sample {
 public:
  /// The state is itself cut down to this bond dimension as it goes.
  static constexpr std::size_t kBond = 8;

  /// Starts on the next factor, whose amplitudes it takes in this order.
  void enter(std::span<const float> state, std::span<const std::uint32_t> order);

  /// Takes in the next wire, and adds the second moments of [model's bond][legs] to `moments`.
  void advance(const TensorChain& chain, Matrix<float> moments);

  /// Follows `advance`: keeps only these combinations of [model's bond][legs].
  void project(Matrix<const float> axes);

 private:
  std::size_t bond_ = 1;
  std::vector<float> rest_;        // [state's bond][wires of the factor still ahead]
  std::vector<float> overlap_{1};  // [model's bond][state's bond, twice for an MPO]
};

}  // namespace qixel
