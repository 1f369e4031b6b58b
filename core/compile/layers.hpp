// The shared layouts: which wires sit side by side, and which blocks each layer has.
#pragma once

#include <qixel/compile.hpp>

namespace qixel {

/// Without tailoring, every layer spans the chain.
enum class Tailoring : std::uint8_t { none, grey, colour };

/// Layers spread outward from the bond `origin`, between places `origin` and `origin + 1`.
struct LayerPattern {
  int qubits = 0;
  int origin = 0;
  Tailoring tailoring = Tailoring::none;
};

struct Arrangement {
  std::vector<Wire> chain;
  LayerPattern pattern;
};

/// The chain for a set of states that are not known to be pictures, from a few of them.
std::vector<Wire> vector_chain(const DataSet& data);

Arrangement arrange(int qubits, const std::optional<Encoding>& encoding,
                    const CompileOptions& options);

/// `centre_sequential_layer` on the places of a chain, as the compiler directs its CNOTs.
std::vector<WirePair> outward_layer(int qubits, int origin);

/// The blocks of a circuit with this many layers, in time order. They include, in order, those of
/// the circuit with one layer fewer, and one layer is always `outward_layer`.
std::vector<WirePair> layered_pairs(const LayerPattern& pattern, std::size_t layers);

}  // namespace qixel
