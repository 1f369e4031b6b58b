// OpenQASM 2 and 3 in and out. Wire i is q[i].
#pragma once

#include <qixel/sim.hpp>

namespace qixel {

/// The last two are version 3 without the standard include, which neither Amazon Braket nor
/// PennyLane's `from_qasm3` takes. PennyLane's also leaves the measurements to the caller.
enum class QasmVersion : std::uint8_t { two, three, braket, pennylane };

/// Angles read back to the bit. The initial layout and the notes are comments. In version 3, the
/// angles of the first `parameters` rotations may be inputs, whose names sort in their order.
std::string write_qasm(const Program& program, QasmVersion version = QasmVersion::two,
                       std::size_t parameters = 0);

inline constexpr std::size_t kMaxQasmBytes = std::size_t{64} << 20;
/// Gates called, counting those inside the definitions of other gates.
inline constexpr std::size_t kMaxQasmGates = 4'000'000;
/// Of brackets in an angle, and of gates defined by other gates.
inline constexpr int kMaxQasmNesting = 64;

/// Reads OpenQASM 2, or 3 as Qiskit, Cirq and Braket export it: registers (joined in the order
/// declared), standard and defined gates, barriers, delays and final measurements. Anything else
/// throws "line N: ...". Of a device's qubits (`$0`, or more than kMaxQubits) only those with a
/// gate become wires. The comments at the top become notes.
Program read_qasm(std::string_view text);

}  // namespace qixel
