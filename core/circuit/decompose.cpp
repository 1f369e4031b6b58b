// Blocks to RY/CNOT gates.
#include <cmath>
#include <map>
#include <numbers>

#include "circuit/orthogonal_block.hpp"

namespace qixel {
namespace {

// RY angles on a block's two wires, before its first CNOT and after each one.
using RyLayers = std::array<std::array<double, 2>, 4>;

RyLayers ry_layers(const OrthogonalBlock& gate) noexcept {
  RyLayers layers{};
  for (int half = 0; half < 2; ++half) {
    const Quaternion& q = gate.halves[half];
    if (gate.cnots == 0) {
      layers[0][half] = 2 * std::atan2(q[1], q[0]);
    } else if (gate.cnots == 1) {
      // q = exp(a i) exp(b j) has w - z = cos(a + b), x + y = sin(a + b), and likewise for a - b.
      const double sum = std::atan2(q[1] + q[2], q[0] - q[3]);
      const double difference = std::atan2(q[1] - q[2], q[0] + q[3]);
      layers[0][1 - half] = sum - difference;
      layers[1][half] = sum + difference;
    } else {
      const auto [before, between, after] = euler_angles(q);
      layers[gate.cnots - 2][half] = 2 * before;
      layers[gate.cnots - 1][1 - half] = 2 * between;
      layers[gate.cnots][half] = 2 * after;
    }
  }
  return layers;
}

// Holds each RY back until the next CNOT, and merges it into an earlier one where it can.
class GateWriter {
 public:
  explicit GateWriter(std::vector<Wire> chain) {
    circuit_.layout.qubits = static_cast<int>(chain.size());
    circuit_.layout.chain = std::move(chain);
  }

  void ry(Wire wire, double angle) {
    const auto open = open_ry_.find(wire);
    (open == open_ry_.end() ? held_[wire] : circuit_.angles[open->second]) += angle;
  }

  void cnot(WirePair wires) {
    flush();
    circuit_.layout.gates.push_back({GateKind::cnot, wires.first, wires.second});
    open_ry_.erase(wires.first);
    open_ry_.erase(wires.second);
  }

  Circuit finish() {
    flush();
    for (double& angle : circuit_.angles) {
      angle = std::remainder(angle, 4 * std::numbers::pi);  // Half this period flips the sign.
    }
    return std::move(circuit_);
  }

 private:
  void flush() {
    for (const auto& [wire, angle] : held_) {
      open_ry_[wire] = circuit_.angles.size();
      circuit_.layout.gates.push_back({GateKind::ry, wire});
      circuit_.angles.push_back(angle);
    }
    held_.clear();
  }

  Circuit circuit_;
  std::map<Wire, double> held_;
  std::map<Wire, std::size_t> open_ry_;  // The angle of a wire's last gate, if that is an RY.
};

}  // namespace

Circuit to_circuit(std::vector<Wire> chain, std::span<const OrthogonalBlock> gates) {
  GateWriter writer(std::move(chain));
  for (const OrthogonalBlock& gate : gates) {
    const RyLayers layers = ry_layers(gate);
    for (int layer = 0; layer <= gate.cnots; ++layer) {
      if (layer > 0) {
        writer.cnot(gate.wires);
      }
      writer.ry(gate.wires.first, layers[layer][0]);
      writer.ry(gate.wires.second, layers[layer][1]);
    }
  }
  return writer.finish();
}

Circuit decompose(int qubits, std::span<const Block<double>> blocks) {
  std::vector<OrthogonalBlock> gates;
  gates.reserve(blocks.size());
  for (const Block<double>& block : blocks) {
    gates.push_back(to_orthogonal(block));
  }
  Circuit circuit = to_circuit(plain_chain(qubits), gates);
  check(circuit);
  return circuit;
}

}  // namespace qixel
