// Targets for the compiler, and checks of its circuits that do not go through it.
#pragma once

#include <qixel/compile.hpp>

#include "support/reference.hpp"
#include "support/testing.hpp"

namespace qixel::testing {

// A few soft blobs, which compress about as well as a digit.
inline std::vector<std::uint8_t> blobs(const Encoding& encoding, std::uint64_t seed) {
  Random random(seed);
  std::vector<std::uint8_t> pixels(picture_size(encoding));
  for (int blob = 0; blob < 5; ++blob) {
    const double row = random.uniform();
    const double column = random.uniform();
    for (std::size_t i = blob % encoding.channels; i < pixels.size(); i += encoding.channels) {
      const auto [y, x] = std::div(static_cast<int>(i) / encoding.channels, encoding.side);
      const double distance =
          std::hypot(row - 1.0 * y / encoding.side, column - 1.0 * x / encoding.side);
      pixels[i] = std::max<double>(pixels[i], 255 * std::exp(-30 * distance * distance));
    }
  }
  return pixels;
}

inline std::vector<double> picture_state(const Encoding& encoding, std::uint64_t seed) {
  std::vector<double> state(state_size(encoding));
  encode(encoding, blobs(encoding, seed), std::span(state));
  return state;
}

inline Encoding amplitudes(int side, int channels = 1, int patches = 1) {
  return {side, channels, PixelOrder::rows, patches, EncodingKind::amplitude};
}

inline double true_fidelity(const Circuit& circuit, const std::vector<double>& target) {
  return std::pow(reference_overlap(reference_state(circuit), target), 2);
}

inline bool keeps_to_its_line(const Layout& layout) {
  const auto place = [&](Wire wire) {
    return std::find(layout.chain.begin(), layout.chain.end(), wire);
  };
  return std::all_of(layout.gates.begin(), layout.gates.end(), [&](Gate gate) {
    return gate.kind == GateKind::ry || std::abs(place(gate.wire) - place(gate.target)) == 1;
  });
}

inline CompileOptions fast() {
  CompileOptions options;
  options.effort = Effort::fast;
  return options;
}

}  // namespace qixel::testing
