// Which pictures, if any, some states encode.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "formats/parsers.hpp"

namespace qixel::formats {
namespace {

/// The overlap with the nearest FRQI state, whose amplitudes share a sign and whose pixels have
/// equal weight. Every MCRQI state is also the FRQI state of a picture twice as wide.
double picture_overlap(std::span<const double> state) noexcept {
  const std::size_t pixels = state.size() / 2;
  const double sign = std::accumulate(state.begin(), state.end(), 0.0) < 0 ? -1 : 1;
  double sum = 0;
  for (std::size_t j = 0; j < pixels; ++j) {
    sum += std::hypot(std::max(sign * state[j], 0.0), std::max(sign * state[pixels + j], 0.0));
  }
  return sum / std::sqrt(static_cast<double>(pixels));
}

int side_for(int qubits, int patches, int channels) noexcept {
  const int address_bits = qubits - (channels == 3 ? 3 : 1);
  const auto across = static_cast<int>(square_side(patches));
  return address_bits < 0 || address_bits % 2 != 0 ? 0 : across << address_bits / 2;
}

/// Grey pictures have as many qubits as colour ones of half their size, so only a guess can tell.
void note_other_channels(const Encoding& wanted, std::span<const double> sample, Notes& notes) {
  try {
    const std::vector<float> states(sample.begin(), sample.end());
    if (infer_encoding(qubit_count(wanted), states).channels != wanted.channels) {
      notes.push_back("the states were taken for " + encoding_text(wanted) + ", but look " +
                      (wanted.channels == 1 ? "like colour ones" : "grey"));
    }
  } catch (const Error&) {
    return;  // They could be either.
  }
}

}  // namespace

std::string encoding_text(const Encoding& encoding) {
  const std::string side = std::to_string(encoding.side);
  return side + "x" + side + (encoding.channels == 3 ? " colour" : " grey") + " pictures in " +
         std::string(name_of(encoding.order)) + " order" +
         (encoding.patches > 1 ? " and " + std::to_string(encoding.patches) + " patches" : "");
}

Encoding encoding_for(int qubits, int patches, int likely_channels, const ReadOptions& options) {
  for (const int channels : {options.channels.value_or(likely_channels), 1, 3}) {
    const Encoding encoding =
        overridden({side_for(qubits, patches, channels), channels, {}, patches}, options);
    if (encoding.side > 0 && encoding.patches == patches &&
        encoding.side == side_for(qubits, patches, encoding.channels)) {
      check(encoding);
      return encoding;
    }
  }
  fail("states of " + std::to_string(qubits) + " qubits cannot be " +
       encoding_text(overridden({32, likely_channels, {}, patches}, options)));
}

std::optional<Encoding> likely_encoding(const Vectors& states, int patches,
                                        const ReadOptions& options, Notes& notes) {
  const int qubits = states.qubits;
  const std::size_t size = std::size_t{1} << qubits;
  const std::size_t count = std::min(states.amplitudes.size() / size, kSampleItems);
  const std::span<const double> sample(states.amplitudes.data(), count * size);
  if (options.encoding || options.side || options.channels) {
    const Encoding encoding = encoding_for(qubits, patches, 1, options);
    if (options.encoding) {
      note_other_channels(encoding, sample, notes);
    }
    return encoding;
  }
  double overlap = 0;
  for (std::size_t i = 0; i < count; ++i) {
    overlap += picture_overlap(sample.subspan(i * size, size)) / static_cast<double>(count);
  }
  // Random vectors reach about 0.55, and circuits of one layer 0.9.
  const bool must_be_pictures = count > 0 && (asks_for_encoding(options) || patches > 1);
  if (!must_be_pictures && (overlap < 0.8 || qubits < 3 || qubits % 2 == 0)) {
    if (states.amplitudes.size() == size * size) {
      notes.emplace_back("took the square array for states, since each row has norm 1");
    }
    return std::nullopt;
  }
  try {
    const Encoding seen = infer_encoding(qubits, std::vector<float>(sample.begin(), sample.end()));
    const Encoding encoding = encoding_for(qubits, patches, seen.channels, options);
    notes.push_back("took the states for " + encoding_text(encoding));
    return encoding;
  } catch (const Error&) {
    if (must_be_pictures) {
      throw;
    }
    return std::nullopt;  // They can still be prepared as plain vectors.
  }
}

}  // namespace qixel::formats
