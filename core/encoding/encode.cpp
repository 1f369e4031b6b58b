// Pixels to states. It also runs on microcontrollers: no heap and no exceptions.
#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include <qixel/encoding.hpp>

#include "encoding/amplitudes.hpp"
#include "encoding/tiles.hpp"

namespace qixel {
namespace {

std::uint64_t sum_of_squares(const Encoding& encoding, const std::uint8_t* pixels, int patch) {
  const Geometry geometry(encoding);
  std::uint64_t sum = 0;
  for (std::uint32_t row = 0; row < geometry.side; ++row) {
    const std::uint8_t* values = pixels + geometry.row_start(patch, row);
    std::uint32_t row_sum = 0;
    for (std::uint32_t i = 0; i < geometry.side * encoding.channels; ++i) {
      row_sum += values[i] * values[i];
    }
    sum += row_sum;
  }
  return sum;
}

template <class Real>
void encode_as_amplitudes(const Encoding& encoding, const std::uint8_t* pixels, int patch,
                          Real* state) {
  const Tiles tiles(encoding, patch);
  const std::uint64_t squares = sum_of_squares(encoding, pixels, patch);
  const Real scale = squares == 0 ? 0 : 1 / std::sqrt(static_cast<Real>(squares));
  alignas(64) std::array<std::uint8_t, Tiles::kMostPixels> values;
  tiles.for_each([&](const Tiles::Tile& tile) {
    tiles.copy(tile, pixels, values.data());
    std::transform(values.begin(), values.begin() + tiles.size, state + tile.first_cosine,
                   [scale](Real value) { return scale * value; });
  });
  std::fill(state + encoding.channels * tiles.geometry.addresses, state + tiles.geometry.state_size,
            Real{0});
  if (squares == 0) {
    state[0] = 1;
  }
}

}  // namespace

double patch_norm(const Encoding& encoding, std::span<const std::uint8_t> pixels,
                  int patch) noexcept {
  return std::sqrt(static_cast<double>(sum_of_squares(encoding, pixels.data(), patch))) / 255;
}

template <class Real>
void encode_patch(const Encoding& encoding, std::span<const std::uint8_t> pixels, int patch,
                  std::span<Real> state) noexcept {
  if (encoding.kind == EncodingKind::amplitude) {
    return encode_as_amplitudes(encoding, pixels.data(), patch, state.data());
  }
  const Tiles tiles(encoding, patch);
  const Geometry& geometry = tiles.geometry;
  const int channels = encoding.channels;
  const Real scale = Real{1} / static_cast<Real>(channels == 1 ? geometry.side : 2 * geometry.side);
  alignas(64) std::array<std::uint8_t, Tiles::kMostPixels> values;
  tiles.for_each([&](const Tiles::Tile& tile) {
    tiles.copy(tile, pixels.data(), values.data());
    Real* cosines = state.data() + tile.first_cosine;
    to_amplitudes({values.data(), tiles.size}, scale, cosines, cosines + geometry.sine_offset);
  });
  if (channels == 3) {
    std::fill_n(state.data() + 3 * geometry.addresses, geometry.addresses, scale);
    std::fill_n(state.data() + 7 * geometry.addresses, geometry.addresses, Real{0});
  }
}

template void encode_patch(const Encoding&, std::span<const std::uint8_t>, int,
                           std::span<float>) noexcept;
template void encode_patch(const Encoding&, std::span<const std::uint8_t>, int,
                           std::span<double>) noexcept;

Encoding patch_encoding(const Encoding& encoding) noexcept {
  return {static_cast<int>(Geometry(encoding).side), encoding.channels, encoding.order, 1,
          encoding.kind};
}

int qubit_count(const Encoding& encoding) noexcept {
  return std::countr_zero(Geometry(encoding).state_size);
}

std::size_t picture_size(const Encoding& encoding) noexcept {
  return std::size_t{1} * encoding.side * encoding.side * encoding.channels;
}

std::size_t state_size(const Encoding& encoding) noexcept {
  return static_cast<std::size_t>(encoding.patches) << qubit_count(encoding);
}

void encode(const Encoding& encoding, std::span<const std::uint8_t> pixels,
            std::span<float> states) noexcept {
  for (int patch = 0; patch < encoding.patches; ++patch) {
    encode_patch(encoding, pixels, patch, states.subspan(patch << qubit_count(encoding)));
  }
}

void encode(const Encoding& encoding, std::span<const std::uint8_t> pixels,
            std::span<double> states) noexcept {
  for (int patch = 0; patch < encoding.patches; ++patch) {
    encode_patch(encoding, pixels, patch, states.subspan(patch << qubit_count(encoding)));
  }
}

PixelAddress pixel_address(const Encoding& encoding, int row, int column, int channel) noexcept {
  const Geometry geometry(encoding);
  const std::uint32_t side = geometry.side;
  const std::uint32_t address = geometry.row_bits(row % side) ^ geometry.column_bits(column % side);
  const std::uint32_t cosine = channel * geometry.addresses + address;
  const auto patch = static_cast<int>(row / side * geometry.across + column / side);
  return {patch, address, cosine, cosine + geometry.sine_offset};
}

double pixel_angle(double value) noexcept {
  return std::numbers::pi / 2 * value;
}

}  // namespace qixel
