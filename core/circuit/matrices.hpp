// Operations as matrices.
#pragma once

#include <qixel/circuit.hpp>

namespace qixel {

using Complex = std::complex<double>;

/// The matrix of operations that all act on the two wires of `wires`.
Matrix4<Complex> product_on(WirePair wires, std::span<const Operation> operations) noexcept;

}  // namespace qixel
