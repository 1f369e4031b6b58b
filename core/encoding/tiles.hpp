// Moves pixels between a picture's order and that of their addresses, a tile at a time, so that the
// arithmetic on them runs over plain arrays.
#pragma once

#include <algorithm>
#include <cstring>
#include <type_traits>

#include "encoding/geometry.hpp"

namespace qixel {

/// Rectangles of one patch whose addresses are consecutive: squares, or else whole rows.
class Tiles {
 public:
  static constexpr std::uint32_t kMostPixels = 1024;

  Tiles(const Encoding& encoding, int patch) noexcept
      : geometry(encoding),
        size(std::min(geometry.addresses, kMostPixels)),
        patch_(patch),
        channels_(encoding.channels),
        nested_(encoding.order == PixelOrder::hierarchical),
        consecutive_(encoding.order == PixelOrder::rows && channels_ * encoding.patches == 1),
        width_(nested_ ? std::min<std::uint32_t>(geometry.side, 32) : geometry.side),
        row_stride_(geometry.row_start(0, 1)) {}

  struct Tile {
    std::size_t first_value;     ///< In the picture.
    std::uint32_t first_cosine;  ///< In the patch's state.
    std::uint32_t first_row;
  };

  /// Calls `visit(Tile)` for each channel of each tile.
  template <class Visit>
  void for_each(Visit visit) const noexcept {
    for (std::uint32_t row = 0; row < geometry.side; row += size / width_) {
      for (std::uint32_t column = 0; column < geometry.side; column += width_) {
        const std::uint32_t address =
            (geometry.row_bits(row) ^ geometry.column_bits(column)) & -size;
        for (std::uint32_t channel = 0; channel < channels_; ++channel) {
          visit(Tile{geometry.row_start(patch_, row) + column * channels_ + channel,
                     channel * geometry.addresses + address, row});
        }
      }
    }
  }

  /// Copies a tile of a picture into `size` values by address or, if those are const, back.
  template <class Pixel, class Value>
  void copy(const Tile& tile, Pixel* picture, Value* by_address) const noexcept {
    picture += tile.first_value;
    if constexpr (sizeof(Value) == 1) {
      if (nested_ && channels_ == 1 && width_ >= 16) {
        return copy_grey_squares(picture, by_address);
      }
    }
    if (consecutive_) {
      if constexpr (std::is_const_v<Pixel>) {
        std::copy_n(picture, size, by_address);
      } else {
        std::copy_n(by_address, size, picture);
      }
      return;
    }
    for (std::uint32_t row = 0; row < size / width_; ++row, picture += row_stride_) {
      const std::uint32_t row_bits = geometry.row_bits(tile.first_row + row) & (size - 1);
      std::uint32_t column_bits = 0;
      for (std::uint32_t column = 0; column < width_; ++column) {
        if constexpr (std::is_const_v<Pixel>) {
          by_address[row_bits ^ column_bits] = picture[column * channels_];
        } else {
          picture[column * channels_] = by_address[row_bits ^ column_bits];
        }
        column_bits = geometry.next_column(column_bits);
      }
    }
  }

  const Geometry geometry;
  const std::uint32_t size;  ///< Pixels in a tile.

 private:
  using Pairs [[gnu::vector_size(16)]] = std::uint16_t;  // Neighbours in a row stay together.
  using Strip = std::array<Pairs, 4>;

  /// From four rows of 16 pixels to four squares of 4x4, in the order of their addresses.
  static Strip to_squares(const Strip& rows) noexcept {
    const auto zip = [](Pairs a, Pairs b) {
      return std::array{Pairs(__builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11)),
                        Pairs(__builtin_shufflevector(a, b, 4, 12, 5, 13, 6, 14, 7, 15))};
    };
    const auto upper = zip(rows[0], rows[1]);
    const auto lower = zip(rows[2], rows[3]);
    return exchange_halves({upper[0], lower[0], upper[1], lower[1]});
  }

  static Strip to_rows(const Strip& squares) noexcept {
    const auto unzip = [](Pairs a, Pairs b) {
      return std::array{Pairs(__builtin_shufflevector(a, b, 0, 2, 4, 6, 8, 10, 12, 14)),
                        Pairs(__builtin_shufflevector(a, b, 1, 3, 5, 7, 9, 11, 13, 15))};
    };
    const Strip zipped = exchange_halves(squares);
    const auto upper = unzip(zipped[0], zipped[2]);
    const auto lower = unzip(zipped[1], zipped[3]);
    return {upper[0], upper[1], lower[0], lower[1]};
  }

  static Strip exchange_halves(const Strip& in) noexcept {
    return {__builtin_shufflevector(in[0], in[1], 0, 1, 2, 3, 8, 9, 10, 11),
            __builtin_shufflevector(in[0], in[1], 4, 5, 6, 7, 12, 13, 14, 15),
            __builtin_shufflevector(in[2], in[3], 0, 1, 2, 3, 8, 9, 10, 11),
            __builtin_shufflevector(in[2], in[3], 4, 5, 6, 7, 12, 13, 14, 15)};
  }

  template <class Pixel, class Value>
  void copy_grey_squares(Pixel* picture, Value* by_address) const noexcept {
    constexpr std::array kSquareOffsets{0, 16, 64, 80};
    const std::size_t stride = row_stride_;
    for (std::uint32_t row = 0, width = width_; row < width; row += 4) {
      for (std::uint32_t column = 0; column < width; column += 16) {
        Pixel* rows = picture + row * stride + column;
        Value* squares = by_address + 2 * Geometry::spread(row) + Geometry::spread(column);
        Strip strip;
        if constexpr (std::is_const_v<Pixel>) {
          for (int i = 0; i < 4; ++i) {
            std::memcpy(&strip[i], rows + i * stride, sizeof(Pairs));
          }
          strip = to_squares(strip);
          for (int i = 0; i < 4; ++i) {
            std::memcpy(squares + kSquareOffsets[i], &strip[i], sizeof(Pairs));
          }
        } else {
          for (int i = 0; i < 4; ++i) {
            std::memcpy(&strip[i], squares + kSquareOffsets[i], sizeof(Pairs));
          }
          strip = to_rows(strip);
          for (int i = 0; i < 4; ++i) {
            std::memcpy(rows + i * stride, &strip[i], sizeof(Pairs));
          }
        }
      }
    }
  }

  std::uint32_t patch_;
  std::uint32_t channels_;
  bool nested_;
  bool consecutive_;
  std::uint32_t width_;
  std::size_t row_stride_;
};

}  // namespace qixel
