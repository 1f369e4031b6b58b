// A beam search for the line of qubits with the fewest expected errors.
#include <map>

#include "base/text.hpp"
#include "device/error_rates.hpp"

namespace qixel {
namespace {

constexpr std::size_t kBeamWidth = 4096;  // More lines than a heavy-hex lattice has of 8 qubits.
// Beyond these, a qubit or a gate is dead.
constexpr double kWorstGateError = 0.5;
constexpr double kWorstMisreading = 0.9;

/// What a program asks of its wires.
struct Usage {
  explicit Usage(const Program& program) {
    std::array<int, kMaxQubits> layers{};
    for (const Operation& gate : program.operations) {
      if (gate.kind == OperationKind::cnot) {
        ++cnots[gate.wire][gate.target];
        ++cnots[gate.target][gate.wire];
        layers[gate.wire] = layers[gate.target] =
            std::max(layers[gate.wire], layers[gate.target]) + 1;
        pulses[gate.wire] += 2;
        pulses[gate.target] += 2;
      }
    }
    depth = *std::max_element(layers.begin(), layers.end());
    for (const Wire wire : program.measured) {
      measured[wire] = true;
    }
  }

  std::array<std::array<int, kMaxQubits>, kMaxQubits> cnots{};
  std::array<int, kMaxQubits> pulses{};
  std::array<bool, kMaxQubits> measured{};
  int depth = 0;
};

struct Line {
  double strikes = 0;
  std::array<std::uint16_t, kMaxQubits> qubits{};  ///< By place on the chain.

  bool operator<(const Line& other) const {
    return std::tie(strikes, qubits) < std::tie(other.strikes, other.qubits);
  }
};

class LineSearch {
 public:
  LineSearch(const Device& device, const Program& program)
      : device_(device), chain_(program.chain), usage_(program), neighbours_(device.qubits.size()) {
    std::size_t working = 0;
    for (const Coupler& coupler : device.couplers) {
      if (coupler.error <= kWorstGateError) {
        neighbours_[coupler.first][coupler.second] = neighbours_[coupler.second][coupler.first] =
            coupler_strikes(device, coupler);
        gate_time_ += (coupler.time - gate_time_) / static_cast<double>(++working);
      }
    }
  }

  Line best() const {
    std::vector<Line> lines(1);
    for (std::size_t place = 0; place < chain_.size(); ++place) {
      std::vector<Line> longer;
      for (std::size_t qubit = 0; place == 0 && qubit < device_.qubits.size(); ++qubit) {
        extend(lines[0], 0, qubit, longer);
      }
      for (std::size_t i = 0; place > 0 && i < lines.size(); ++i) {
        for (const auto& neighbour : neighbours_[lines[i].qubits[place - 1]]) {
          extend(lines[i], place, neighbour.first, longer);
        }
      }
      if (longer.empty()) {
        refuse(place);
      }
      const auto last = longer.begin() + std::min(longer.size(), kBeamWidth) - 1;
      std::nth_element(longer.begin(), last, longer.end());
      lines.assign(longer.begin(), last + 1);
    }
    return *std::min_element(lines.begin(), lines.end());
  }

 private:
  void extend(Line line, std::size_t place, std::size_t index, std::vector<Line>& lines) const {
    const DeviceQubit& qubit = device_.qubits[index];
    const double misreading = qubit.reads_0_for_1 + qubit.reads_1_for_0;
    if (qubit.pulse_error > kWorstGateError || misreading > kWorstMisreading) {
      return;
    }
    const Wire wire = chain_[place];
    for (std::size_t earlier = 0; earlier < place; ++earlier) {
      const int cnots = usage_.cnots[wire][chain_[earlier]];
      if (line.qubits[earlier] == index ||
          (cnots > 0 && !neighbours_[index].contains(line.qubits[earlier]))) {
        return;
      }
      line.strikes += cnots > 0 ? cnots * neighbours_[index].at(line.qubits[earlier]) : 0;
    }
    const double duration = usage_.depth * (gate_time_ + 2 * qubit.pulse_time);
    line.strikes += (usage_.pulses[wire] + 2) * pulse_strikes(qubit) +
                    duration * Relaxation(qubit).infidelity +
                    (usage_.measured[wire] ? misreading / 2 : 0);
    line.qubits[place] = static_cast<std::uint16_t>(index);
    lines.push_back(line);
  }

  [[noreturn]] void refuse(std::size_t place) const {
    for (std::size_t earlier = 0; earlier + 1 < place; ++earlier) {
      if (usage_.cnots[chain_[place]][chain_[earlier]] > 0) {
        fail("the circuit joins wires {} and {}, which are not neighbours on a line of {}",
             chain_[earlier], chain_[place], device_.name);
      }
    }
    fail("the circuit needs a line of {} working qubits, and the longest found on {} has {}",
         chain_.size(), device_.name, place);
  }

  const Device& device_;
  std::span<const Wire> chain_;
  Usage usage_;
  std::vector<std::map<std::size_t, double>> neighbours_;  // With the strikes of one gate.
  double gate_time_ = 0;                                   // The mean.
};

}  // namespace

Device place(const Device& device, const Program& program) {
  check(device);
  check(program);
  const Line line = LineSearch(device, program).best();
  Device placed{device.name, std::vector<DeviceQubit>(program.qubits), {}};
  std::map<std::uint32_t, Wire> wire_on;
  for (std::size_t i = 0; i < program.chain.size(); ++i) {
    placed.qubits[program.chain[i]] = device.qubits[line.qubits[i]];
    wire_on[line.qubits[i]] = program.chain[i];
  }
  for (Coupler coupler : device.couplers) {
    if (coupler.error <= kWorstGateError && wire_on.contains(coupler.first) &&
        wire_on.contains(coupler.second)) {
      coupler.first = wire_on[coupler.first];
      coupler.second = wire_on[coupler.second];
      placed.couplers.push_back(coupler);
    }
  }
  return placed;
}

}  // namespace qixel
