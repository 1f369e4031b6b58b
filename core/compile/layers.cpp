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

// Up to this side, a colour picture's rows and columns follow one another along the chain.
constexpr int kLargestUnfoldedColour = 32;

// The channel wires, the value wire, and then all row bits before all column bits; or folded, with
// the same three in the middle.
std::vector<Wire> colour_chain(const Encoding& encoding) {
  const bool folded = patch_encoding(encoding).side > kLargestUnfoldedColour;
  const int qubits = qubit_count(encoding);
  std::vector<Wire> chain{1, 2, 0};
  for (const int first : {3, 4}) {
    for (int wire = first; wire < qubits; wire += 2) {
      chain.insert(folded && first == 3 ? chain.begin() : chain.end(), wire);
    }
  }
  return renamed_for(encoding, chain);
}

// The stretches that follow the first layer. Those for pictures were found by a local search over
// chains and stretches on training pictures. A circuit that grows at both sides converges much
// faster than one that grows at either alone.
constexpr Side kStart = Side::start;
constexpr Side kEnd = Side::end;
constexpr std::array kAtStart{Stretch{}};
constexpr std::array kWholeLayers{Stretch{}, Stretch{}, Stretch{}};
constexpr std::array kAtBothSides{Stretch{kEnd}, Stretch{}, Stretch{}};
constexpr std::array kGrey{Stretch{kStart, -2, 4},
                           Stretch{kEnd, 2, 2},
                           Stretch{kEnd, -1, -1},
                           Stretch{kEnd, -4, -3},
                           Stretch{},
                           Stretch{kStart, -3, 4},
                           Stretch{}};
constexpr std::array kColour{Stretch{kStart, -4, 6}, Stretch{kStart, -2, 6}, Stretch{kEnd, -2, 7},
                             Stretch{kEnd, 0, 5}};
constexpr std::array kFoldedColour{Stretch{kStart, -5, 6}, Stretch{kStart, -5, 6},
                                   Stretch{kEnd, -4, 5}, Stretch{kStart, -4, 5}};
// Wires past the 13 nearest to the origin enter late, which makes the blocks before that cheap.
constexpr std::array kDeepPicture{Stretch{kEnd}, Stretch{kStart, -5, 6}, Stretch{kStart, -5, 6}};

}  // namespace

// A digit or a garment is close to a few products of a row and a column profile, so the grey chain
// is folded: rows to one side of the colour wire and columns to the other. A snake ties the last
// row bit to all the column bits, so those stay neighbours.
std::vector<Wire> picture_chain(const Encoding& encoding) {
  if (encoding.order == PixelOrder::snake) {
    return plain_chain(qubit_count(encoding));
  }
  if (encoding.kind == EncodingKind::amplitude) {
    return amplitude_chain(encoding);
  }
  return encoding.channels == 1 ? picture_fold(encoding) : colour_chain(encoding);
}

// Flattened figures want their finest bits in the middle, and photos at the ends. What an MPS of
// small bond dimension loses tells the chains apart; their entropies do not.
std::vector<Wire> sampled_chain(const DataSet& data) {
  constexpr std::size_t kMostSamples = 16;
  constexpr double kClearlyLess = 0.92;
  const int qubits = qubit_count(data);
  std::vector chains{plain_chain(qubits), mirrored_chain(qubits), mirrored_chain(qubits)};
  std::reverse(chains[2].begin(), chains[2].begin() + qubits / 2);
  std::reverse(chains[2].begin() + qubits / 2, chains[2].end());
  if (data.encoding) {
    // A few pictures keep the chain that a model's own loading circuits have.
    const Encoding encoding = patch_encoding(*data.encoding);
    if (encoding.kind != EncodingKind::amplitude || encoding.order == PixelOrder::snake ||
        encoding.channels > 1 || item_count(data) < kMostSamples) {
      return picture_chain(encoding);
    }
    chains = {picture_chain(encoding), picture_fold(encoding)};
  }
  if (qubits < 6 || qubits > kMostMirroredQubits) {
    return chains[0];
  }
  const int bond_dimension = qubits < 8 ? 2 : 4;
  std::vector<double> errors(chains.size());
  std::vector<double> state(std::size_t{1} << qubits);
  StateReader<double> reader(data);
  const std::size_t states = item_count(data) * patch_count(data);
  const std::size_t samples = std::min(states, kMostSamples);
  for (std::uint64_t sample = 0; sample < samples; ++sample) {
    reader.read_patch(sample * states / samples, state);
    state = normalised(std::move(state));
    for (std::size_t i = 0; i < chains.size(); ++i) {
      errors[i] += 1 - fidelity(state, truncate_bonds(state, chains[i], bond_dimension));
    }
  }
  errors[0] = kClearlyLess * errors[0] - 1e-6;
  return chains[std::min_element(errors.begin(), errors.end()) - errors.begin()];
}

