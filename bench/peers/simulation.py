"""Depth-4 circuits from their angles, against the general simulators, JAX and those from npm."""

import json
import tempfile
from pathlib import Path

import numpy as np
from qiskit import QuantumCircuit
from qiskit.transpiler.passes import ConsolidateBlocks

from bench.peers import engines, in_js, jax_models, ours, tables
from bench.peers.measure import Array, check_state
from bench.peers.settings import Settings
from bench.report import output_of

METHOD = """The circuits are compiled from MNIST digits (6 and 8 qubits as amplitudes, 11 in FRQI)
and from colour photos (13 and 17 qubits). All but those of 11 qubits have `--layout folded`. qixel,
JAX, jax-js and TensorFlow.js start from the angles and take the batch, in single precision; in
each, a wire joins the state at its first block. The others repeat the batch's first circuit,
already built. Lightning and Aer (single precision) and Qulacs count with its RY and CNOT gates or
with ready 4x4 blocks, whichever is faster. Aer's time is its engine's own. quantum-circuit and
qsharp-lang are too slow for more than 11 qubits. The states agree to 1e-4."""


def qiskit_circuit(arrays: dict[str, Array]) -> QuantumCircuit:
    """The first of the batch."""
    circuit = QuantumCircuit(len(arrays["chain"]))
    angles = iter(arrays["angles"][0])
    for is_cnot, wire, target in arrays["gates"].tolist():
        if is_cnot:
            circuit.cx(wire, target)
        else:
            circuit.ry(next(angles), wire)
    return circuit


def with_npm(circuit: QuantumCircuit) -> list[tuple[str, float, Array]]:
    pairs = zip(circuit.data, engines.wires_of(circuit), strict=True)
    gates = [[gate.name, wires, *gate.params] for gate, wires in pairs]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "circuit.json")
        path.write_text(json.dumps({"qubits": circuit.num_qubits, "gates": gates}))
        script = Path(__file__).with_name("simulators.mjs")
        results = json.loads(output_of("node", "--no-liftoff", "--no-warnings", script, path))
    return [(name, r["seconds"], np.dot(r["state"], [1, 1j])) for name, r in results.items()]


def compare(timings: ours.Timings, quick: bool) -> tables.Row:
    row = tables.Row(timings[ours.NATIVE].work, timings)
    arrays = timings[ours.NATIVE].arrays

    def add(name: str, seconds: float, states: Array, in_js: bool = False) -> None:
        for build, timing in timings.items():
            for i, state in enumerate(np.atleast_2d(states)):
                check_state(f"{row.work}, {name} and {build}", timing.arrays["states"][i], state)
        row.add(name, seconds, in_js)

    for plan in jax_models.SIMULATION_PLANS[: 1 if quick else None]:
        add(plan.peer, *jax_models.time_simulation(arrays, plan))
    circuit = qiskit_circuit(arrays)
    for form in (circuit, ConsolidateBlocks(force_consolidate=True)(circuit)):
        for name, engine in engines.ENGINES.items():
            add(name, *engine(form))
    results = with_npm(circuit) if circuit.num_qubits <= 11 else []
    for width in in_js.SIMULATION_WIDTHS[: 1 if quick else None]:
        results += in_js.time_simulation(arrays, width)
    for result in results:
        add(*result, in_js=True)
    return row


def run(settings: Settings) -> tuple[list[tables.Row], str]:
    rows = [compare(work, settings.quick) for work in ours.wanted_works("simulation", settings)]
    packages = ("jax", *engines.PACKAGES, *in_js.PACKAGES, "quantum-circuit", "qsharp-lang")
    return rows, f"{METHOD} {tables.versions(*packages)}"
