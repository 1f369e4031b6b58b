#include "learn/tensor/tensor_chain.hpp"

namespace qixel {
namespace {

std::vector<Segment> arm_of(const TensorChain& chain, bool left) {
  const std::size_t length = left ? chain.centre : chain.site_count() - 1 - chain.centre;
  std::vector<Segment> arm;
  std::size_t placed = 0;
  const auto site_at = [&](std::size_t place) {
    return left ? place : chain.site_count() - 1 - place;
  };
  const auto bond_before = [&](std::size_t place) {
    return chain.bond(site_at(place) + (left ? 0 : 1));
  };
  const auto add = [&](std::size_t count, bool closes) {
    Segment segment{{},
                    bond_before(placed),
                    bond_before(placed + count),
                    site_at(placed) / chain.qubits,
                    closes};
    for (; segment.sites.size() < count; ++placed) {
      segment.sites.push_back(site_at(placed));
    }
    arm.push_back(std::move(segment));
  };
  while (length - placed >= chain.qubits) {
    add(chain.qubits / 2, false);
    add(chain.qubits - chain.qubits / 2, true);
  }
  add(length - placed, false);
  return arm;
}

}  // namespace

TensorChain::TensorChain(const Model& model)
    : is_operator(model.settings.kind == ModelKind::mpo),
      dimension(is_operator ? 4 : 2),
      qubits(model.qubits),
      patches(patch_count(model)),
      factors(patches * model.settings.copies),
      largest_bond(model.settings.bond),
      centre(factors / 2 * qubits + qubits / 2) {
  arms = {arm_of(*this, true), arm_of(*this, false)};
}

std::size_t TensorChain::bond(std::size_t site) const noexcept {
  // The class index is on the inner side of every bond, so only the outer side limits it.
  const std::size_t outside = site <= centre ? site : site_count() - site;
  std::size_t size = 1;
  for (std::size_t i = 0; i < outside && size < largest_bond; ++i) {
    size *= dimension;
  }
  return std::min(size, largest_bond);
}

std::size_t TensorChain::width(const Segment& segment) const noexcept {
  return is_operator ? segment.states() * segment.states() : segment.states();
}

std::vector<std::uint32_t> TensorChain::amplitude_order(std::span<const std::size_t> sites) const {
  std::vector<std::uint32_t> order{0};
  for (std::size_t i = sites.size(); i-- > 0;) {
    const std::uint32_t bit = std::uint32_t{1} << (qubits - 1 - sites[i] % qubits);
    const std::size_t half = order.size();
    for (std::size_t j = 0; j < half; ++j) {
      order.push_back(order[j] | bit);
    }
  }
  return order;
}

std::vector<std::vector<std::uint32_t>> TensorChain::amplitude_orders() const {
  std::vector<std::vector<std::size_t>> sites(factors);
  for (const std::vector<Segment>& arm : arms) {
    for (const Segment& segment : arm) {
      std::vector<std::size_t>& list = sites[segment.factor];
      list.insert(list.end(), segment.sites.begin(), segment.sites.end());
    }
    if (&arm == &arms[0]) {
      sites[arm.back().factor].push_back(centre);
    }
  }
  std::vector<std::vector<std::uint32_t>> orders;
  orders.reserve(sites.size());
  for (const std::vector<std::size_t>& list : sites) {
    orders.push_back(amplitude_order(list));
  }
  return orders;
}

}  // namespace qixel
