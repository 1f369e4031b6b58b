"""Selects digits 0 and 1 from a file the size of PennyLane's low-depth MNIST, there and in qixel.

Usage: build/venv/bin/python -m bench.peers.pennylane_hdf5 [FILE.h5]

The file (1 GB, random numbers) is built with PennyLane if it is missing. Both sides read the labels
and the chosen depth-4 angles and fidelities.
"""

import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pennylane as qml

BUILD = Path(__file__).resolve().parents[2] / "build"
COUNT = 70_000
QUBITS = 11


def layout(depth: int) -> list[tuple[str, list[int]]]:
    gates = [("RY", [wire]) for wire in range(QUBITS)]
    for wire in list(range(QUBITS - 1)) * depth:
        gates += [("CNOT", [wire, wire + 1]), ("RY", [wire]), ("RY", [wire + 1])] * 2
    return gates


def build(path: Path) -> None:
    random = np.random.default_rng(0)
    partial = path.with_suffix(".partial")
    dataset = qml.data.Dataset.open(partial, "w")
    dataset.exact_state = list(random.random((COUNT, 2**QUBITS), dtype=np.float32))
    dataset.labels = random.integers(10, size=COUNT).tolist()
    for depth in (4, 8):
        angles = QUBITS + 4 * (QUBITS - 1) * depth
        setattr(dataset, f"circuit_layout_d{depth}", layout(depth))
        setattr(dataset, f"params_d{depth}", list(random.random((COUNT, angles))))
        setattr(dataset, f"fidelities_d{depth}", random.random(COUNT).tolist())
    dataset.close()
    partial.rename(path)


def select(path: Path) -> int:
    """Reads only the chosen entries. The demo reads all and then selects, which is slower."""
    dataset = qml.data.Dataset.open(path)
    chosen = np.flatnonzero(np.isin(np.asarray(dataset.labels), [0, 1])).tolist()
    params, fidelities = dataset.params_d4, dataset.fidelities_d4
    return len([(params[index], fidelities[index]) for index in chosen])


def main() -> None:
    path = Path(sys.argv[1]) if len(sys.argv) > 1 else BUILD / "low-depth-mnist-size.h5"
    if not path.exists():
        build(path)
    print(f"{path.name}: {path.stat().st_size / 1e6:.0f} MB")
    start = time.process_time()
    count = select(path)
    print(f"PennyLane: {count} items, {time.process_time() - start:.2f} s of processor time")
    print("qixel: ", end="", flush=True)
    command: list[str | Path] = [
        "time",
        "-f",
        "%U + %S s of processor time, %M KiB",
        BUILD / "native/bin/qixel",
    ]
    subprocess.run([*command, "info", path, "--classes", "0,1"], check=True, stdout=subprocess.PIPE)


if __name__ == "__main__":
    main()
