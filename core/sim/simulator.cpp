#include <algorithm>
#include <cmath>
#include <numeric>

#include <qixel/sim.hpp>

#include "base/aligned_result.hpp"
#include "sim/from_zero.hpp"
#include "sim/schedule.hpp"

namespace qixel {

template <class Real>
Simulator<Real>::Simulator(const Layout& layout)
    : angle_count_(angle_count(layout)),
      fusion_(layout),
      blocks_(fusion_.block_count()),
      cosines_((angle_count_ + kAngleBatch - 1) / kAngleBatch * kAngleBatch),
      sines_(cosines_.size()) {
  const Schedule schedule(layout.qubits, fusion_.pairs());
  order_.assign(schedule.order().begin(), schedule.order().end());
  stages_.reserve(layout.qubits);
  scheduled_.reserve(order_.size());
  for (int stage = 0; stage < layout.qubits; ++stage) {
    const Schedule::Places places = schedule.places(stage);
    stages_.push_back({places.newest_stride, schedule.stage(stage).size()});
    for (const std::uint32_t block : schedule.stage(stage)) {
      scheduled_.push_back({places.of(fusion_.pairs()[block])});
    }
  }
}

template <class Real>
void Simulator<Real>::run(std::span<const double> angles, std::span<Real> states) noexcept {
  const std::size_t size = std::size_t{1} << stages_.size();
  for (std::size_t i = 0; i < states.size() / size; ++i) {
    run_one(angles.subspan(i * angle_count_, angle_count_), states.subspan(i * size, size));
  }
}

template <class Real>
void Simulator<Real>::run_one(std::span<const double> angles, std::span<Real> state) noexcept {
  if (stages_.size() == 1) {
    const double half = std::accumulate(angles.begin(), angles.end(), 0.0) / 2;
    state[0] = std::cos(half);
    state[1] = std::sin(half);
    return;
  }
  half_angles(angles, cosines_.data(), sines_.data());
  fusion_.blocks<Real>(cosines_, sines_, blocks_);
  for (std::size_t i = 0; i < order_.size(); ++i) {
    scheduled_[i].matrix = blocks_[order_[i]].matrix;
  }
  state[0] = 1;
  std::size_t size = 1;
  std::span<const Block<Real>> rest = scheduled_;
  for (const Stage& stage : stages_) {
    size *= 2;
    add_wire(state.first(size), stage.stride);
    apply_blocks<Real>(rest.first(stage.blocks), state.first(size));
    rest = rest.subspan(stage.blocks);
  }
}

template class Simulator<float>;
template class Simulator<double>;

std::vector<double> simulate(const Circuit& circuit) {
  check(circuit);
  AlignedResult state(std::size_t{1} << circuit.layout.qubits);
  Simulator<double>(circuit.layout).run(circuit.angles, state.values());
  return std::move(state).take();
}

double fidelity(std::span<const double> a, std::span<const double> b) noexcept {
  const double overlap = std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
  return std::min(overlap * overlap, 1.0);  // In this order, NaN stays NaN.
}

}  // namespace qixel
