// Hashes that recognise a model's training data, the same on every platform.
#pragma once

#include <qixel/data_set.hpp>

namespace qixel {

/// Goes on from `hash` over these bytes. It tells accidents apart, not forgeries.
std::uint64_t add_to_digest(std::uint64_t hash, std::span<const std::byte> bytes) noexcept;

/// Both depend on the order, and have 32 bits, so that they survive a trip through a double.
std::uint64_t labels_digest(const Labels& labels) noexcept;
/// Never 0.
std::uint64_t items_digest(const DataSet& data) noexcept;

}  // namespace qixel
