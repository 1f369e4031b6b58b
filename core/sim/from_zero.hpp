// Kernels that run a circuit from |0...0>.
#pragma once

#include <span>

namespace qixel {

inline constexpr std::size_t kAngleBatch = 16;

/// The cosine and sine of half of each angle. Both outputs have room for whole batches.
void half_angles(std::span<const double> angles, float* cosines, float* sines) noexcept;
void half_angles(std::span<const double> angles, double* cosines, double* sines) noexcept;

/// Adds a wire in |0> to the state in the first half of `state`, as the bit of this stride.
void add_wire(std::span<float> state, std::size_t stride) noexcept;
void add_wire(std::span<double> state, std::size_t stride) noexcept;

}  // namespace qixel
