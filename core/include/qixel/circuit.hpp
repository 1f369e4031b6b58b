// RY/CNOT circuits, their layouts, two-qubit blocks, and general circuits.
#pragma once

#include <complex>
#include <optional>

#include <qixel/base.hpp>

namespace qixel {

/// The widest state that qixel holds: 1024x1024 colour has 23 qubits.
inline constexpr int kMaxQubits = 26;

using Wire = std::uint8_t;

enum class GateKind : std::uint8_t { ry, cnot };

struct Gate {
  GateKind kind = GateKind::ry;
  Wire wire = 0;    ///< The rotated wire, or the control.
  Wire target = 0;  ///< Zero for RY.

  bool operator==(const Gate&) const = default;
};

/// A circuit without its angles. Each RY takes the next angle.
struct Layout {
  int qubits = 0;
  std::vector<Wire> chain;  ///< chain[i] is the wire at place i on a line.
  std::vector<Gate> gates;

  bool operator==(const Layout&) const = default;
};

struct Circuit {
  Layout layout;
  std::vector<double> angles;
};

/// Throws on a wire out of range or a chain that does not list each wire once.
void check(const Layout& layout);
/// Also throws on a missing, spare or non-finite angle.
void check(const Circuit& circuit);
void check_chain(std::span<const Wire> chain, int qubits);
void check_angles(std::span<const double> angles, std::size_t count);

std::size_t angle_count(const Layout& layout) noexcept;
int cnot_count(const Layout& layout) noexcept;
/// CNOTs on the longest path through the circuit.
int two_qubit_depth(const Layout& layout) noexcept;

/// The two wires of a block. In its matrix, `first` is the more significant bit.
struct WirePair {
  Wire first = 0;
  Wire second = 1;

  bool operator==(const WirePair&) const = default;
};

/// Wires 0, 1, 2, ...
std::vector<Wire> plain_chain(int qubits);
/// Wire 0 in the middle, odd wires going left and even ones going right: 9 7 5 3 1 0 2 4 6 8 10.
std::vector<Wire> folded_chain(int qubits);
/// Each wire's place on the line: the list that Qiskit takes as `initial_layout`.
std::vector<int> initial_layout(std::span<const Wire> chain);
/// One layer along a chain, from its first bond to its last.
std::vector<WirePair> staircase_layer(std::span<const Wire> chain);
/// One layer from a bond to the right end, then from there to the left end. Bond i joins places i
/// and i + 1; the default is the middle one.
std::vector<WirePair> centre_sequential_layer(std::span<const Wire> chain,
                                              std::optional<int> origin = {});
/// An RY on each wire, then for each pair twice: CNOT(first, second), RY(first), RY(second).
Layout so4_layout(std::span<const Wire> chain, std::span<const WirePair> pairs);

/// Row-major.
template <class Scalar>
using Matrix4 = std::array<Scalar, 16>;

/// A two-qubit gate. Scalar is float or double, or std::complex of either.
template <class Scalar>
struct Block {
  WirePair wires;
  Matrix4<Scalar> matrix{};
};

/// The RY/CNOT circuit of orthogonal blocks: two CNOTs each, or three where the determinant is -1.
Circuit decompose(int qubits, std::span<const Block<double>> blocks);

/// A gate list grouped into as few blocks as its order allows. Needs at least two qubits.
/// Only the constructor allocates, and one object may serve many threads.
class Fusion {
 public:
  explicit Fusion(const Layout& layout);

  std::span<const WirePair> pairs() const noexcept { return pairs_; }
  std::size_t block_count() const noexcept { return pairs_.size(); }

  /// Writes the `block_count()` blocks for these angles. Real is float or double.
  template <class Real>
  void blocks(std::span<const double> angles, std::span<Block<Real>> blocks) const noexcept;

  /// The same from the cosine and sine of each half angle.
  template <class Real>
  void blocks(std::span<const Real> cosines, std::span<const Real> sines,
              std::span<Block<Real>> blocks) const noexcept;

  /// Turns the result of `adjoint_blocks` into the derivative by each angle.
  template <class Real>
  void angle_gradient(std::span<const double> angles, std::span<const Matrix4<Real>> gradients,
                      std::span<double> by_angle) const noexcept;

 private:
  enum class Action : std::uint8_t { ry_first, ry_second, cnot_down, cnot_up };
  struct Step {
    Action action;
    std::uint32_t angle;

    bool is_ry() const noexcept { return action <= Action::ry_second; }
  };

  template <class Real, class HalfAngle>
  void multiply_out(HalfAngle half_angle, std::span<Block<Real>> blocks) const noexcept;

  std::vector<WirePair> pairs_;
  std::vector<Step> steps_;
  std::vector<std::uint32_t> first_step_;  // Of each block, then the end.
};

/// u3(t, p, l) is RZ(p) RY(t) RZ(l) with the phase that makes its first entry real, as in Qiskit.
enum class OperationKind : std::uint8_t { ry, rz, u3, cnot };

struct Operation {
  OperationKind kind = OperationKind::ry;
  Wire wire = 0;                   ///< The rotated wire, or the control.
  Wire target = 0;                 ///< Of a CNOT; else zero.
  std::array<double, 3> angles{};  ///< RY and RZ use the first only.

  bool operator==(const Operation&) const = default;
};

/// Any unitary circuit, with what a file says around it.
struct Program {
  int qubits = 0;
  std::vector<Wire> chain;  ///< As in Layout.
  std::vector<Operation> operations;
  double phase = 0;                ///< Global. It shows in `simulate` but is not exported.
  std::vector<Wire> measured;      ///< At the end; measured[i] goes into bit c[i].
  std::vector<std::string> notes;  ///< Exported as a comment line each. Any text is safe.
  /// The device's qubit for each wire; empty if none has been chosen.
  std::vector<int> physical{};
};

/// The program's physical qubits, or else each wire's place on its chain.
std::vector<int> initial_layout(const Program& program);

/// Throws on a wire out of range, a bad chain or a non-finite angle.
void check(const Program& program);

Program to_program(const Circuit& circuit);
/// The circuit, if the program has only RY and CNOT gates and no phase.
std::optional<Circuit> to_circuit(const Program& program);

/// Appends any two-qubit unitary, as three CNOTs with rotations around them.
void append_block(Program& program, const Block<std::complex<double>>& block);

}  // namespace qixel
