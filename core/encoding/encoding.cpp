// Checking an encoding, and finding the one that fits some states.
#include <qixel/encoding.hpp>
#include <qixel/image.hpp>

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
int grey_side(int qubits) {
  const int most = qubit_count(Encoding{kMaxSide, 3});
  if (qubits < 3 || qubits > most || qubits % 2 == 0) {
    fail("a state of " + std::to_string(qubits) +
         " qubits is not a picture: those have an odd number from 3 to " + std::to_string(most));
  }
  return 1 << (qubits / 2);
}

std::string both_readings(int qubits) {
  return "a state of " + std::to_string(qubits) + " qubits is a grey picture of size " +
         std::to_string(grey_side(qubits)) + " or a colour one of size " +
         std::to_string(grey_side(qubits) / 2);
}

}  // namespace

void check(const Encoding& encoding) {
  const int side = encoding.side;
  if (side < 2 || side > kMaxSide || (side & (side - 1)) != 0) {
    fail("size must be a power of two from 2 to " + std::to_string(kMaxSide) + ", not " +
         std::to_string(side));
  }
  if (encoding.channels != 1 && encoding.channels != 3) {
    fail("channels must be 1 or 3, not " + std::to_string(encoding.channels));
  }
  if (encoding.order > PixelOrder::snake) {
    fail("the pixel order is unknown");
  }
  if (encoding.patches != 1 && encoding.patches != 4 && encoding.patches != 16) {
    fail("patches must be 1, 4 or 16, not " + std::to_string(encoding.patches));
  }
  if (patch_encoding(encoding).side < 2) {
    fail("size " + std::to_string(side) + " is too small for " + std::to_string(encoding.patches) +
         " patches");
  }
}

void check_qubits(const Encoding& encoding, int qubits) {
  if (qubit_count(encoding) != qubits) {
    fail("the encoding takes " + std::to_string(qubit_count(encoding)) +
         " qubits but the state has " + std::to_string(qubits));
  }
}

Encoding encoding_of(int qubits, int side) {
  const int grey = grey_side(qubits);
  if (side != grey && side != grey / 2) {
    fail(both_readings(qubits) + ", not " + std::to_string(side));
  }
  const Encoding encoding{side, side == grey ? 1 : 3};
  check(encoding);
  return encoding;
}

Encoding infer_encoding(int qubits, std::span<const float> states) {
  const int grey = grey_side(qubits);
  const int colour = grey / 2;
  const std::size_t size = std::size_t{1} << qubits;
  if (states.empty() || states.size() % size != 0) {
    fail("expected whole states of " + std::to_string(size) + " amplitudes");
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
