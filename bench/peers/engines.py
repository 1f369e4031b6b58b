"""The general simulators, each on its fastest settings and as close to its engine as Python gets.

Each takes a Qiskit circuit and returns the seconds and the state, with wire 0 as the top bit.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
import qulacs
from pennylane_lightning.lightning_qubit_ops import StateVectorC64
from qiskit import QuantumCircuit
from qiskit_aer import AerSimulator
from qulacs.circuit import QuantumCircuitOptimizer

from bench.peers.measure import Array, best_time

PACKAGES = ("pennylane-lightning", "qulacs", "qiskit-aer")
LIGHTNING_NAMES = {"ry": "RY", "cx": "CNOT", "swap": "SWAP", "cp": "ControlledPhaseShift"}


def wire_0_first(state: Array) -> Array:
    return state.reshape((2,) * (state.size.bit_length() - 1)).T.ravel()


def wires_of(circuit: QuantumCircuit) -> list[list[int]]:
    return [[circuit.find_bit(qubit).index for qubit in gate.qubits] for gate in circuit.data]


def with_lightning(circuit: QuantumCircuit) -> tuple[float, Array]:
    state = StateVectorC64(circuit.num_qubits)
    calls = [state.resetStateVector]
    for gate, wires in zip(circuit.data, wires_of(circuit), strict=True):
        if gate.name in LIGHTNING_NAMES:
            apply = getattr(state, LIGHTNING_NAMES[gate.name])
            calls.append(partial(apply, wires, False, gate.params))
        elif gate.name == "u3":
            theta, phi, lam = gate.params
            calls.append(partial(state.Rot, wires, False, [lam, theta, phi]))
        else:
            matrix = np.ascontiguousarray(gate.matrix, np.complex64)
            calls.append(partial(state.applyMatrix, matrix, wires[::-1], False))
    seconds = best_time(lambda: [call() for call in calls])
    amplitudes = np.empty(state.size(), np.complex64)
    state.getState(amplitudes)
    return seconds, amplitudes


def with_qulacs(circuit: QuantumCircuit) -> tuple[float, Array]:
    gates = qulacs.QuantumCircuit(circuit.num_qubits)
    for gate, wires in zip(circuit.data, wires_of(circuit), strict=True):
        if gate.name == "ry":
            gates.add_RotY_gate(*wires, *gate.params)
        elif gate.name == "cx":
            gates.add_CNOT_gate(*wires)
        elif gate.name == "swap":
            gates.add_SWAP_gate(*wires)
        elif gate.name == "cp":
            gates.add_gate(qulacs.gate.DiagonalMatrix(wires, np.diag(gate.matrix)))
        else:
            gates.add_dense_matrix_gate(wires, gate.matrix)
    state = qulacs.QuantumState(circuit.num_qubits)

    def run(fuse: bool) -> None:
        chosen = gates.copy() if fuse else gates
        if fuse:
            QuantumCircuitOptimizer().optimize_light(chosen)
        state.set_zero_state()
        chosen.update_quantum_state(state)

    seconds = min(best_time(partial(run, fuse)) for fuse in (False, True))
    return seconds, wire_0_first(state.get_vector())


def with_aer(circuit: QuantumCircuit) -> tuple[float, Array]:
    saving = circuit.copy()
    saving.save_statevector()
    simulator = AerSimulator(method="statevector", precision="single", max_parallel_threads=1)
    in_engine = []
    last = {}

    def run(fusion_width: int) -> None:
        last["result"] = simulator.run(saving, fusion_max_qubit=fusion_width).result()
        in_engine.append(last["result"].results[0].time_taken)

    for fusion_width in (2, 5):
        best_time(partial(run, fusion_width))
    return min(in_engine), wire_0_first(last["result"].get_statevector().data)


ENGINES: dict[str, Callable[[QuantumCircuit], tuple[float, Array]]] = {
    "Lightning": with_lightning,
    "Qulacs": with_qulacs,
    "Aer": with_aer,
}
