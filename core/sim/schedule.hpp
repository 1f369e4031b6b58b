// The cheapest order in which to run a circuit from |0...0>.
#pragma once

#include <qixel/circuit.hpp>

namespace qixel {

/// A wire that is still |0> can be left out of the state, which halves it. So wires enter one at a
/// time, and each block runs as soon as the wires in its past light cone are in. Of the 40 blocks
/// of four layers on 11 wires, only 10 then see the whole state.
class Schedule {
 public:
  Schedule(int qubits, std::span<const WirePair> pairs);

  /// The wires, in the order in which they enter.
  std::span<const Wire> wires() const noexcept { return {wires_.data(), qubits_}; }
  /// The blocks, as indices into `pairs`, in the order in which they run.
  std::span<const std::uint32_t> order() const noexcept { return order_; }

  /// The part of that order that runs just after `wires()[stage]` has entered.
  std::span<const std::uint32_t> stage(std::size_t stage) const noexcept {
    return order().subspan(first_[stage], first_[stage + 1] - first_[stage]);
  }

  /// Where the wires sit in a state that has those up to some stage, in their usual order.
  struct Places {
    std::array<Wire, kMaxQubits> by_wire{};
    std::size_t newest_stride = 0;  ///< Of the wire that entered last.

    WirePair of(WirePair wires) const noexcept {
      return {by_wire[wires.first], by_wire[wires.second]};
    }
  };
  Places places(std::size_t stage) const noexcept;

 private:
  std::size_t qubits_;
  std::array<Wire, kMaxQubits> wires_{};
  std::array<std::uint8_t, kMaxQubits> stage_of_{};  // Each wire's place in `wires_`.
  std::array<std::uint32_t, kMaxQubits + 1> first_{};
  std::vector<std::uint32_t> order_;
};

}  // namespace qixel
