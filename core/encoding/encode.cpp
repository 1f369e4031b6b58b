// Pixels to states. It also runs on microcontrollers: no heap, no exceptions, no maths library.
#include <algorithm>
#include <bit>
#include <numbers>

#include <qixel/encoding.hpp>

#include "encoding/geometry.hpp"

namespace qixel {
namespace {

constexpr double kQuarterTurn = std::numbers::pi / 2;

// The Taylor series of the cosine (first_power 0) or sine (1), exact to rounding up to pi / 4.
constexpr double taylor(double x, int first_power) {
  double sum = 1;
  for (int power = 20 + first_power; power > 1; power -= 2) {
    sum = 1 - sum * x * x / (power * (power - 1));
  }
  return first_power == 1 ? sum * x : sum;
}

// The sine of each 8-bit value's angle. Read backwards, it gives the cosine.
template <class Real>
constexpr std::array<Real, 256> kSines = [] {
  std::array<Real, 256> sines{};
  for (int value = 0; value < 128; ++value) {
    sines[value] = static_cast<Real>(taylor(kQuarterTurn * value / 255, 1));
    sines[255 - value] = static_cast<Real>(taylor(kQuarterTurn * value / 255, 0));
  }
  return sines;
}();

}  // namespace

template <class Real>
void encode_patch(const Encoding& encoding, std::span<const std::uint8_t> pixels, int patch,
                  std::span<Real> state) noexcept {
  const Geometry geometry(encoding);
  const int channels = encoding.channels;
  const Real scale = Real{1} / static_cast<Real>(channels == 1 ? geometry.side : 2 * geometry.side);
  for (int channel = 0; channel < channels; ++channel) {
    Real* cosines = state.data() + channel * geometry.addresses;
    Real* sines = cosines + geometry.sine_offset;
    for (std::uint32_t row = 0; row < geometry.side; ++row) {
      const std::uint8_t* pixel = pixels.data() + geometry.row_start(patch, row) + channel;
      const std::uint32_t row_bits = geometry.row_bits(row);
      std::uint32_t column_bits = 0;
      for (std::uint32_t column = 0; column < geometry.side; ++column, pixel += channels) {
        const std::size_t value = *pixel;
        cosines[row_bits ^ column_bits] = scale * kSines<Real>[255 - value];
        sines[row_bits ^ column_bits] = scale * kSines<Real>[value];
        column_bits = geometry.next_column(column_bits);
      }
    }
  }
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
  return {static_cast<int>(Geometry(encoding).side), encoding.channels, encoding.order, 1};
}

int qubit_count(const Encoding& encoding) noexcept {
  return std::countr_zero(2 * Geometry(encoding).sine_offset);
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
  return kQuarterTurn * value;
}

}  // namespace qixel
