#include <algorithm>

#include <qixel/data_set.hpp>
#include <qixel/sim.hpp>

namespace qixel {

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
