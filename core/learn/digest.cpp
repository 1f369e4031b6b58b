#include "learn/digest.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace qixel {
namespace {

std::uint64_t add_word(std::uint64_t hash, std::uint64_t word) noexcept {
  return std::rotl((hash ^ word) * 0x9e3779b97f4a7c15U, 29) + 1;
}

}  // namespace

std::uint64_t add_to_digest(std::uint64_t hash, std::span<const std::byte> bytes) noexcept {
  for (std::uint64_t word = 0; bytes.size() >= sizeof word; bytes = bytes.subspan(sizeof word)) {
    std::memcpy(&word, bytes.data(), sizeof word);
    hash = add_word(hash, word);
  }
  for (const std::byte byte : bytes) {
    hash = add_word(hash, static_cast<std::uint64_t>(byte));
  }
  return hash;
}

std::uint64_t labels_digest(const Labels& labels) noexcept {
  std::uint32_t hash = 2166136261U;  // FNV-1a.
  for (const std::uint32_t label : labels.class_of) {
    hash = (hash ^ label) * 16777619U;
  }
  return hash;
}

std::uint64_t items_digest(const DataSet& data) noexcept {
  std::uint64_t hash = 0;
  if (const auto* pictures = std::get_if<Pictures>(&data.items)) {
    hash = add_to_digest(hash, std::as_bytes(std::span(pictures->pixels)));
  } else if (const auto* circuits = std::get_if<CircuitSet>(&data.items)) {
    hash = add_to_digest(hash, std::as_bytes(std::span(circuits->angles)));
  } else if (const auto* vectors = std::get_if<Vectors>(&data.items)) {
    // Normalising rounds differently between platforms, so only five decimals count. The offset
    // keeps round values such as 0 and 1/2 away from the edges.
    for (const double amplitude : vectors->amplitudes) {
      const double scaled = std::clamp(amplitude, -1.0, 1.0) * 1e5 + 100'000.37;
      hash = add_word(hash, static_cast<std::uint32_t>(scaled));
    }
  }
  return std::max<std::uint32_t>(hash ^ hash >> 32, 1);
}

}  // namespace qixel
