"""qixel's noisy simulation beside Qiskit Aer's, on a fake IBM backend.

python bench/hardware.py FakeFez accuracy MODEL.npz DATA [--count 1000] [--shots 1000]
python bench/hardware.py FakeFez speed

It needs the packages of tests/interop/requirements.txt. QIXEL names another program.
"""

import argparse
import json
import os
import re
import resource
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from qiskit import qasm2, transpile
from qiskit_aer import AerSimulator
from qiskit_ibm_runtime import fake_provider

ROOT = Path(__file__).resolve().parents[1]
PROGRAM = os.environ.get("QIXEL", str(ROOT / "build/native/bin/qixel"))

# Prints the processor seconds for each circuit of a set.
IN_WEBASSEMBLY = """
import { readFileSync } from "node:fs";
const [entry, path, props] = process.argv.slice(1);
const qixel = await (await import(entry)).load();
const set = await qixel.read(path);
const options = { shots: 1000, device: readFileSync(props, "utf8") };
qixel.measureCircuits(set, options);
const start = process.cpuUsage();
qixel.measureCircuits(set, options);
console.log(process.cpuUsage(start).user / 1e6 / set.count);
"""


def qixel(*words: object) -> Any:
    command = [PROGRAM, *map(str, words), "--json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def scheduled(texts: list[str], backend: Any) -> Any:
    layout = [int(word) for word in re.findall("initial_layout: (.*)", texts[0])[0].split()]
    circuits = [qasm2.loads(text) for text in texts]
    for circuit in circuits:
        if not circuit.clbits:
            circuit.measure_all()
    circuits = transpile(
        circuits, backend, initial_layout=layout, optimization_level=1, scheduling_method="alap"
    )
    for circuit in circuits:  # Aer drops unused qubits too, but only after a slow pass over them.
        used = {circuit.qubits[qubit] for qubit in layout}
        circuit.data = [step for step in circuit.data if used.issuperset(step.qubits)]
    return circuits


def accuracy(given: argparse.Namespace, backend: Any, device: Path) -> None:
    work = device.parent
    items = [given.data, "--limit", given.count, "--device", device]
    qixel("export", given.model, "--after", *items, "-o", f"{work}/run/")
    texts = [file.read_text() for file in sorted((work / "run").glob("*.qasm"))]
    (work / "labels.txt").write_text("\n".join(re.findall("// label: (.*)", "".join(texts))))
    aer = AerSimulator.from_backend(backend, method="density_matrix", seed_simulator=1)
    counts = aer.run(scheduled(texts, backend), shots=given.shots).result().get_counts()
    (work / "counts.json").write_text(json.dumps(counts))
    theirs = qixel("predict", given.model, work / "counts.json", "--labels", work / "labels.txt")
    ours = qixel("predict", given.model, *items, "--shots", given.shots)
    print(f"accuracy on {len(texts)}: Aer {theirs['accuracy']:.2%}, qixel {ours['accuracy']:.2%}")


def aer_seconds(aer: Any, circuit: Any, method: str) -> float:
    """For 1,000 shots. Methods that run shot by shot are extrapolated from 10 and 40."""

    def run(shots: int) -> float:
        return float(aer.run(circuit, shots=shots, method=method).result().results[0].time_taken)

    if method == "density_matrix":
        return run(1000)
    few = run(10)
    return few + (run(40) - few) * 990 / 30


def speed(backend: Any, device: Path) -> None:
    """Depth-4 circuits at 1,000 shots. Aer's time is its own figure, without the noise model's."""
    count = 40
    circuits, first = device.with_name("set.npz"), device.with_name("first.qasm")
    aer = AerSimulator.from_backend(backend, max_parallel_threads=1)
    for options in [["--encoding", "amplitude", "--size", "16"], [], ["--colour"]]:
        source = [ROOT / "assets/mnist.npz", "--limit", count, "--effort", "fast"]
        qubits = qixel("compile", *source, *options, "-o", circuits)["qubits"]
        qixel("export", circuits, "--index", 0, "--device", device, "-o", first)
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        measure = ["--device", device, "--shots", 1000, "--threads", 1]
        qixel("simulate", circuits, *measure, "-o", device.with_name("counts.npz"))
        native = (resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before) / count
        script = ["node", "--input-type=module", "-e", IN_WEBASSEMBLY]
        paths = [ROOT / "build/package/node.js", circuits, device]
        wasm = float(subprocess.check_output([*script, *map(str, paths)]))
        circuit = scheduled([first.read_text()], backend)
        methods = ["statevector", "matrix_product_state"] + ["density_matrix"] * (qubits <= 11)
        times = {method: aer_seconds(aer, circuit, method) for method in methods}
        print(f"{qubits} qubits: qixel {native:.4f} s, in WebAssembly {wasm:.4f} s, Aer {times}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("backend")
    parser.add_argument("task", choices=["accuracy", "speed"])
    parser.add_argument("model", nargs="?")
    parser.add_argument("data", nargs="?")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--shots", type=int, default=1000)
    arguments = parser.parse_args()
    fake = getattr(fake_provider, arguments.backend)()
    with tempfile.TemporaryDirectory() as folder:
        properties = Path(folder) / "props.json"
        properties.write_text(json.dumps(fake.properties().to_dict(), default=str))
        if arguments.task == "speed":
            speed(fake, properties)
        else:
            accuracy(arguments, fake, properties)
