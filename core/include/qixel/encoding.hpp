// Pictures as quantum states and back.
// Wire 0 is the most significant bit of an amplitude's index, and the colour wires come first.
#pragma once

#include <qixel/base.hpp>

namespace qixel {

enum class PixelOrder : std::uint8_t { hierarchical, rows, snake };

template <>
struct Names<PixelOrder> {
  static constexpr const char* what = "order";
  static constexpr std::array values{"hierarchical", "rows", "snake"};
};

/// `frqi` holds each value in an angle, and is MCRQI for colour. `amplitude` holds the values
/// themselves, normalised; in colour, two wires choose among R, G, B and an empty plane.
enum class EncodingKind : std::uint8_t { frqi, amplitude };

template <>
struct Names<EncodingKind> {
  static constexpr const char* what = "encoding";
  static constexpr std::array values{"frqi", "amplitude"};
};

constexpr PixelOrder default_order(EncodingKind kind) noexcept {
  return kind == EncodingKind::amplitude ? PixelOrder::rows : PixelOrder::hierarchical;
}

struct Encoding {
  int side = 32;     ///< Of the whole picture; a power of two.
  int channels = 1;  ///< 1 for grey, 3 for RGB.
  PixelOrder order = PixelOrder::hierarchical;
  int patches = 1;  ///< 1, 4 or 16 squares, row by row, each with a state of its own.
  EncodingKind kind = EncodingKind::frqi;
  /// What meant white in the values that the pictures were read from, so that a model reads new
  /// ones on the same scale. States do not depend on it, and it is not compared.
  double white = 255;

  constexpr bool operator==(const Encoding& other) const noexcept {
    return side == other.side && channels == other.channels && order == other.order &&
           patches == other.patches && kind == other.kind;
  }
};

/// Throws unless the encoding is valid. The functions below assume that it is.
void check(const Encoding& encoding);
/// Throws unless the state of one patch has this many qubits.
void check_qubits(const Encoding& encoding, int qubits);

/// "FRQI", "MCRQI" or "amplitude".
const char* encoding_name(const Encoding& encoding) noexcept;
/// The encoding of one patch, as a picture of its own.
Encoding patch_encoding(const Encoding& encoding) noexcept;
/// Qubits in the state of one patch.
int qubit_count(const Encoding& encoding) noexcept;
/// Values in one prepared picture: side * side * channels.
std::size_t picture_size(const Encoding& encoding) noexcept;
/// Amplitudes for one picture: patches * 2^qubits.
std::size_t state_size(const Encoding& encoding) noexcept;

/// Writes the state of each patch of one prepared picture, one after the other. As amplitudes, an
/// all-black patch has no state, and gets |0...0> with a norm of 0.
void encode(const Encoding& encoding, std::span<const std::uint8_t> pixels,
            std::span<float> states) noexcept;
void encode(const Encoding& encoding, std::span<const std::uint8_t> pixels,
            std::span<double> states) noexcept;

/// Writes the state of one patch alone. Real is float or double.
template <class Real>
void encode_patch(const Encoding& encoding, std::span<const std::uint8_t> pixels, int patch,
                  std::span<Real> state) noexcept;

/// The length of one patch as a vector of values in [0, 1]: what amplitude encoding divides by.
double patch_norm(const Encoding& encoding, std::span<const std::uint8_t> pixels,
                  int patch) noexcept;

/// Recovers one picture as values in [0, 1]. A state and its negative decode alike. Amplitudes take
/// their brightness from `norms`, one a patch; without those, a patch's brightest value is white.
void decode(const Encoding& encoding, std::span<const float> states, std::span<float> pixels,
            std::span<const double> norms = {}) noexcept;
/// The same, rounded to 8 bits.
void decode(const Encoding& encoding, std::span<const float> states, std::span<std::uint8_t> pixels,
            std::span<const double> norms = {}) noexcept;

/// A picture estimated from measurements.
struct MeasuredPicture {
  std::vector<float> pixels;  ///< In [0, 1]; smoothed, and less any uniform background.
  /// Pixels, as row * side + column, that no shot fell on.
  std::vector<std::uint32_t> unseen;
};

/// Decodes how often each of the `state_size(encoding)` outcomes was measured.
MeasuredPicture decode_counts(const Encoding& encoding, std::span<const std::uint32_t> counts,
                              std::span<const double> norms = {});
/// None is negative. Unless all are whole, they are exact probabilities and are not smoothed.
MeasuredPicture decode_counts(const Encoding& encoding, std::span<const double> counts,
                              std::span<const double> norms = {});

/// The encoding of states of 2^qubits amplitudes that are pictures of this side. Throws if none is.
Encoding encoding_of(int qubits, int side, EncodingKind kind = EncodingKind::frqi);

/// Tells grey from colour for one or more FRQI states of 2^qubits amplitudes. A colour state is
/// also that of a grey picture of twice the side with R, G, B and black as its quarters, so states
/// whose first three quarters are alike and whose last is black count as colour. If the last is
/// black but the others differ, the reading with the default side wins, and without one this
/// throws.
Encoding infer_encoding(int qubits, std::span<const float> states);

/// Where one channel of one pixel sits in a picture's states.
struct PixelAddress {
  int patch = 0;
  std::uint32_t address = 0;  ///< The value of the wires after the colour wires.
  std::uint32_t cosine = 0;   ///< Index of its cosine amplitude in the patch's state.
  std::uint32_t sine = 0;     ///< Likewise its sine. In amplitude encoding, both are its only one.
};

PixelAddress pixel_address(const Encoding& encoding, int row, int column, int channel = 0) noexcept;

/// The angle pi x / 2 of a value x in [0, 1]. Its cosine and sine are the pixel's amplitudes.
double pixel_angle(double value) noexcept;

}  // namespace qixel
