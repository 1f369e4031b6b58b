// Models and circuits as C++ headers of constant data, which a microcontroller keeps in flash.
#pragma once

#include <qixel/learn.hpp>
#include <qixel/qasm.hpp>

namespace qixel {

/// Defines kEncoding, kQubits, kClasses and kVqc, for `classify`, in the namespace qixel_model.
/// Its `encode(input, state)` makes the state of an `Input`: prepared pixels, or a vector.
/// Throws unless the model is a `vqc` that does not deskew.
std::string model_header(const Model& model);

/// Defines kQubits, kGates and kAngles, for `apply_gates`, in the namespace qixel_circuit,
/// and kEncoding and kNorm if the program's notes give them.
/// Throws unless the program has only RY and CNOT gates, on two qubits or more.
std::string circuit_header(const Program& program);

}  // namespace qixel
