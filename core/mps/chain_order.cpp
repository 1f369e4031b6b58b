#include "mps/chain_order.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "base/text.hpp"

namespace qixel {
namespace {

// The offset in the original state of each setting of these wires.
std::vector<std::size_t> offsets_of(std::span<const Wire> wires, std::size_t state_size) {
  std::vector<std::size_t> offsets(std::size_t{1} << wires.size());
  std::size_t filled = 1;
  for (auto wire = wires.rbegin(); wire != wires.rend(); ++wire, filled *= 2) {
    for (std::size_t i = 0; i < filled; ++i) {
      offsets[filled + i] = offsets[i] + (state_size >> (*wire + 1));
    }
  }
  return offsets;
}

double largest_magnitude(std::span<const double> state) noexcept {
  const auto [low, high] = std::minmax_element(state.begin(), state.end());
  return std::max(-*low, *high);
}

}  // namespace

int checked_qubit_count(std::span<const double> state) {
  const std::size_t size = state.size();
  if (size < 2 || (size & (size - 1)) != 0 || size > std::size_t{1} << kMaxQubits) {
    fail("a state's length must be a power of two from 2 to 2^{}, not {}", kMaxQubits, size);
  }
  if (!std::all_of(state.begin(), state.end(), [](double a) { return std::isfinite(a); })) {
    fail("the state has an amplitude that is NaN or infinite");
  }
  if (largest_magnitude(state) == 0) {
    fail("the state is all zeros");
  }
  return std::countr_zero(size);
}

double norm_of(std::span<const double> state) noexcept {
  return std::sqrt(std::transform_reduce(state.begin(), state.end(), state.begin(), 0.0));
}

std::vector<double> normalised(std::vector<double> state) {
  const auto divide_by = [&](double divisor) {
    for (double& amplitude : state) {
      amplitude /= divisor;
    }
  };
  divide_by(largest_magnitude(state));  // So that the squares neither overflow nor vanish.
  divide_by(norm_of(state));
  return state;
}

template <class Real>
std::vector<Real> in_chain_order(std::span<const Real> state, std::span<const Wire> chain) {
  const std::vector<std::size_t> outer = offsets_of(chain.first(chain.size() / 2), state.size());
  const std::vector<std::size_t> inner = offsets_of(chain.subspan(chain.size() / 2), state.size());
  std::vector<Real> reordered(state.size());
  auto next = reordered.begin();
  for (const std::size_t base : outer) {
    for (const std::size_t offset : inner) {
      *next++ = state[base + offset];
    }
  }
  return reordered;
}

template std::vector<float> in_chain_order(std::span<const float>, std::span<const Wire>);
template std::vector<double> in_chain_order(std::span<const double>, std::span<const Wire>);

std::vector<Wire> places_of(std::span<const Wire> chain) {
  std::vector<Wire> places(chain.size());
  for (std::size_t place = 0; place < chain.size(); ++place) {
    places[chain[place]] = static_cast<Wire>(place);
  }
  return places;
}

}  // namespace qixel
