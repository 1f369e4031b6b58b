#include <charconv>
#include <cmath>

#include "formats/parsers.hpp"

namespace qixel {

MeasuredCounts from_qiskit_counts(std::span<const std::pair<std::string, double>> entries,
                                  int qubits) {
  MeasuredCounts counts{qubits, {}};
  double total = 0;
  for (const auto& [key, weight] : entries) {
    const bool hexadecimal = key.starts_with("0x");
    std::string digits = key.substr(hexadecimal ? 2 : 0);
    std::erase(digits, ' ');  // Qiskit puts a space between registers.
    std::uint64_t outcome = 0;
    const char* end = digits.data() + digits.size();
    const auto parsed = std::from_chars(digits.data(), end, outcome, hexadecimal ? 16 : 2);
    if (digits.empty() || parsed.ptr != end) {
      fail("expected counts keyed by bit strings, found the key " + excerpt(key));
    }
    if (counts.qubits == 0 && hexadecimal) {
      fail(
          "hexadecimal keys do not tell the number of qubits; give the picture's size, and whether "
          "it is grey or colour");
    }
    counts.qubits = counts.qubits == 0 ? static_cast<int>(digits.size()) : counts.qubits;
    if (counts.qubits < 1 || counts.qubits > kMaxQubits) {
      fail(std::to_string(counts.qubits) + " qubits are over the limit of " +
           std::to_string(kMaxQubits));
    }
    if (parsed.ec != std::errc() || outcome >> counts.qubits != 0 ||
        (!hexadecimal && std::ssize(digits) != counts.qubits)) {
      fail("the key " + excerpt(key) + " is not of " + std::to_string(counts.qubits) + " bits");
    }
    total += weight;
    if (!(weight >= 0) || !std::isfinite(total)) {
      fail("the count of " + excerpt(key) + " is " + number_text(weight));
    }
    std::size_t index = 0;
    for (int wire = 0; wire < counts.qubits; ++wire) {
      index = index << 1 | (outcome >> wire & 1);
    }
    counts.weights.resize(std::size_t{1} << counts.qubits);
    counts.weights[index] += weight;
  }
  if (total == 0) {
    fail("there are no counts");
  }
  return counts;
}

}  // namespace qixel
