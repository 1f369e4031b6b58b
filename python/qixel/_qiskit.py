"""Qiskit circuits, and the synthesis plugin `state_preparation.qixel`."""

import difflib
from typing import Any

import numpy as np
from qiskit import ClassicalRegister, QuantumCircuit
from qiskit.circuit import ParameterVector
from qiskit.transpiler.passes.synthesis.plugin import HighLevelSynthesisPlugin

from . import _core, _options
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


class StatePreparationPlugin(HighLevelSynthesisPlugin):  # type: ignore[misc]
    """Approximates real vectors, with the options of `qixel.compile`. It declines all else."""

    def run(self, high_level_object: Any, **options: Any) -> QuantumCircuit | None:
        values = high_level_object.params
        if len(values) != 2**high_level_object.num_qubits or isinstance(values[0], str):
            return None
        # Qiskit adds options of its own. One that resembles ours is passed on, to be refused.
        ours = _options.Compiling.__optional_keys__
        chosen = {
            name: value
            for name, value in options.items()
            if name in ours or difflib.get_close_matches(name, ours, cutoff=0.7)
        }
        prepared = prepare(np.array([values]), chosen)
        if prepared is None:
            return None
        circuits, phases = prepared
        circuit = circuits[0].to_qiskit()
        circuit.global_phase = phases[0]
        return circuit
