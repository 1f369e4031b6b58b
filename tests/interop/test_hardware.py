"""The manual's trip through a fake IBM backend, and our noise against Aer's."""

import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from conftest import PROGRAM, ROOT
from qiskit import qasm2, transpile
from qiskit_aer import AerSimulator
from qiskit_ibm_runtime.fake_provider import FakeAlgiers, FakeSherbrooke, FakeTorino


def test_the_manual_goes_from_a_backend_to_classes(qixel):
    digits = np.load(ROOT / "assets/mnist.npz")
    images, labels = digits["images"], digits["labels"]
    new = np.concatenate([np.flatnonzero(labels == digit)[:1] for digit in range(10)])
    old = np.setdiff1d(np.arange(len(labels)), new)[:800]
    np.savez("digits.npz", images=images[old], labels=labels[old])
    np.savez("new.npz", images=images[new], labels=labels[new])
    np.savetxt("labels.txt", labels[new], fmt="%d")

    names = {}
    path = f"{PROGRAM.parent}{os.pathsep}{os.environ['PATH']}"
    page = (ROOT / "docs/hardware.md").read_text()
    for language, code in re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL):
        if language == "python":
            # Aer spends most of its time on idle qubits, so a smaller device stands in.
            exec(code.replace("FakeFez", "FakeAlgiers"), names)
        else:
            subprocess.run(["bash", "-ec", code], check=True, env={**os.environ, "PATH": path})

    written = Path("run/0.qasm").read_text().count("\ncx ")
    assert names["circuits"][0].count_ops()["cx"] == written
    for model in ["model.npz", "today.npz"]:
        assert qixel("predict", model, "counts.json", "--labels", "labels.txt")["accuracy"] >= 0.7
    Path("narrow.json").write_text('{"0101": 7, "1100": 3}')
    assert "4 bits, not 6" in qixel.error("predict", "model.npz", "narrow.json")


@pytest.mark.parametrize("fake", [FakeTorino, FakeSherbrooke, FakeAlgiers], ids=["cz", "ecr", "cx"])
def test_noisy_counts_follow_aer(qixel, fake):
    backend = fake()
    Path("props.json").write_text(json.dumps(backend.properties().to_dict(), default=str))
    np.save("vector.npy", np.random.default_rng(2).normal(size=32) ** 3)
    qixel("compile", "vector.npy", "--cnots", 15, "-o", "set.npz")
    qixel("export", "set.npz", "--device", "props.json", "-o", "state.qasm")
    shots = 200_000
    qixel("simulate", "set.npz", "--shots", shots, "-o", "clean.json")
    qixel("simulate", "set.npz", "--shots", shots, "--device", "props.json", "-o", "noisy.json")

    text = Path("state.qasm").read_text()
    circuit = qasm2.loads(text)
    circuit.remove_final_measurements()
    circuit.measure_all()
    layout = [int(word) for word in re.search("initial_layout: (.*)", text)[1].split()]
    circuit = transpile(
        circuit, backend, initial_layout=layout, optimization_level=1, scheduling_method="alap"
    )
    aer = AerSimulator.from_backend(backend, method="density_matrix", seed_simulator=1)
    expected = aer.run(circuit, shots=shots).result().get_counts()

    def distance(name):
        ours = json.loads(Path(name).read_text())["counts"]
        return sum(abs(ours.get(key, 0) - count) for key, count in expected.items()) / (2 * shots)

    assert distance("noisy.json") < 0.02 < 0.05 < distance("clean.json")
