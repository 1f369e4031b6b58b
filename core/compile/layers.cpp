#include "compile/layers.hpp"

#include <algorithm>

namespace qixel {
namespace {

// Takes a chain written for the hierarchical order, in which row and column bits alternate. The
// other orders have all row bits first.
std::vector<Wire> renamed_for(const Encoding& encoding, std::vector<Wire> chain) {
  const int colours = encoding.channels == 1 ? 1 : 3;
  const int levels = (qubit_count(encoding) - colours) / 2;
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

void append_layer(std::vector<WirePair>& pairs, const LayerPattern& shape,
                  std::pair<int, int> extent = {0, kMaxQubits}) {
  for (const WirePair pair : outward_layer(shape.qubits, shape.origin)) {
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
  return encoding.channels == 1 ? picture_fold(encoding)
                                : renamed_for(encoding, plain_chain(qubit_count(encoding)));
}

Arrangement arrange(int qubits, const std::optional<Encoding>& encoding,
                    const CompileOptions& options) {
  const LayerPattern centred{qubits, std::max(0, qubits / 2 - 1)};
  if (options.layout == LayoutKind::staircase) {
    return {plain_chain(qubits), {qubits, 0}};
  }
  if (options.layout == LayoutKind::paper) {
    return {plain_chain(qubits), centred};
  }
  if (options.layout == LayoutKind::folded) {
    return {encoding ? picture_fold(*encoding) : folded_chain(qubits), centred};
  }
  if (!encoding || encoding->order == PixelOrder::snake) {
    return {plain_chain(qubits), centred};
  }
  LayerPattern shape =
      encoding->channels == 1 ? centred : LayerPattern{qubits, std::min(3, qubits - 2)};
  if (options.gates == GateSet::so4 && qubits >= 11) {  // Smaller pictures have no bond to spare.
    shape.tailoring = encoding->channels == 1 ? Tailoring::grey : Tailoring::colour;
  }
  return {picture_chain(*encoding), shape};
}

// As in the published circuits, the control of each CNOT is the wire further along the chain.
std::vector<WirePair> outward_layer(int qubits, int origin) {
  std::vector<WirePair> layer = centre_sequential_layer(plain_chain(qubits), origin);
  for (WirePair& pair : layer) {
    std::swap(pair.first, pair.second);
  }
  return layer;
}

std::vector<WirePair> layered_pairs(const LayerPattern& shape, std::size_t layers) {
  std::vector<WirePair> pairs;
  if (shape.tailoring == Tailoring::none || layers < 2) {
    for (std::size_t layer = 0; layer < layers; ++layer) {
      append_layer(pairs, shape);
    }
  } else if (shape.tailoring == Tailoring::grey) {
    // The first layer's two end blocks do more good on the column side, at the very end.
    append_layer(pairs, shape, {1, shape.qubits - 3});
    for (std::size_t layer = 1; layer < layers; ++layer) {
      append_layer(pairs, shape);
    }
    append_layer(pairs, shape, {shape.origin + 2, shape.origin + 3});
  } else {
    append_layer(pairs, shape, colour_extent(1));
    for (std::size_t layer = layers - 1; layer > 1; --layer) {
      append_layer(pairs, shape, colour_extent(layer));
    }
    append_layer(pairs, shape, colour_extent(0));
  }
  return pairs;
}

}  // namespace qixel
