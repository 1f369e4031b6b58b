"""The compiler against the paper's code and its published gate list."""

import csv
from pathlib import Path

import numpy as np
import pennylane as qml
import pytest
from qiskit import qasm2
from qiskit.quantum_info import Statevector

MNIST = "mnist/t10k-images-idx3-ubyte.gz"


def gates_of(circuit):
    names = {"ry": "RY", "cx": "CNOT"}
    return [(names[g.name], [circuit.find_bit(q).index for q in g.qubits]) for g in circuit.data]


@pytest.mark.parametrize("depth", [4, 8])
def test_the_paper_layout_is_the_published_gate_list(qixel, test_data, depth):
    options = ["--layout", "paper", "--depth", depth, "--effort", "fast"]
    qixel("compile", test_data / MNIST, "--limit", 1, *options, "-o", "set.npz")
    qixel("export", "set.npz", "-o", "digit.qasm")
    published = qml.data.Dataset.open(test_data / "pennylane/low-depth-mnist-sample.h5")
    layout = getattr(published, f"circuit_layout_d{depth}")
    assert gates_of(qasm2.load("digit.qasm")) == [(name, list(wires)) for name, wires in layout]


@pytest.mark.parametrize(
    ("name", "path", "options", "share"),
    [
        ("mnist", MNIST, ["--effort", "fast"], 0.70),
        ("mnist", MNIST, [], 0.56),
        ("mnist", MNIST, ["--layout", "paper"], 0.85),
        ("cifar", "cifar10-test-9000.npz", [], 0.88),
    ],
)
def test_exported_circuits_beat_the_papers_code(qixel, test_data, name, path, options, share):
    with (test_data / "reference/infidelity.csv").open() as file:
        paper = [float(row["d4"]) for row in csv.DictReader(file) if row["data"] == name]
    data = [test_data / path, "--limit", len(paper)]
    report = qixel("compile", *data, *options, "-o", "set.npz")
    qixel("encode", *data, "-o", "exact.npy")
    qixel("export", "set.npz", "-o", "qasm/")

    fidelities = []
    for exact, file in zip(np.load("exact.npy"), sorted(Path("qasm").iterdir()), strict=True):
        circuit = qasm2.load(file, strict=True)
        places = [
            [report["chain"].index(wire) for wire in wires]
            for gate, wires in gates_of(circuit)
            if gate == "CNOT"
        ]
        assert len(places) == 8 * (circuit.num_qubits - 1)
        assert all(abs(control - target) == 1 for control, target in places)
        fidelities.append(abs(Statevector(circuit.reverse_bits()).data @ exact) ** 2)
    assert np.mean(fidelities) == pytest.approx(report["mean_fidelity"], abs=1e-7)
    assert 1 - np.mean(fidelities) <= share * np.mean(paper)
