// The preparation that an exported model.h applies. Nothing here allocates or throws.
#pragma once

#include <cmath>

#include <qixel/encoding.hpp>
#include <qixel/vqc.hpp>

namespace qixel {

/// Zeros become |0...0>.
inline void normalise_state(std::span<float> state) noexcept {
  float squares = 0;
  for (const float amplitude : state) {
    squares += amplitude * amplitude;
  }
  if (squares == 0) {
    state[0] = squares = 1;
  }
  const float scale = 1 / std::sqrt(squares);
  for (float& amplitude : state) {
    amplitude *= scale;
  }
}

/// See `Preparation::centre`.
inline void centre_state(std::span<const float> centre, std::span<float> state) noexcept {
  for (std::size_t i = 0; i < centre.size(); ++i) {
    state[i] -= centre[i];
  }
  normalise_state(state);
}

/// The state of a vector, standardised as in `Preparation` unless `means` is empty.
inline void encode_row(std::span<const float> values, std::span<const float> means,
                       std::span<const float> scales, float constant,
                       std::span<float> state) noexcept {
  for (std::size_t i = 0; i < state.size(); ++i) {
    if (i < values.size()) {
      state[i] = means.empty() ? values[i] : (values[i] - means[i]) / scales[i];
    } else {
      state[i] = i == values.size() ? constant : 0;
    }
  }
  normalise_state(state);
}

}  // namespace qixel
