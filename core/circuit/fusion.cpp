#include <cmath>
#include <tuple>

#include "base/rows.hpp"
#include "circuit/grouping.hpp"

namespace qixel {
namespace {

template <class Row, class Real>
inline void rotate(Row& a, Row& b, Real cosine, Real sine) noexcept {
  const Row first = cosine * a - sine * b;
  b = sine * a + cosine * b;
  a = first;
}

// Multiplies `rows` from the left by one gate.
template <class Real, class Action>
inline void act(Rows<Real>& rows, Action action, Real cosine, Real sine) noexcept {
  switch (action) {
    case Action::ry_first:
      rotate(rows.r0, rows.r2, cosine, sine);
      rotate(rows.r1, rows.r3, cosine, sine);
      break;
    case Action::ry_second:
      rotate(rows.r0, rows.r1, cosine, sine);
      rotate(rows.r2, rows.r3, cosine, sine);
      break;
    case Action::cnot_down:
      std::swap(rows.r2, rows.r3);
      break;
    case Action::cnot_up:
      std::swap(rows.r1, rows.r3);
      break;
  }
}

template <class Real>
std::pair<Real, Real> half_angle(double angle) noexcept {
  const auto half = static_cast<Real>(angle / 2);
  return {std::cos(half), std::sin(half)};
}

}  // namespace

Fusion::Fusion(const Layout& layout) {
  check(layout);
  if (layout.qubits == 1) {
    return;
  }
  steps_.resize(layout.gates.size());
  std::uint32_t angle = 0;
  const auto put = [&](const Gate& gate, WirePair wires, std::size_t position) {
    const bool on_first = wires.first == gate.wire;
    steps_[position] = gate.kind == GateKind::ry
                           ? Step{on_first ? Action::ry_first : Action::ry_second, angle++}
                           : Step{on_first ? Action::cnot_down : Action::cnot_up, 0};
  };
  first_step_ = group_gates(layout.qubits, std::span(layout.gates), pairs_, put);
}

template <class Real, class HalfAngle>
void Fusion::multiply_out(HalfAngle half_angle_at, std::span<Block<Real>> blocks) const noexcept {
  for (std::size_t block = 0; block < pairs_.size(); ++block) {
    Rows<Real> rows;
    for (std::uint32_t i = first_step_[block]; i < first_step_[block + 1]; ++i) {
      const auto [cosine, sine] =
          steps_[i].is_ry() ? half_angle_at(steps_[i].angle) : std::pair<Real, Real>{};
      act(rows, steps_[i].action, cosine, sine);
    }
    blocks[block].wires = pairs_[block];
    rows.store(blocks[block].matrix.data());
  }
}

template <class Real>
void Fusion::blocks(std::span<const double> angles, std::span<Block<Real>> blocks) const noexcept {
  multiply_out([&](std::uint32_t i) { return half_angle<Real>(angles[i]); }, blocks);
}

template <class Real>
void Fusion::blocks(std::span<const Real> cosines, std::span<const Real> sines,
                    std::span<Block<Real>> blocks) const noexcept {
  multiply_out([&](std::uint32_t i) { return std::pair(cosines[i], sines[i]); }, blocks);
}

// Walks back through each block. Undoing a gate g turns the gradient G into g^T G g.
template <class Real>
void Fusion::angle_gradient(std::span<const double> angles,
                            std::span<const Matrix4<Real>> gradients,
                            std::span<double> by_angle) const noexcept {
  for (std::size_t block = 0; block < pairs_.size(); ++block) {
    Rows<Real> g;
    g.load(gradients[block].data());
    for (std::uint32_t i = first_step_[block + 1]; i-- > first_step_[block];) {
      const Step step = steps_[i];
      Real cosine = 0;
      Real sine = 0;
      if (step.is_ry()) {
        by_angle[step.angle] =
            (step.action == Action::ry_first ? g.r2[0] + g.r3[1] : g.r1[0] + g.r3[2]) / 2;
        std::tie(cosine, sine) = half_angle<Real>(angles[step.angle]);
      }
      for (int side = 0; side < 2; ++side) {
        act(g, step.action, cosine, -sine);
        g.transpose();
      }
    }
  }
}

template void Fusion::blocks(std::span<const double>, std::span<Block<float>>) const noexcept;
template void Fusion::blocks(std::span<const float>, std::span<const float>,
                             std::span<Block<float>>) const noexcept;
template void Fusion::angle_gradient(std::span<const double>, std::span<const Matrix4<float>>,
                                     std::span<double>) const noexcept;
template void Fusion::blocks(std::span<const double>, std::span<Block<double>>) const noexcept;
template void Fusion::blocks(std::span<const double>, std::span<const double>,
                             std::span<Block<double>>) const noexcept;
template void Fusion::angle_gradient(std::span<const double>, std::span<const Matrix4<double>>,
                                     std::span<double>) const noexcept;

}  // namespace qixel
