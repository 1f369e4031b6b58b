// OpenQASM 2 and 3 in and out. Wire i is q[i].
#pragma once

#include <qixel/sim.hpp>

namespace qixel {

enum class QasmVersion : std::uint8_t { two, three };

/// Angles read back to the bit, and the chain is written as a comment that `read_qasm` reads.
std::string write_qasm(const Program& program, QasmVersion version = QasmVersion::two);

inline constexpr std::size_t kMaxQasmBytes = std::size_t{64} << 20;
/// Gates called, counting those inside the definitions of other gates.
inline constexpr std::size_t kMaxQasmGates = 4'000'000;
/// Of brackets in an angle, and of gates defined by other gates.
inline constexpr int kMaxQasmNesting = 64;

/// Reads OpenQASM 2, or 3 as Qiskit and Cirq export it: registers (joined in the order declared),
/// standard and defined gates, barriers and final measurements. Anything else throws "line N: ...".
Program read_qasm(std::string_view text);

}  // namespace qixel
