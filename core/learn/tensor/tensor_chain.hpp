// The shape of an MPS or MPO classifier: one site per wire of every patch and copy.
//
// Each patch of each copy is a *factor* of the state. The *centre*, the middle site of the middle
// factor, carries the class index. An *arm* runs from either end of the chain up to the centre.
// Parameter i is site i, of shape [left bond][2][right bond] for an MPS and [left][2][2][right] for
// an MPO. The centre has [class] in front.
#pragma once

#include "base/product.hpp"
#include "learn/family.hpp"

namespace qixel {

/// Neighbouring sites within one factor, listed towards the centre.
struct Segment {
  std::vector<std::size_t> sites;
  std::size_t outer_bond = 1;
  std::size_t inner_bond = 1;
  std::size_t factor = 0;
  /// An arm enters a factor through one segment and leaves it through a second, closing one.
  bool closes = false;

  /// Basis states of its wires.
  std::size_t states() const noexcept { return std::size_t{1} << sites.size(); }
};

struct TensorChain {
  explicit TensorChain(const Model& model);

  /// Dimension of the bond to the left of a site.
  std::size_t bond(std::size_t site) const noexcept;
  std::size_t widest_bond() const noexcept { return std::max(bond(centre), bond(centre + 1)); }
  /// Entries of a segment's tensor for one pair of bond indices.
  std::size_t width(const Segment& segment) const noexcept;
  std::size_t site_count() const noexcept { return factors * qubits; }

  /// One physical index of a site's values, as a matrix from its outer bond to its inner one.
  template <class T>
  Matrix<T> slice(T* values, std::size_t site, std::size_t physical) const noexcept {
    const std::size_t right = bond(site + 1);
    const Matrix<T> along{values + physical * right, bond(site), right, dimension * right};
    return site < centre ? along : along.transposed();
  }

  /// Where each amplitude of a factor comes from, once its wires are in the order of these sites.
  std::vector<std::uint32_t> amplitude_order(std::span<const std::size_t> sites) const;
  /// The same for each factor, with its wires in the order in which the arms meet them.
  std::vector<std::vector<std::uint32_t>> amplitude_orders() const;

  bool is_operator;
  std::size_t dimension;  ///< Of a site's physical legs together: 2 or 4.
  std::size_t qubits;     ///< Per factor.
  std::size_t patches;    ///< Factor f is patch f % patches.
  std::size_t factors;
  std::size_t largest_bond;
  std::size_t centre;
  std::array<std::vector<Segment>, 2> arms;
};

/// Bytes that a classifier needs to differentiate batches of the model's size.
double tensor_classifier_memory(const Model& model);
std::unique_ptr<Classifier> tensor_classifier(const Model& model, Precision precision);

/// From 0 for a set so small that the model would learn its items by heart, to 1 for a large one,
/// and in the paper's recipe. The default recipe's start and rate follow it.
double largeness(const Model& model, std::size_t items) noexcept;

double warm_start_memory(const Model& model, std::size_t items);
std::unique_ptr<Fitter> warm_start(Model& model, const Batch& training);

}  // namespace qixel
