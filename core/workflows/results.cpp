#include <algorithm>
#include <bit>
#include <cmath>

#include <qixel/results.hpp>
#include <qixel/sim.hpp>

#include "formats/export/printing.hpp"
#include "formats/parsers.hpp"

namespace qixel {

using formats::kSampleItems;

Encoding picture_encoding(int qubits, int patches, std::span<const double> states,
                          const ReadOptions& options) {
  const bool told = options.side || options.channels;
  const int channels =
      told ? 1 : infer_encoding(qubits, std::vector<float>(states.begin(), states.end())).channels;
  return formats::encoding_for(qubits, patches, channels, options);
}

Encoding picture_encoding(const DataSet& data, const ReadOptions& options) {
  if (data.encoding) {
    return *data.encoding;
  }
  const std::size_t size = state_size(data);
  std::vector<double> sample(std::min(item_count(data), kSampleItems) * size);
  StateReader<double> reader(data);
  for (std::size_t item = 0; item * size < sample.size(); ++item) {
    reader.read(item, std::span(sample).subspan(item * size, size));
  }
  return picture_encoding(qubit_count(data), 1, sample, options);
}

Encoding measured_encoding(int qubits, int patches, std::span<const double> counts,
                           const ReadOptions& options) {
  std::vector<double> amplitudes(counts.size());
  std::transform(counts.begin(), counts.end(), amplitudes.begin(),
                 [](double count) { return std::sqrt(count); });
  return picture_encoding(qubits, patches, amplitudes, options);
}

std::size_t picture_count(const Array& counts) {
  const Shape& shape = counts.shape;
  if (shape.empty() || shape.size() > 3 || counts.size() == 0 || std::popcount(shape.back()) != 1) {
    fail("counts must have the shape (count, 2^qubits), not " + shape_text(shape));
  }
  return shape.size() == 1 ? 1 : shape[0];
}

DecodedCounts decode_counts(const Array& counts, std::size_t first, std::size_t count,
                            const ReadOptions& options) {
  const std::size_t total = picture_count(counts);
  const std::size_t size = counts.size() / total;
  const std::size_t outcomes = counts.shape.back();
  std::vector<double> weights(std::min(total, kSampleItems) * size);
  read_numbers(counts, 0, weights);
  const auto patches = static_cast<int>(size / outcomes);
  DecodedCounts decoded{measured_encoding(std::countr_zero(outcomes), patches, weights, options),
                        {}};
  decoded.pixels.reserve(std::min(count, total) * picture_size(decoded.encoding));
  weights.resize(size);
  for (std::size_t item = first; item < first + count; ++item) {
    read_numbers(counts, item * size, weights);
    const MeasuredPicture picture = decode_counts(decoded.encoding, weights);
    const Bytes pixels = to_bytes(picture.pixels);
    decoded.pixels.insert(decoded.pixels.end(), pixels.begin(), pixels.end());
    decoded.unseen += picture.unseen.size();
  }
  return decoded;
}

Bytes to_bytes(std::span<const float> pixels) {
  Bytes bytes(pixels.size());
  std::transform(pixels.begin(), pixels.end(), bytes.begin(),
                 // NOLINTNEXTLINE(bugprone-incorrect-roundings): no value is negative.
                 [](float value) { return static_cast<int>(255 * value + 0.5F); });
  return bytes;
}

std::vector<std::uint32_t> sample_state(std::span<const double> state, int qubits,
                                        std::uint32_t shots, std::uint64_t seed) {
  std::vector<double> probabilities(std::size_t{1} << qubits);
  for (std::size_t i = 0; i < state.size(); ++i) {
    probabilities[i & (probabilities.size() - 1)] += state[i] * state[i];
  }
  return sample_counts(probabilities, shots, seed);
}

std::vector<std::uint32_t> sample_program(const Program& program, std::uint32_t shots,
                                          std::uint64_t seed) {
  if (program.measured.size() > kMaxQubits) {
    fail("at most " + std::to_string(kMaxQubits) + " measured bits can be counted");
  }
  std::vector<std::uint32_t> all =
      sample_state(simulate(program).parts, program.qubits, shots, seed);
  if (program.measured.empty()) {
    return all;
  }
  std::vector<std::uint32_t> counts(std::size_t{1} << program.measured.size());
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (all[index] == 0) {
      continue;
    }
    std::size_t bits = 0;
    for (const Wire wire : program.measured) {
      bits = bits << 1 | (index >> (program.qubits - 1 - wire) & 1);
    }
    counts[bits] += all[index];
  }
  return counts;
}

std::string qiskit_key(std::size_t index, int qubits) {
  std::string key;
  for (; qubits > 0; --qubits, index /= 2) {
    key += index % 2 == 1 ? '1' : '0';
  }
  return key;
}

std::string qiskit_counts_json(std::span<const std::uint32_t> counts) {
  std::string text = "{";
  for (std::size_t index = 0; index < counts.size(); ++index) {
    if (counts[index] > 0) {
      formats::append(text, text.size() == 1 ? "\n  \"" : ",\n  \"",
                      qiskit_key(index, std::countr_zero(counts.size())), "\": ", counts[index]);
    }
  }
  return text + "\n}\n";
}

}  // namespace qixel
