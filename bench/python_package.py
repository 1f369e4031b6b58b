"""Times the Python package: importing it, the Qiskit plugin, and the demo's whole job.

Usage: build/venv/bin/python -m bench.python_package FOLDER, with the four MNIST files in FOLDER
and the package installed by scripts/test-python. bench/sweep/run times each call beside C++.
"""

import sys
import time
from statistics import mean
from typing import Any

import numpy as np
from qiskit import QuantumCircuit, transpile
from qiskit.quantum_info import Statevector
from qiskit.transpiler import CouplingMap
from qiskit.transpiler.passes import HLSConfig

import qixel
from bench.report import duration, hardware, output_of, table

DIGITS = 20
IMPORT = "import time, numpy; t = time.perf_counter(); import qixel; print(time.perf_counter() - t)"


def preparation_row(name: str, states: Any, config: Any) -> list[str]:
    """Qiskit recomputes each fidelity from the transpiled circuit."""
    gates, seconds, fidelities = [], [], []
    for state in states:
        circuit = QuantumCircuit(10)
        circuit.prepare_state(state)
        start = time.perf_counter()
        placed = transpile(
            circuit,
            coupling_map=CouplingMap.from_line(10),
            basis_gates=["cz", "rz", "sx", "x"],
            hls_config=config,
            seed_transpiler=0,
        )
        seconds.append(time.perf_counter() - start)
        gates.append(placed.count_ops()["cz"])
        places = placed.layout.final_index_layout()
        axes = [9 - places[qubit] for qubit in reversed(range(10))]
        prepared = Statevector(placed).data.reshape((2,) * 10).transpose(axes).ravel()
        fidelities.append(abs(np.vdot(state, prepared)) ** 2)
    return [name, f"{mean(gates):,.0f}", duration(mean(seconds[1:])), f"{mean(fidelities):.3f}"]


def main() -> None:
    folder = sys.argv[1]
    imports = [float(output_of(sys.executable, "-c", IMPORT)) for _ in range(10)]
    print(f"Importing qixel after NumPy takes {duration(min(imports))}.\n")

    states = qixel.simulate(folder, test_split=True, limit=DIGITS, encoding="amplitude")
    plugin = HLSConfig(state_preparation=[("qixel", {"cnots": 80})])
    rows = [preparation_row("Qiskit", states, None), preparation_row("qixel", states, plugin)]
    print(table([f"{DIGITS} digits on a line", "two-qubit gates", "time", "fidelity"], rows))

    start = time.perf_counter()
    circuits = qixel.compile_set(folder, classes=[0, 1], all_splits=True, effort="fast")
    model = qixel.train(circuits, recipe="demo")
    seconds, last = time.perf_counter() - start, model.summary.curve[-1]
    print(
        f"\nThe demo's job on {len(circuits):,} digits takes {duration(seconds)}, to a validation "
        f"loss of {last.val_loss:.3f} and accuracy of {last.val_accuracy:.1%}.\n\n"
        f"Measured on {hardware()}."
    )


if __name__ == "__main__":
    main()
