// Which wires a program's gates are on, and which line of qubits suits them.
#pragma once

#include <qixel/circuit.hpp>

namespace qixel {

/// Moves each gate from wire w to `places[w]`.
void renumber(std::span<Operation> operations, std::span<const Wire> places) noexcept;

/// The same program with the measured wires first, in the order of their bits, and without the
/// wires that have neither a gate nor a measurement. Nothing if there is no measurement, or if a
/// wire is measured twice.
std::optional<Program> in_measured_order(const Program& program);

/// The CNOTs between wires that are not neighbours on the program's chain.
std::size_t distant_cnots(const Program& program);

/// A chain on which every CNOT joins neighbours, if there is one.
std::optional<std::vector<Wire>> fitting_chain(const Program& program);

}  // namespace qixel
