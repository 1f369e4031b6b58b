// Which amplitudes belong to which pixel.
#pragma once

#include <qixel/encoding.hpp>

namespace qixel {

/// In every order a pixel's address within its patch is row_bits(row) ^ column_bits(column).
class Geometry {
 public:
  explicit Geometry(const Encoding& encoding) noexcept
      : across(encoding.patches == 16 ? 4 : (encoding.patches == 4 ? 2 : 1)),
        side(encoding.side / across),
        addresses(side * side),
        planes_size(encoding.channels == 1 ? addresses : 4 * addresses),
        sine_offset(encoding.kind == EncodingKind::frqi ? planes_size : 0),
        state_size(planes_size + sine_offset),
        encoding_(encoding),
        column_mask_(column_bits(side - 1)) {}

  std::uint32_t row_bits(std::uint32_t row) const noexcept {
    if (encoding_.order == PixelOrder::hierarchical) {
      return spread(row) << 1;
    }
    const bool backwards = encoding_.order == PixelOrder::snake && row % 2 == 1;
    return row * side + (backwards ? side - 1 : 0);
  }

  std::uint32_t column_bits(std::uint32_t column) const noexcept {
    return encoding_.order == PixelOrder::hierarchical ? spread(column) : column;
  }

  /// The bits of the next column: adds one, carrying across the row's bits.
  std::uint32_t next_column(std::uint32_t bits) const noexcept {
    return (bits - column_mask_) & column_mask_;
  }

  /// The index, in the whole picture, of the first value in a row of a patch.
  std::size_t row_start(std::uint32_t patch, std::uint32_t row) const noexcept {
    const std::size_t y = patch / across * side + row;
    return (y * encoding_.side + patch % across * side) * encoding_.channels;
  }

  /// Moves bit i to place 2i.
  static std::uint32_t spread(std::uint32_t bits) noexcept {
    bits = (bits | bits << 8) & 0x00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
  }

  const std::uint32_t across;       ///< Patches along an edge of the picture.
  const std::uint32_t side;         ///< Of a patch.
  const std::uint32_t addresses;    ///< Pixels in a patch; channel k's cosines start k times on.
  const std::uint32_t planes_size;  ///< Addresses of all channels, with colour's unused fourth.
  const std::uint32_t sine_offset;  ///< From a value's cosine to its sine: half an FRQI state.
  const std::uint32_t state_size;   ///< Of a patch.

 private:
  Encoding encoding_;
  std::uint32_t column_mask_;
};

}  // namespace qixel
