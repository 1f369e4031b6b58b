#include "compile/layers.hpp"

#include <algorithm>
#include <bit>

#include <qixel/mps.hpp>
#include <qixel/sim.hpp>

namespace qixel {
namespace {

// Takes a chain written for the hierarchical order, in which row and column bits alternate. The
// other orders have all row bits first.
std::vector<Wire> renamed_for(const Encoding& encoding, std::vector<Wire> chain) {
  const int levels = std::countr_zero<unsigned>(patch_encoding(encoding).side);
  const int colours = qubit_count(encoding) - 2 * levels;
  for (Wire& wire : chain) {
    if (const int bit = wire - colours; bit >= 0 && encoding.order != PixelOrder::hierarchical) {
      wire = colours + bit / 2 + bit % 2 * levels;
    }
  }
  return chain;
}

std::vector<Wire> picture_fold(const Encoding& encoding) {
  return renamed_for(encoding, folded_chain(qubit_count(encoding)));
}

// Beyond 32x32, the finest wires matter least and go to the ends.
constexpr int kMostMirroredQubits = 10;

// The second half of the wires backwards: 0 1 2 3 7 6 5 4.
std::vector<Wire> mirrored_chain(int qubits) {
  std::vector<Wire> chain = plain_chain(qubits);
  std::reverse(chain.begin() + qubits / 2, chain.end());
  return chain;
}

// Row bits on the left and column bits on the right. A small grey picture is often a figure in the
// middle, whose coarsest bits follow from the next ones, so those go to the ends.
std::vector<Wire> amplitude_chain(const Encoding& encoding) {
  const int qubits = qubit_count(encoding);
  std::vector<Wire> chain = folded_chain(qubits);
  if (encoding.channels == 1 && qubits <= kMostMirroredQubits) {
    std::rotate(chain.begin(), chain.begin() + qubits / 2, chain.end());
  }
  return renamed_for(encoding, chain);
}

// The first and last bond of each layer for colour, found on 32x32 photos. The three colour wires
// need only two passes, one of them at the very start, and the finest wires only one. After these,
// layers repeat in fours and reach one bond further each time.
std::pair<int, int> colour_extent(std::size_t index) noexcept {
  constexpr std::array<std::pair<int, int>, 6> kFirst{
      {{0, kMaxQubits}, {0, 9}, {3, 10}, {3, 9}, {3, 8}, {4, 8}}};
  constexpr std::array<std::pair<int, int>, 4> kLater{{{2, 11}, {3, 10}, {0, 9}, {3, 9}}};
  if (index < kFirst.size()) {
    return kFirst[index];
  }
  const std::size_t later = index - kFirst.size();
  const auto [first, last] = kLater[later % kLater.size()];
  return {first, last + static_cast<int>(later / kLater.size())};
}

void append_layer(std::vector<WirePair>& pairs, const LayerPattern& pattern,
                  std::pair<int, int> extent = {0, kMaxQubits}) {
  for (const WirePair pair : outward_layer(pattern.qubits, pattern.origin)) {
    if (pair.second >= extent.first && pair.second <= extent.second) {
      pairs.push_back(pair);
    }
  }
}

}  // namespace

// A digit or a garment is close to a few products of a row and a column profile, so the grey chain
// is folded: rows to one side of the colour wire and columns to the other. Colour photos do better
// from coarse to fine, with the three colour wires at one end. A snake ties the last row bit to
// all the column bits, so those stay neighbours.
std::vector<Wire> picture_chain(const Encoding& encoding) {
  if (encoding.order == PixelOrder::snake) {
    return plain_chain(qubit_count(encoding));
  }
  if (encoding.kind == EncodingKind::amplitude) {
    return amplitude_chain(encoding);
  }
  return encoding.channels == 1 ? picture_fold(encoding)
                                : renamed_for(encoding, plain_chain(qubit_count(encoding)));
}

// A figure's rows, flattened, want the chain that they would get as a picture. What an MPS of
// small bond dimension loses tells the two chains apart; their entropies do not.
std::vector<Wire> vector_chain(const DataSet& data) {
  constexpr std::size_t kMostSamples = 16;
  constexpr double kClearlyLess = 0.95;
  const int qubits = qubit_count(data);
  const std::array chains{plain_chain(qubits), mirrored_chain(qubits)};
  if (qubits < 6 || qubits > kMostMirroredQubits) {
    return chains[0];
  }
  const int bond_dimension = qubits < 8 ? 2 : 4;
  std::array<double, 2> errors{};
  std::vector<double> state(state_size(data));
  StateReader<double> reader(data);
  const std::size_t samples = std::min(item_count(data), kMostSamples);
  for (std::uint64_t sample = 0; sample < samples; ++sample) {
    reader.read(sample * item_count(data) / samples, state);
    state = normalised(std::move(state));
    for (std::size_t i = 0; i < chains.size(); ++i) {
      errors[i] += 1 - fidelity(state, truncate_bonds(state, chains[i], bond_dimension));
    }
  }
  return chains[errors[1] < kClearlyLess * errors[0] - 1e-6 ? 1 : 0];
}

Arrangement arrange(int qubits, const std::optional<Encoding>& encoding,
                    const CompileOptions& options) {
  Arrangement arrangement{plain_chain(qubits), {qubits, std::max(0, qubits / 2 - 1)}};
  auto& [chain, pattern] = arrangement;
  if (options.layout == LayoutKind::staircase) {
    pattern.origin = 0;
  } else if (options.layout == LayoutKind::folded) {
    chain = encoding ? picture_fold(*encoding) : folded_chain(qubits);
  } else if (options.layout == LayoutKind::automatic && encoding) {
    chain = picture_chain(*encoding);
    if (encoding->kind == EncodingKind::frqi && encoding->order != PixelOrder::snake) {
      const bool grey = encoding->channels == 1;
      pattern.origin = grey ? pattern.origin : std::min(3, qubits - 2);
      if (options.gates == GateSet::so4 && qubits >= 11) {  // Smaller ones have no bond to spare.
        pattern.tailoring = grey ? Tailoring::grey : Tailoring::colour;
      }
    }
  }
  chain = options.chain.empty() ? chain : options.chain;
  return arrangement;
}

// As in the published circuits, the control of each CNOT is the wire further along the chain.
std::vector<WirePair> outward_layer(int qubits, int origin) {
  std::vector<WirePair> layer = centre_sequential_layer(plain_chain(qubits), origin);
  for (WirePair& pair : layer) {
    std::swap(pair.first, pair.second);
  }
  return layer;
}

std::vector<WirePair> layered_pairs(const LayerPattern& pattern, std::size_t layers) {
  std::vector<WirePair> pairs;
  if (pattern.tailoring == Tailoring::none || layers < 2) {
    for (std::size_t layer = 0; layer < layers; ++layer) {
      append_layer(pairs, pattern);
    }
  } else if (pattern.tailoring == Tailoring::grey) {
    // The first layer's two end blocks do more good on the column side, at the very end.
    append_layer(pairs, pattern, {1, pattern.qubits - 3});
    for (std::size_t layer = 1; layer < layers; ++layer) {
      append_layer(pairs, pattern);
    }
    append_layer(pairs, pattern, {pattern.origin + 2, pattern.origin + 3});
  } else {
    append_layer(pairs, pattern, colour_extent(1));
    for (std::size_t layer = layers - 1; layer > 1; --layer) {
      append_layer(pairs, pattern, colour_extent(layer));
    }
    append_layer(pairs, pattern, colour_extent(0));
  }
  return pairs;
}

}  // namespace qixel
