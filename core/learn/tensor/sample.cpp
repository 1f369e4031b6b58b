#include "learn/tensor/sample.hpp"

#include "base/principal_axes.hpp"

namespace qixel {
namespace {

/// From a state's site [a s][b], its projector's [a a'][s s'][b b'].
std::vector<float> doubled(Matrix<const float> site) {
  std::vector<float> result(site.rows * site.rows * site.columns * site.columns);
  float* to = result.data();
  const std::size_t outer = site.rows / 2;
  for (std::size_t pair = 0; pair < outer * outer; ++pair) {
    for (std::size_t legs = 0; legs < 4; ++legs) {
      const float* first = &site(pair / outer * 2 + legs / 2, 0);
      const float* second = &site(pair % outer * 2 + legs % 2, 0);
      for (std::size_t b = 0; b < site.columns; ++b) {
        for (std::size_t other = 0; other < site.columns; ++other) {
          *to++ = first[b] * second[other];
        }
      }
    }
  }
  return result;
}

}  // namespace

void Sample::enter(std::span<const float> state, std::span<const std::uint32_t> order) {
  rest_.resize(order.size());
  std::transform(order.begin(), order.end(), rest_.begin(),
                 [&](std::uint32_t source) { return state[source]; });
}

void Sample::advance(const TensorChain& chain, Matrix<float> moments) {
  // In the state's Schmidt basis the wires ahead are orthogonal, and count only by their weights.
  const Matrix<const float> ahead{rest_.data(), 2 * bond_, rest_.size() / (2 * bond_)};
  const std::vector<float> gram = product<float>(ahead, ahead.transposed());
  bond_ = std::min({ahead.rows, ahead.columns, kBond});
  const PrincipalAxes cut = principal_axes({gram.data(), ahead.rows, ahead.rows}, bond_);
  const Matrix<const float> site{cut.axes.data(), ahead.rows, bond_};
  rest_ = product<float>(site.transposed(), ahead);

  const Matrix<const float> schmidt{cut.variances.data(), 1, bond_};
  const std::vector<float> map = chain.is_operator ? doubled(site) : cut.axes;
  const std::vector<float> weights =
      chain.is_operator ? product<float>(schmidt.transposed(), schmidt) : cut.variances;
  const std::size_t outer = moments.rows / chain.dimension;
  const std::size_t inner = overlap_.size() / outer;
  overlap_ =
      product<float>({overlap_.data(), outer, inner}, {map.data(), inner, map.size() / inner});

  const Matrix<const float> overlap{overlap_.data(), moments.rows, weights.size()};
  std::vector<float> weighted(overlap_.size());
  for (std::size_t i = 0; i < overlap.columns; ++i) {
    for (std::size_t row = 0; row < overlap.rows; ++row) {
      weighted[i * overlap.rows + row] = overlap(row, i) * weights[i];
    }
  }
  multiply(overlap, {weighted.data(), overlap.columns, overlap.rows}, moments, Write::add);
}

void Sample::project(Matrix<const float> axes) {
  overlap_ =
      product<float>(axes.transposed(), {overlap_.data(), axes.rows, overlap_.size() / axes.rows});
}

}  // namespace qixel
