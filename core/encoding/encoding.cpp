// Checking an encoding, and finding the one that fits some states.
#include <qixel/encoding.hpp>
#include <qixel/image.hpp>

#include "base/text.hpp"

namespace qixel {
namespace {

// The sine amplitudes of a grey picture's four quarters, or of R, G, B and the unused channel.
struct Quarters {
  std::array<double, 4> weights{};
  double overlap = 0;  // Summed over the three pairs among the first three.
};

Quarters measure_quarters(std::size_t state_size, std::span<const float> states) {
  const std::size_t quarter = state_size / 8;
  Quarters sums;
  for (std::size_t start = state_size / 2; start < states.size(); start += state_size) {
    for (std::size_t i = start; i < start + quarter; ++i) {
      for (std::size_t k = 0; k < 4; ++k) {
        sums.weights[k] += states[i + k * quarter] * states[i + k * quarter];
      }
      for (std::size_t k = 0; k < 3; ++k) {
        sums.overlap += states[i + k * quarter] * states[i + (k + 1) % 3 * quarter];
      }
    }
  }
  return sums;
}

// The side of a grey picture with so many qubits. A colour picture has half that.
int grey_side(int qubits, EncodingKind kind = EncodingKind::frqi) {
  const int least = qubit_count(Encoding{.side = 2, .kind = kind});
  const int most = qubit_count(Encoding{.side = kMaxSide, .channels = 3, .kind = kind});
  if (qubits < least || qubits > most || (qubits - least) % 2 != 0) {
    fail("a state of {} qubits is not a picture: those have an {} number from {} to {}", qubits,
         least % 2 == 0 ? "even" : "odd", least, most);
  }
  return 1 << (qubits / 2);
}

std::string both_readings(int qubits) {
  const int grey = 1 << (qubits / 2);
  return formatted("a state of {} qubits is a grey picture of size {} or a colour one of size {}",
                   qubits, grey, grey / 2);
}

}  // namespace

void check(const Encoding& encoding) {
  const int side = encoding.side;
  if (side < 2 || side > kMaxSide || (side & (side - 1)) != 0) {
    fail("size must be a power of two from 2 to {}, not {}", kMaxSide, side);
  }
  if (!(encoding.white > 0)) {
    fail("white must be above 0, not {}", encoding.white);
  }
  if (encoding.channels != 1 && encoding.channels != 3) {
    fail("channels must be 1 or 3, not {}", encoding.channels);
  }
  if (encoding.order > PixelOrder::snake || encoding.kind > EncodingKind::amplitude) {
    fail("the pixel order or the kind of encoding is unknown");
  }
  if (encoding.patches != 1 && encoding.patches != 4 && encoding.patches != 16) {
    fail("patches must be 1, 4 or 16, not {}", encoding.patches);
  }
  if (patch_encoding(encoding).side < 2) {
    fail("size {} is too small for {} patches", side, encoding.patches);
  }
}

void check_qubits(const Encoding& encoding, int qubits) {
  if (qubit_count(encoding) != qubits) {
    fail("the encoding takes {} qubits but the state has {}", qubit_count(encoding), qubits);
  }
}

const char* encoding_name(const Encoding& encoding) noexcept {
  if (encoding.kind == EncodingKind::amplitude) {
    return "amplitude";
  }
  return encoding.channels == 1 ? "FRQI" : "MCRQI";
}

Encoding encoding_of(int qubits, int side, EncodingKind kind) {
  const int grey = grey_side(qubits, kind);
  if (side != grey && side != grey / 2) {
    fail("{}, not {}", both_readings(qubits), side);
  }
  const Encoding encoding{side, side == grey ? 1 : 3, default_order(kind), 1, kind};
  check(encoding);
  return encoding;
}

Encoding infer_encoding(int qubits, std::span<const float> states) {
  const int grey = grey_side(qubits);
  const int colour = grey / 2;
  const std::size_t size = std::size_t{1} << qubits;
  if (states.empty() || states.size() % size != 0) {
    fail("expected whole states of {} amplitudes", size);
  }
  if (colour < 2 || grey > kMaxSide) {
    return encoding_of(qubits, colour < 2 ? grey : colour);
  }
  // Shallow circuits leak a little into the unused channel, so black is judged beside the others.
  constexpr double kBlackShare = 0.1;
  constexpr double kAlikeShare = 0.5;
  const auto [weights, overlap] = measure_quarters(size, states);
  const double lit = weights[0] + weights[1] + weights[2];
  if (weights[3] > kBlackShare * lit / 3) {
    return encoding_of(qubits, grey);
  }
  if (overlap > kAlikeShare * lit) {
    return encoding_of(qubits, colour);
  }
  if (const int usual = Encoding().side; grey == usual || colour == usual) {
    return encoding_of(qubits, usual);
  }
  fail(both_readings(qubits) + ", and this one could be either: give the size");
}

}  // namespace qixel