Arrangement arrange(int qubits, const std::optional<Encoding>& encoding,
                    const CompileOptions& options) {
  Arrangement arrangement{plain_chain(qubits),
                          {qubits, std::max(0, qubits / 2 - 1), kWholeLayers, kAtBothSides}};
  auto& [chain, pattern] = arrangement;
  if (options.gates == GateSet::sparse) {
    pattern.cycle = kAtStart;  // Only there does a single CNOT leave the state alone.
  }
  if (options.layout == LayoutKind::staircase) {
    pattern.origin = 0;
  } else if (options.layout == LayoutKind::folded) {
    chain = encoding ? picture_fold(*encoding) : folded_chain(qubits);
  } else if (options.layout == LayoutKind::automatic && encoding) {
    chain = picture_chain(*encoding);
    // Smaller pictures have no bond to spare.
    if (encoding->kind == EncodingKind::frqi && encoding->order != PixelOrder::snake &&
        options.gates == GateSet::so4 && qubits >= 11) {
      pattern.cycle = kDeepPicture;
      if (encoding->channels == 1) {
        pattern.opening = kGrey;
        pattern.cycle = pattern.cycle.first(2);
      } else if (patch_encoding(*encoding).side > kLargestUnfoldedColour) {
        pattern.opening = kFoldedColour;
      } else {
        pattern.origin = 4;
        pattern.opening = kColour;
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

Stretch stretch_at(const LayerPattern& pattern, std::size_t index) noexcept {
  const std::size_t opening = pattern.opening.size();
  return index == 0         ? Stretch{}
         : index <= opening ? pattern.opening[index - 1]
                            : pattern.cycle[(index - 1 - opening) % pattern.cycle.size()];
}

std::vector<Insertion> insertions_for(const LayerPattern& pattern, Stretch stretch,
                                      std::size_t blocks, int cnots) {
  const auto bond = [&](WirePair pair) {
    return std::min(pair.first, pair.second) - pattern.origin;
  };
  std::vector<Insertion> insertions;
  for (WirePair pair : outward_layer(pattern.qubits, pattern.origin)) {
    if (bond(pair) < stretch.first || bond(pair) > stretch.last) {
      continue;
    }
    if (stretch.single) {
      if (bond(pair) < 0) {  // The control is the outer wire, which no block has met yet.
        std::swap(pair.first, pair.second);
      }
      insertions.push_back({insertions.size(), pair, 1});
    } else {
      insertions.push_back(
          {stretch.side == Side::end ? blocks + insertions.size() : 0, pair, cnots});
    }
  }
  if (stretch.side == Side::start && !stretch.single) {
    std::reverse(insertions.begin(), insertions.end());
    return insertions;
  }
  // Of two bonds equally near, the right one.
  std::sort(insertions.begin(), insertions.end(), [&](Insertion a, Insertion b) {
    return std::abs(4 * bond(a.wires) - 1) < std::abs(4 * bond(b.wires) - 1);
  });
  // Each block lands at its final place, less the blocks before it that are still to come.
  for (auto next = insertions.begin(); next != insertions.end(); ++next) {
    const auto is_before = [&](Insertion later) { return later.position < next->position; };
    next->position -= std::count_if(next, insertions.end(), is_before);
  }
  return insertions;
}

}  // namespace qixel
