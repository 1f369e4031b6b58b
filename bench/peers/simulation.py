"""Depth-4 circuits from their angles, against the general simulators, JAX and those from npm."""

import json
import tempfile
from pathlib import Path

import numpy as np
from qiskit import QuantumCircuit
from qiskit.transpiler.passes import ConsolidateBlocks

from bench.peers import engines, jax_models, ours, tables
from bench.peers.measure import Array, check_state
from bench.report import output_of

METHOD = """The circuits are compiled from MNIST digits (11 qubits, default layout) and from colour
photos (13 and 17 qubits, `--layout folded`). qixel and JAX start from the angles and take the
batch, in single precision; in both, a wire joins the state at its first block. The others repeat
the batch's first circuit, already built. Lightning and Aer (single precision) and Qulacs count with
its RY and CNOT gates or with ready 4x4 blocks, whichever is faster. Aer's time is its engine's own.
The two from npm are too slow for 17 qubits. The states agree to 1e-4."""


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
    work, arrays = ours.widest(timings).work, ours.widest(timings).arrays
    circuit = qiskit_circuit(arrays)
    results = [
        (plan.peer, *jax_models.time_simulation(arrays, plan))
        for plan in jax_models.SIMULATION_PLANS[: 1 if quick else None]
    ]
    for form in (circuit, ConsolidateBlocks(force_consolidate=True)(circuit)):
        results += [(name, *engine(form)) for name, engine in engines.ENGINES.items()]
    if circuit.num_qubits < 17:
        results += with_npm(circuit)

    peers: dict[str, float] = {}
    for name, seconds, states in results:
        for target, timing in timings.items():
            for i, state in enumerate(np.atleast_2d(states)):
                check_state(f"{work}, {name} and {target}", timing.arrays["states"][i], state)
        peers[name] = min(seconds, peers.get(name, seconds))
    usual = circuit.num_qubits == 11
    return tables.Row(work, timings, peers, lead_goal=20 if usual else 10, wasm_has_goals=usual)


def run(quick: bool) -> tuple[str, str]:
    rows = [compare(t, quick) for t in ours.time_group("simulation")[: 1 if quick else None]]
    versions = tables.versions("jax", *engines.PACKAGES, "quantum-circuit", "qsharp-lang")
    return tables.comparison("per circuit", rows), f"{METHOD} {versions}"
