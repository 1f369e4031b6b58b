// Exact preparation by uniformly controlled rotations (Mottonen and others, 2004), and its cost.
#include <algorithm>
#include <bit>

#include "compile/search.hpp"
#include "mps/chain_order.hpp"

namespace qixel {
namespace {

// The Walsh-Hadamard transform, over the size.
void to_walsh_basis(std::vector<double>& angles) noexcept {
  for (std::size_t bit = 1; bit < angles.size(); bit *= 2) {
    for (std::size_t i = 0; i < angles.size(); ++i) {
      if ((i & bit) == 0) {
        angles[i] = (angles[i] + angles[i | bit]) / 2;
        angles[i | bit] = angles[i] - angles[i | bit];
      }
    }
  }
}

// Turns the last of `wires` by a half angle for each value of the others, in Gray code order.
std::vector<OrthogonalBlock> controlled_rotation(std::vector<double> angles,
                                                 std::span<const Wire> wires) {
  constexpr double kRounding = 1e-12;
  to_walsh_basis(angles);
  const Wire wire = wires.back();
  std::vector<OrthogonalBlock> blocks{{{static_cast<Wire>(wire == 0 ? 1 : 0), wire}, 0}};
  blocks.back().halves[1] = turn(1, angles[0]);
  const auto matters = [](double angle) { return std::abs(angle) > kRounding; };
  const std::size_t cnots =
      std::any_of(angles.begin() + 1, angles.end(), matters) ? angles.size() : 0;
  for (std::size_t i = 1; i <= cnots; ++i) {
    const int bit = std::countr_zero(i < cnots ? i : i / 2);
    blocks.push_back({{wires[wires.size() - 2 - bit], wire}, 1});
    blocks.back().halves[1] = turn(1, i < cnots ? angles[i ^ i / 2] : 0);
  }
  return blocks;
}

}  // namespace

Candidate exact_circuit(std::span<const double> target, Wire last) {
  std::vector<Wire> wires = plain_chain(std::countr_zero(target.size()));
  std::rotate(wires.begin() + last, wires.begin() + last + 1, wires.end());
  std::vector<double> state = in_chain_order(target, wires);
  Candidate exact{{}, 0};
  for (; !wires.empty(); wires.pop_back()) {
    std::vector<double> angles(state.size() / 2);
    for (std::size_t i = 0; i < angles.size(); ++i) {
      angles[i] = std::atan2(state[2 * i + 1], state[2 * i]);
      state[i] = std::hypot(state[2 * i + 1], state[2 * i]);
    }
    state.resize(angles.size());
    const std::vector<OrthogonalBlock> blocks = controlled_rotation(std::move(angles), wires);
    exact.blocks.insert(exact.blocks.begin(), blocks.begin(), blocks.end());
  }
  return exact;
}

// A rotation uniformly controlled by k wires takes 2^k CNOTs. An FRQI state needs one, on its first
// wire; any other state needs one on each wire but the first.
std::size_t exact_cnot_count(int qubits, const std::optional<Encoding>& encoding) noexcept {
  if (qubits < 2) {
    return 0;
  }
  const std::size_t size = std::size_t{1} << qubits;
  return encoding && encoding->kind == EncodingKind::frqi ? size / 2 : size - 2;
}

std::size_t exact_cnot_count(const DataSet& data) noexcept {
  return exact_cnot_count(qubit_count(data),
                          data.preparation.centre.empty() ? data.encoding : std::nullopt);
}

}  // namespace qixel
