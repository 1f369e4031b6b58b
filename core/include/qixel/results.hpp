// What comes out of a circuit: states and measurement counts, and the pictures they may be.
#pragma once

#include <qixel/formats.hpp>
#include <qixel/qasm.hpp>

namespace qixel {

/// The encoding of states that must be pictures: what `options` ask for, and the rest by
/// `infer_encoding` from these amplitudes. Throws if none fits.
Encoding picture_encoding(int qubits, int patches, std::span<const double> states,
                          const ReadOptions& options);
/// The same for a set, unless it knows its encoding.
Encoding picture_encoding(const DataSet& data, const ReadOptions& options);
/// The same from the counts or probabilities of each outcome.
Encoding measured_encoding(int qubits, int patches, std::span<const double> counts,
                           const ReadOptions& options);

struct DecodedCounts {
  Encoding encoding;
  Bytes pixels;
  std::size_t unseen = 0;  ///< Pixels, over all the pictures.
};

/// The pictures in counts of shape (2^qubits,), (count, 2^qubits) or (count, patches, 2^qubits).
/// Throws on any other shape.
std::size_t picture_count(const Array& counts);
/// `decode_counts` for `count` of those pictures from `first` on, by `measured_encoding`.
DecodedCounts decode_counts(const Array& counts, std::size_t first, std::size_t count,
                            const ReadOptions& options);

/// Values in [0, 1], rounded to 8 bits.
Bytes to_bytes(std::span<const float> pixels);

/// Measures all wires of a real or complex state, and counts each outcome.
std::vector<std::uint32_t> sample_state(std::span<const double> state, int qubits,
                                        std::uint32_t shots, std::uint64_t seed);
/// Runs a program and counts each value of its bits, with c[0] as the most significant. A program
/// without measurements has all its wires measured.
std::vector<std::uint32_t> sample_program(const Program& program, std::uint32_t shots,
                                          std::uint64_t seed);

/// An amplitude's index as a key of Qiskit's counts, which has wire 0 last.
std::string qiskit_key(std::size_t index, int qubits);

/// The outcomes that were measured, as a JSON object with those keys.
std::string qiskit_counts_json(std::span<const std::uint32_t> counts);

}  // namespace qixel
