#include <algorithm>
#include <cmath>

#include <qixel/data_set.hpp>
#include <qixel/sim.hpp>

namespace qixel {
namespace {

// The centre is shorter than 1, so what remains has a length.
template <class Real>
void subtract_centre(const double* centre, std::span<Real> state) {
  std::array<Real, 4> squares{};  // A state's size is a multiple of four.
  for (std::size_t start = 0; start < state.size(); start += squares.size()) {
    for (std::size_t i = 0; i < squares.size(); ++i) {
      state[start + i] -= static_cast<Real>(centre[start + i]);
      squares[i] += state[start + i] * state[start + i];
    }
  }
  const Real scale = 1 / std::sqrt(squares[0] + squares[1] + squares[2] + squares[3]);
  for (Real& amplitude : state) {
    amplitude *= scale;
  }
}

}  // namespace

template <class Real>
struct StateReader<Real>::Cache {
  std::uint32_t layout;
  Simulator<Real> simulator;
};

template <class Real>
StateReader<Real>::StateReader(const DataSet& data) : data_(&data) {}

template <class Real>
StateReader<Real>::StateReader(StateReader&&) noexcept = default;

template <class Real>
StateReader<Real>::~StateReader() = default;

template <class Real>
void StateReader<Real>::read(std::size_t item, std::span<Real> states) {
  const std::size_t patches = patch_count(*data_);
  const std::size_t size = state_size(*data_) / patches;
  for (std::size_t patch = 0; patch < patches; ++patch) {
    read_patch(item * patches + patch, states.subspan(patch * size, size));
  }
}

template <class Real>
void StateReader<Real>::read_patch(std::size_t index, std::span<Real> state) {
  state = state.first(std::size_t{1} << qubit_count(*data_));
  if (const auto* pictures = std::get_if<Pictures>(&data_->items)) {
    const Encoding encoding = data_->encoding.value_or(Encoding{});
    const std::size_t values = picture_size(encoding);
    const std::span pixels = std::span(pictures->pixels).subspan(index / encoding.patches * values);
    encode_patch(encoding, pixels, index % encoding.patches, state);
    if (const std::vector<double>& centre = data_->preparation.centre; !centre.empty()) {
      subtract_centre(&centre[index % encoding.patches * state.size()], state);
    }
  } else if (const auto* vectors = std::get_if<Vectors>(&data_->items)) {
    std::copy_n(vectors->amplitudes.begin() + index * state.size(), state.size(), state.begin());
  } else if (const auto* set = std::get_if<CircuitSet>(&data_->items)) {
    if (!cache_ || cache_->layout != set->layout_of[index]) {
      cache_ = std::make_unique<Cache>(
          Cache{set->layout_of[index], Simulator<Real>(set->layout(index))});
    }
    cache_->simulator.run(set->angles_of(index), state);
  }
}

template class StateReader<float>;
template class StateReader<double>;

}  // namespace qixel
