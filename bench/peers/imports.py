"""General circuits from OpenQASM, against Lightning, Qulacs and Aer."""

import numpy as np
from qiskit import QuantumCircuit, qasm2, transpile
from qiskit.circuit.library import efficient_su2, quantum_volume
from qiskit.synthesis import synth_qft_full

from bench.peers import engines, ours, tables
from bench.peers.measure import check_state
from bench.peers.settings import Settings

METHOD = """All get the same `u3`, `cx`, `cp` and `swap` gates from Qiskit's circuit library:
quantum volume at depth 10, EfficientSU2 with 5 layers, and the Fourier transform. Gate fusion is
timed and parsing is not. qixel and Qulacs compute in double precision, Lightning and Aer in single.
Qulacs counts with or without its optimiser, and Aer with fusion up to 2 or 5 wires, whichever is
faster. The states agree to 1e-4."""


def circuits(qubits: int) -> dict[str, QuantumCircuit]:
    random = np.random.default_rng(0)
    ansatz = efficient_su2(qubits, reps=5)
    # From |0...0> the transform's controlled phases would do nothing that the check could see.
    fourier = QuantumCircuit(qubits)
    for wire in range(qubits):
        fourier.ry(random.normal(), wire)
    return {
        "quantum volume": quantum_volume(qubits, 10, seed=1),
        "EfficientSU2": ansatz.assign_parameters(random.normal(size=ansatz.num_parameters)),
        "Fourier transform": fourier.compose(synth_qft_full(qubits)),
    }


def compare(work: str, source: QuantumCircuit, settings: Settings) -> tables.Row:
    circuit = transpile(source, basis_gates=["u3", "cx", "cp", "swap"], optimization_level=0)
    [timings] = ours.time_group(
        "import", settings, lambda path: qasm2.dump(circuit, path / "circuit.qasm")
    )
    parts = {t: timing.arrays.pop("state").reshape(2, -1) for t, timing in timings.items()}
    peers = {}
    for name, engine in engines.ENGINES.items():
        peers[name], state = engine(circuit)
        for target, (real, imaginary) in parts.items():
            check_state(f"{work}, {name} and {target}", real + 1j * imaginary, state)
    return tables.Row(work, timings, peers)


def run(settings: Settings) -> tuple[list[tables.Row], str]:
    rows = [
        compare(work, circuit, settings)
        for qubits in ([10] if settings.quick else [10, 16, 22])
        for name, circuit in circuits(qubits).items()
        if settings.wants(work := f"import {name}, {qubits} qubits")
    ]
    return rows, f"{METHOD} {tables.versions(*engines.PACKAGES)}"
