// The shared layouts: which wires sit side by side, and in what order the blocks are added.
#pragma once

#include "compile/edit.hpp"

namespace qixel {

enum class Side : bool { start, end };

/// Part of a layer, added at one side of the circuit so far. Its bonds count from the origin.
struct Stretch {
  Side side = Side::start;
  int first = -kMaxQubits;
  int last = kMaxQubits;
  /// Whether its blocks have one CNOT each. Such a stretch goes at the start.
  bool single = false;
};

/// Layers spread outward from the bond `origin`, between places `origin` and `origin + 1`. A
/// circuit grows by one whole layer, then by `opening`, then by `cycle` over and over.
struct LayerPattern {
  int qubits = 0;
  int origin = 0;
  std::span<const Stretch> opening{};
  std::span<const Stretch> cycle{};
};

struct Arrangement {
  std::vector<Wire> chain;
  LayerPattern pattern;
};

/// The chain for a set. For vectors and small grey amplitude pictures, a few of the states choose
/// it.
std::vector<Wire> sampled_chain(const DataSet& data);

Arrangement arrange(int qubits, const std::optional<Encoding>& encoding,
                    const CompileOptions& options);

/// `centre_sequential_layer` on the places of a chain, as the compiler directs its CNOTs.
std::vector<WirePair> outward_layer(int qubits, int origin);

/// Number 0 is the first layer.
Stretch stretch_at(const LayerPattern& pattern, std::size_t index) noexcept;

/// The stretch's blocks, to insert one after the other into a circuit of so many. Unless they are
/// `single`, they have `cnots`, and at the start each goes first of all. Otherwise those nearest to
/// the origin come first.
std::vector<Insertion> insertions_for(const LayerPattern& pattern, Stretch stretch,
                                      std::size_t blocks, int cnots);

}  // namespace qixel
