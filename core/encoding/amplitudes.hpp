// From pixel values to their two amplitudes, with no heap, exceptions or maths library.
#pragma once

#include <cstdint>
#include <span>

namespace qixel {

/// Writes `scale` times the cosine and sine of each value's angle, exactly so for black and white.
/// The number of values and `scale` are powers of two.
void to_amplitudes(std::span<const std::uint8_t> values, float scale, float* cosines,
                   float* sines) noexcept;
void to_amplitudes(std::span<const std::uint8_t> values, double scale, double* cosines,
                   double* sines) noexcept;

}  // namespace qixel
