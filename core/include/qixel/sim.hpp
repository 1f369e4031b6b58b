// The state-vector simulator. Kernels work in place on caller-owned spans.
//
// A real state is 2^qubits amplitudes. A complex state is twice as long: all the real parts, then
// all the imaginary parts. Wire 0 is the most significant bit of an amplitude's index.
#pragma once

#include <complex>

#include <qixel/circuit.hpp>

namespace qixel {

/// float for float and std::complex<float>; likewise double.
template <class Scalar>
using RealOf = decltype(std::real(Scalar{}));

/// Applies blocks in order. Needs at least two qubits.
template <class Scalar>
void apply_blocks(std::span<const Block<Scalar>> blocks, std::span<RealOf<Scalar>> state) noexcept;

/// The adjoint gradient. On entry `state` is the circuit's output and `cotangent` the derivative
/// of a loss by each of its entries; on return both are carried back to the circuit's input.
///
/// For each block, *adds* G = c s^H - s c^H to `gradients`, where s and c are the state and
/// cotangent just after the block, summed over the other wires. Replacing the block U by
/// (1 + W) U, with W small and anti-Hermitian, changes the loss by Re sum(conj(G_ij) W_ij) / 2.
template <class Scalar>
void adjoint_blocks(std::span<const Block<Scalar>> blocks, std::span<RealOf<Scalar>> state,
                    std::span<RealOf<Scalar>> cotangent,
                    std::span<Matrix4<Scalar>> gradients) noexcept;

/// Applies gates one at a time to a real state of at least two qubits. Several times slower than a
/// Simulator, but needs no memory besides the state, which suits a microcontroller.
template <class Real>
void apply_gates(std::span<const Gate> gates, std::span<const Real> angles,
                 std::span<Real> state) noexcept;

/// Prepares the states of circuits that share a layout. Only the constructor allocates.
/// Real is float or double. Use one object per thread.
template <class Real>
class Simulator {
 public:
  explicit Simulator(const Layout& layout);

  /// Runs a circuit from |0...0> for each state that `states` has room for, taking
  /// `angle_count(layout)` angles each time.
  void run(std::span<const double> angles, std::span<Real> states) noexcept;

 private:
  // A wire enters the state as the bit of this stride, and so many blocks follow.
  struct Stage {
    std::size_t stride;
    std::size_t blocks;
  };

  void run_one(std::span<const double> angles, std::span<Real> state) noexcept;

  std::size_t angle_count_;
  Fusion fusion_;
  std::vector<Stage> stages_;
  std::vector<std::uint32_t> order_;
  std::vector<Block<Real>> blocks_;     // In the layout's order.
  std::vector<Block<Real>> scheduled_;  // In `order_`, on the wires that have entered.
  AlignedVector<Real> cosines_;
  AlignedVector<Real> sines_;
};

/// A real or a complex state, laid out as the kernels take it.
struct State {
  int qubits = 0;
  std::vector<double> parts;

  std::size_t size() const noexcept { return std::size_t{1} << qubits; }
  bool is_real() const noexcept { return parts.size() == size(); }
  std::span<const double> real() const noexcept { return std::span(parts).first(size()); }
  /// Empty for a real state.
  std::span<const double> imaginary() const noexcept { return std::span(parts).subspan(size()); }
};

/// The amplitudes, always real, that a circuit prepares from |0...0>.
std::vector<double> simulate(const Circuit& circuit);

/// The state that a program prepares from |0...0>, before its measurements. It is real if the
/// program has only RY and CNOT gates.
State simulate(const Program& program);

/// The real amplitudes that differ from a state by a global phase. Throws if there are none.
std::vector<double> real_amplitudes(State state);

/// |<a|b>|^2 for real states of norm 1.
double fidelity(std::span<const double> a, std::span<const double> b) noexcept;

/// Measures all wires `shots` times, and counts each outcome. `probabilities` need not sum to 1.
/// Past some dozens of shots per outcome, the time grows only with their logarithm.
std::vector<std::uint32_t> sample_counts(std::span<const double> probabilities, std::uint32_t shots,
                                         std::uint64_t seed);

/// A seed for sampling these probabilities. Different distributions get independent shots from one
/// `seed`, and equal ones the same shots, whichever file or place in a set they come from.
std::uint64_t sampling_seed(std::span<const double> probabilities, std::uint64_t seed) noexcept;

}  // namespace qixel
