// The order in which to run the blocks of a circuit that starts from |0...0>.
#pragma once

#include <qixel/circuit.hpp>

namespace qixel {

/// Indices into `pairs`, in an order that gives the same circuit and keeps its state small.
///
/// A wire need not be part of the state before its first block, and blocks that share no wire
/// commute. So each wire waits for all the blocks that do not depend on it. Of four layers that
/// spread from the middle of 11 wires, only 10 blocks then act on the whole state.
std::vector<std::size_t> narrow_order(std::span<const WirePair> pairs);

}  // namespace qixel
