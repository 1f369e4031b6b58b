// A VQC's parameters in the form that computes. One network serves all threads.
#pragma once

#include "learn/vqc/ansatz.hpp"
#include "learn/vqc/su4.hpp"

namespace qixel {

template <class Scalar>
inline constexpr bool kIsComplex = !std::is_same_v<Scalar, RealOf<Scalar>>;

/// Turns angles into blocks, and block gradients into angle gradients.
template <class Scalar>
using GatesOf = std::conditional_t<kIsComplex<Scalar>, Su4Gates, Fusion>;

template <class Scalar>
GatesOf<Scalar> make_gates(const VqcPlan& plan, bool leading_ry) {
  if constexpr (kIsComplex<Scalar>) {
    return Su4Gates(plan.pairs, leading_ry ? plan.measured.qubits : 0);
  } else {
    return Fusion(so4_layout(plan.chain, plan.pairs));
  }
}

/// The `index`th of equal parts of `size` values.
template <class Values>
auto part(Values& values, std::size_t index, std::size_t size) noexcept {
  return std::span(values).subspan(index * size, size);
}

template <class Scalar>
struct VqcNetwork {
  using Real = RealOf<Scalar>;

  explicit VqcNetwork(const Model& source)
      : model(source),
        plan(vqc_plan(model)),
        circuits(plan.nonlinear ? model.settings.depth : 1),
        gates(make_gates<Scalar>(plan, plan.nonlinear)),
        layer_gates(make_gates<Scalar>(plan, false)),
        state_size(std::size_t{kIsComplex<Scalar> ? 2U : 1U} << model.qubits) {
    fixed.blocks.resize(circuits * gates.block_count());
    fixed.measured = plan.measured;
    if (!plan.affine) {
      fixed.weights = {1, 0, 0, 1};
      fixed.bias = {0, 0};
    }
    refresh();
  }

  std::span<const double> angles(std::size_t circuit) const noexcept {
    return part(model.parameters[0].values, circuit, plan.angle_count(plan.nonlinear));
  }

  /// Arrays stay where they are, so views of them hold.
  void refresh() {
    for (std::size_t i = 0; i < circuits; ++i) {
      gates.template blocks<Real>(angles(i), part(fixed.blocks, i, gates.block_count()));
    }
    if (!plan.affine) {
      return;
    }
    const auto readout = std::span(model.parameters).last(2);
    assign_scaled(fixed.weights, readout[0], plan.scale);
    assign_scaled(fixed.bias, readout[1], plan.scale);
    if (plan.nonlinear) {
      assign_scaled(maps, model.parameters[1], plan.gain);
      offsets.resize(circuits * plan.angle_count(false));
    }
    if (plan.offsets) {
      assign_scaled(offsets, model.parameters[2], 1);
    }
  }

  const Model& model;
  const VqcPlan plan;
  const std::size_t circuits;         ///< With fixed angles: one, or a retrieval circuit per layer.
  const GatesOf<Scalar> gates;        ///< Of each of those.
  const GatesOf<Scalar> layer_gates;  ///< Of a layer whose angles depend on the input.
  const std::size_t state_size;       ///< In Reals.
  LinearVqc<Scalar> fixed;            ///< The blocks of all fixed circuits, and the readout.
  std::vector<Real> maps;
  std::vector<Real> offsets;

 private:
  static void assign_scaled(std::vector<Real>& values, const Parameter& parameter, double scale) {
    values.resize(parameter.values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = static_cast<Real>(scale * parameter.values[i]);
    }
  }
};

/// A gradient summed over some items, by the members of a VqcNetwork with the same names.
template <class Scalar>
struct VqcSums {
  using Real = RealOf<Scalar>;

  explicit VqcSums(const VqcNetwork<Scalar>& network)
      : blocks(network.fixed.blocks.size()),
        maps(network.maps.size()),
        offsets(network.offsets.size()),
        weights(network.fixed.weights.size()),
        bias(network.fixed.bias.size()) {}

  std::array<std::span<Real>, 5> members() noexcept {
    // An array of complex numbers may be read as one of their parts.
    const std::span<Real> entries(reinterpret_cast<Real*>(blocks.data()),
                                  blocks.size() * sizeof(Matrix4<Scalar>) / sizeof(Real));
    return {entries, maps, offsets, weights, bias};
  }

  std::vector<Matrix4<Scalar>> blocks;
  std::vector<Real> maps;
  std::vector<Real> offsets;
  std::vector<Real> weights;
  std::vector<Real> bias;
};

/// The derivative of `apply_affine`. Adds to `by_weight` and overwrites `by_input`.
template <class Real>
void affine_backward(std::span<const Real> weights, std::span<const Real> inputs,
                     std::span<const Real> by_output, std::span<Real> by_weight,
                     std::span<Real> by_input) noexcept {
  std::fill(by_input.begin(), by_input.end(), Real{0});
  for (std::size_t row = 0; row < by_output.size(); ++row) {
    const Real slope = by_output[row];
    for (std::size_t col = 0; col < inputs.size(); ++col) {
      by_weight[row * inputs.size() + col] += slope * inputs[col];
      by_input[col] += slope * weights[row * inputs.size() + col];
    }
  }
}

}  // namespace qixel
