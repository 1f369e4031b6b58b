// Complex blocks exp(i sum_a t_a P_a) over the Pauli pairs IX, IY, ..., ZZ: PennyLane's
// SpecialUnitary.
#pragma once

#include <qixel/sim.hpp>

namespace qixel {

/// One SU(4) block on each pair. It has the interface of Fusion, its real counterpart.
class Su4Gates {
 public:
  static constexpr std::size_t kAnglesPerBlock = 15;

  /// The circuit starts with an RY on each of the first `rotated` wires, whose angles come first.
  Su4Gates(std::span<const WirePair> pairs, int rotated);

  std::size_t block_count() const noexcept { return places_.size(); }

  template <class Real>
  void blocks(std::span<const double> angles,
              std::span<Block<std::complex<Real>>> blocks) const noexcept;

  template <class Real>
  void angle_gradient(std::span<const double> angles,
                      std::span<const Matrix4<std::complex<Real>>> gradients,
                      std::span<double> by_angle) const noexcept;

 private:
  /// A leading RY is folded into the first block on its wire.
  struct Place {
    WirePair wires;
    bool rotates_first;
    bool rotates_second;
  };

  std::vector<Place> places_;
  std::size_t rotated_;
};

}  // namespace qixel
