"""Runs a model's exported circuits in Qiskit Aer, beside qixel's own noisy simulation.

Usage: python bench/hardware.py MODEL.npz DATA FakeFez [--count 1000] [--shots 1000]
It needs the packages of tests/interop/requirements.txt. QIXEL names another program.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from qiskit import qasm2, transpile
from qiskit_aer import AerSimulator
from qiskit_ibm_runtime import fake_provider

PROGRAM = os.environ.get("QIXEL", str(Path(__file__).parents[1] / "build/native/bin/qixel"))


def qixel(*words: object) -> Any:
    command = [PROGRAM, *map(str, words), "--json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def compare(given: argparse.Namespace, work: Path) -> None:
    backend = getattr(fake_provider, given.backend)()
    device = work / "props.json"
    device.write_text(json.dumps(backend.properties().to_dict(), default=str))
    items = [given.data, "--limit", given.count, "--device", device]
    qixel("export", given.model, "--after", *items, "-o", f"{work}/run/")
    files = sorted((work / "run").glob("*.qasm"))
    texts = [file.read_text() for file in files]
    (work / "labels.txt").write_text("\n".join(re.findall("// label: (.*)", "".join(texts))))
    layout = [int(word) for word in re.findall("initial_layout: (.*)", texts[0])[0].split()]
    circuits = transpile(
        [qasm2.loads(text) for text in texts],
        backend,
        initial_layout=layout,
        optimization_level=1,
        scheduling_method="alap",
    )
    for circuit in circuits:  # Aer drops unused qubits too, but only after a slow pass over them.
        used = {circuit.qubits[qubit] for qubit in layout}
        circuit.data = [step for step in circuit.data if used.issuperset(step.qubits)]
    aer = AerSimulator.from_backend(backend, method="density_matrix", seed_simulator=1)
    start = time.process_time()
    counts = aer.run(circuits, shots=given.shots).result().get_counts()
    seconds = (time.process_time() - start) / len(circuits)
    (work / "counts.json").write_text(json.dumps(counts))
    theirs = qixel("predict", given.model, work / "counts.json", "--labels", work / "labels.txt")
    ours = qixel("predict", given.model, *items, "--shots", given.shots)
    print(f"accuracy on {len(files)}: Aer {theirs['accuracy']:.2%}, qixel {ours['accuracy']:.2%}")
    print(
        f"with no classifier gates {ours['baseline_accuracy']:.2%}; Aer {seconds:.3f} s a circuit"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ["model", "data", "backend"]:
        parser.add_argument(name)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--shots", type=int, default=1000)
    with tempfile.TemporaryDirectory() as folder:
        compare(parser.parse_args(), Path(folder))
