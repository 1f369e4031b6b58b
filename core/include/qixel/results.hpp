// What comes out of a circuit: measurement counts, and the pictures that they may be.
#pragma once

#include <qixel/formats.hpp>
#include <qixel/qasm.hpp>

namespace qixel {

/// Measures all wires of a real or complex state, and counts each outcome. See `sampling_seed`.
std::vector<std::uint32_t> sample_state(std::span<const double> state, int qubits,
                                        std::uint32_t shots, std::uint64_t seed);
/// Runs a program and counts each value of its bits, with c[0] as the most significant. A program
/// without measurements has all its wires measured.
std::vector<std::uint32_t> sample_program(const Program& program, std::uint32_t shots,
                                          std::uint64_t seed);

/// The pictures that counts or probabilities are of. What neither the file nor `options` say is
/// found from the counts: which end of a key is wire 0, grey or colour, and the pixel order. Turns
/// `counts` round if need be and adds a note. Throws if two readings are plausible, or none.
Encoding measured_encoding(MeasuredCounts& counts, const ReadOptions& options);

/// Values in [0, 1], rounded to 8 bits.
Bytes to_bytes(std::span<const float> pixels);

}  // namespace qixel
