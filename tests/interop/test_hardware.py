"""The manual's trip through a fake IBM backend, and our noise against Aer's."""

import json
import os
import re
import runpy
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


@pytest.fixture
def small_model(qixel):
    """The predictions of model.npz, which is trained for a device, for the 30 digits of new.npz."""
    digits = np.load(ROOT / "assets/mnist.npz")
    np.savez("new.npz", images=digits["images"][:30], labels=digits["labels"][:30])
    options = ["--device", "superconducting", "--limit", 300, "--epochs", 3, "-o", "model.npz"]
    qixel("train", ROOT / "assets/mnist.npz", *options)
    return qixel("predict", "model.npz", "new.npz")["predictions"]


def test_pennylane_scripts_give_the_counts_that_the_readout_expects(qixel, small_model):
    qixel("export", "model.npz", "--after", "new.npz", "--format", "pennylane", "-o", "run/")
    rows = [runpy.run_path(path)["probabilities"]() for path in sorted(Path("run").glob("*.py"))]
    counts = [{f"{j:06b}": round(1e6 * p) for j, p in enumerate(row)} for row in rows]
    Path("counts.json").write_text(json.dumps(counts))
    for options in [[], ["--key-order", "pennylane"]]:
        found = qixel("predict", "model.npz", "counts.json", *options)["predictions"]
        assert np.mean(np.equal(found, small_model)) >= 0.8
    assert "taken whole" in qixel.error("predict", "model.npz", "counts.json", "--limit", 5)


def test_only_counts_of_the_classifier_are_classified(qixel, small_model):
    qixel("export", "model.npz", "--after", "new.npz", "-o", "first.qasm")
    for name in ["counts.json", "counts.npy"]:
        qixel("simulate", "first.qasm", "--shots", 100000, "-o", name)
        assert qixel("predict", "model.npz", name)["predictions"] == small_model[:1]
    qixel("compile", "new.npz", "--encoding", "amplitude", "--size", 8, "-o", "set.npz")
    qixel("simulate", "set.npz", "--shots", 100, "-o", "loading.json")
    assert "loading circuits alone" in qixel.error("predict", "model.npz", "loading.json")


def test_parts_that_are_marked_faulty_are_avoided_and_the_calibration_is_kept(qixel):
    np.save("bell.npy", np.exp(-(np.linspace(-1.5, 1.5, 32) ** 2)))
    qixel("compile", "bell.npy", "-o", "set.npz")
    properties = FakeTorino().properties().to_dict()

    def chosen():
        Path("props.json").write_text(json.dumps(properties, default=str))
        qixel("export", "set.npz", "--device", "props.json", "-o", "state.qasm")
        layout = re.search("initial_layout: (.*)", Path("state.qasm").read_text())[1]
        return [int(word) for word in layout.split()]

    faulty = {"name": "operational", "unit": "", "value": 0}
    dead = chosen()[2]
    properties["qubits"][dead].append(faulty)
    assert dead not in chosen()
    pair = chosen()[:2]
    next(g for g in properties["gates"] if g["qubits"] == pair and g["gate"] == "cz")[
        "parameters"
    ].append(faulty)
    assert not set(pair) <= set(chosen())

    run = qixel.run(
        "simulate", "set.npz", "--shots", 9, "--device", "props.json", "-o", "props.json"
    )
    assert "same file" in run.stderr


@pytest.mark.parametrize("size", [128, 512])
def test_a_normalised_bell_curve_is_no_picture(qixel, size):
    curve = np.exp(-(np.linspace(-1.5, 1.5, size) ** 2))
    np.save("bell.npy", curve / np.linalg.norm(curve))
    qixel("compile", "bell.npy", "--effort", "fast", "-o", "set.npz")
    qixel("decode", "set.npz", "-o", "back.npy")
    assert np.load("back.npy").shape == (1, size)
