"""Qiskit circuits, and the synthesis plugin `state_preparation.qixel`."""

from collections.abc import Mapping
from itertools import takewhile
from typing import Any

import numpy as np
from qiskit import ClassicalRegister, QuantumCircuit
from qiskit.circuit import ParameterVector
from qiskit.transpiler.passes.synthesis.plugin import HighLevelSynthesisPlugin

from . import _core
from ._preparation import prepare


def to_circuit(program: _core.Program, parameters: int) -> QuantumCircuit:
    """Qiskit's qubit 0 is the least significant bit, so it is the last wire."""
    last = program.qubits - 1
    circuit = QuantumCircuit(program.qubits, global_phase=program.phase)
    methods = {"ry": circuit.ry, "rz": circuit.rz, "u3": circuit.u, "cnot": circuit.cx}
    open_angles = iter(ParameterVector("theta", parameters))
    for name, wires, angles in program.gates():
        methods[name](*(next(open_angles, angle) for angle in angles), *(last - w for w in wires))
    circuit.metadata = {"initial_layout": program.initial_layout[::-1]}
    if measured := program.measured:
        circuit.add_register(ClassicalRegister(len(measured), "c"))
        circuit.measure([last - wire for wire in measured], range(len(measured)))
    else:
        # After `measure_all`, keys have wire 0 first. A Sampler passes this on to `decode`.
        circuit.metadata["key_order"] = "pennylane"
    return circuit


def _approximation(gate: Any, options: Mapping[str, Any]) -> QuantumCircuit | None:
    values = gate.params
    if len(values) != 2**gate.num_qubits or isinstance(values[0], str):
        return None
    # Qiskit appends options of its own to the user's, starting with this one.
    given = dict(takewhile(lambda option: option[0] != "input_qubits", options.items()))
    prepared = prepare(np.array([values]), given)
    if prepared is None:
        return None
    circuits, phases = prepared
    circuit = circuits[0].to_qiskit()
    circuit.global_phase = phases[0]
    return circuit


class StatePreparationPlugin(HighLevelSynthesisPlugin):  # type: ignore[misc]
    """Approximates real vectors, with the options of `qixel.compile`. It declines all else."""

    def run(
        self,
        gate: Any,
        coupling_map: Any = None,
        target: Any = None,
        qubits: Any = None,
        **options: Any,
    ) -> QuantumCircuit | None:
        return _approximation(gate, options)


class InversePlugin(HighLevelSynthesisPlugin):  # type: ignore[misc]
    """Where the plugin above prepares a state, its inverse must undo those same gates.

    Amplitude amplification depends on that. Unless that plugin is chosen, this one declines.
    """

    def run(self, gate: Any, **options: Any) -> QuantumCircuit | None:
        for method in options["hls_data"].hls_config.methods.get("state_preparation", []):
            name, given = method if isinstance(method, tuple) else (method, {})
            if name == "qixel" and (circuit := _approximation(gate, given)) is not None:
                return circuit.inverse()
        return None
