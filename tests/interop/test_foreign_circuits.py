"""Circuits and counts that other tools have rewritten give the picture, or a question."""

import json
import re
from pathlib import Path

import numpy as np
import pennylane as qml
import pytest
from conftest import ROOT
from qiskit import qasm2, qasm3, transpile
from qiskit.providers.fake_provider import GenericBackendV2
from qiskit.transpiler import CouplingMap

BOOT = ROOT / "assets/photos/boot.png"
CAT = ROOT / "assets/photos/cat.jpg"


def decoded(qixel, *words):
    qixel("decode", *words, "-o", "decoded.npy")
    return np.load("decoded.npy")[0].astype(int)


def compiled(qixel, *options):
    """Writes set.npz and picture.qasm, and gives the picture that they hold."""
    qixel("compile", BOOT, "--effort", "fast", *options, "-o", "set.npz")
    qixel("export", "set.npz", "-o", "picture.qasm")
    return decoded(qixel, "set.npz")


def initial_layout(path):
    found = re.search(r"^// initial_layout: (.*)", Path(path).read_text(), re.MULTILINE)
    return found and [int(qubit) for qubit in found[1].split()]


def cnots_on_a_line(path):
    circuit = qasm2.load(path)
    line = CouplingMap.from_line(circuit.num_qubits)
    routed = transpile(
        circuit, None, ["ry", "cx"], line, initial_layout=initial_layout(path), optimization_level=0
    )
    return circuit.count_ops()["cx"], routed.count_ops()["cx"]


@pytest.mark.parametrize("options", [[], ["--order", "rows"], ["--encoding", "amplitude"]])
@pytest.mark.parametrize(("dump", "schedule"), [(qasm2.dumps, None), (qasm3.dumps, "alap")])
def test_a_circuit_routed_on_a_wide_device(qixel, options, dump, schedule):
    expected = compiled(qixel, *options)
    circuit = qasm2.load("picture.qasm")
    circuit.measure_all()
    device = GenericBackendV2(36, coupling_map=CouplingMap.from_grid(6, 6), seed=1)
    scattered = [7, 9, 2, 14, 0, 13, 3, 12, 1, 6, 15][: circuit.num_qubits]
    routed = transpile(
        circuit,
        device,
        initial_layout=scattered,
        optimization_level=1,
        scheduling_method=schedule,
        seed_transpiler=1,
    )
    Path("routed.qasm").write_text(dump(routed))
    found = decoded(qixel, "routed.qasm")
    # The transpiler drops the comment with the norm. With that norm, a pixel may pass white.
    scale = expected[expected < 255].sum() / found[expected < 255].sum()
    np.testing.assert_allclose(np.minimum(found * scale, 255), expected, atol=2)


def test_initial_layout_needs_no_swap(qixel):
    compiled(qixel)
    before, after = cnots_on_a_line("picture.qasm")
    assert before == after


def test_a_model_claims_a_line_only_if_its_loader_fits_it(qixel):
    data = [ROOT / "assets/mnist.npz", "--size", 8]
    qixel("train", *data, "--limit", 40, "--epochs", 1, "--depth", 1, "-o", "model.npz")
    compile_set = ["compile", *data, "--limit", 2, "--effort", "fast", "-o", "set.npz"]
    qixel(*compile_set, "--chain", "0,1,2,3,4,5,6")
    told = qixel.run("export", "model.npz", "--after", "set.npz", "-o", "apart/").stderr
    assert initial_layout("apart/1.qasm") is None
    qixel(*compile_set, "--chain", re.search(r"--chain (\S+)", told)[1])
    qixel("export", "model.npz", "--after", "set.npz", "-o", "fitting/")
    before, after = cnots_on_a_line("fitting/1.qasm")
    assert before == after


def test_pennylane_reads_its_form_and_writes_ours(qixel):
    expected = compiled(qixel)
    qixel("export", "set.npz", "--format", "pennylane-qasm", "-o", "bare.qasm")
    wires = [f"q[{wire}]" for wire in range(11)]

    @qml.qnode(qml.device("default.qubit", wires=wires))
    def load():
        qml.from_qasm3(Path("bare.qasm").read_text())()
        return qml.state()

    qixel("simulate", "set.npz", "-o", "state.npy")
    np.testing.assert_allclose(load(), np.load("state.npy")[0], atol=1e-12)
    Path("back.qasm").write_text(qml.to_openqasm(load, wires=wires)())
    np.testing.assert_allclose(decoded(qixel, "back.qasm"), expected, atol=1)


def test_wires_out_of_order_are_asked_about(qixel):
    expected = compiled(qixel)
    layout = [0, 9, 2, 7, 10, 5, 6, 3, 8, 1, 4]
    gates = qasm2.dumps(qasm2.load("picture.qasm"))
    Path("mixed.qasm").write_text(
        re.sub(r"q\[(\d+)\]", lambda q: f"q[{[*layout, 11][int(q[1])]}]", gates)
    )
    assert "--layout" in qixel.error("decode", "mixed.qasm", "-o", "out.png")
    np.testing.assert_allclose(decoded(qixel, "mixed.qasm", "--layout", layout), expected, atol=1)


def write_counts(qixel, picture, options, key, noise=0.05):
    qixel("encode", picture, *options, "-o", "state.npy")
    exact = np.load("state.npy")[0] ** 2
    shots = np.random.default_rng(0).multinomial(
        200 * exact.size, (1 - noise) * exact + noise / exact.size
    )
    bits = exact.size.bit_length() - 1
    Path("counts.json").write_text(
        json.dumps({key(f"{i:0{bits}b}"): int(n) for i, n in enumerate(shots) if n})
    )


@pytest.mark.parametrize(
    "key", [lambda bits: bits, lambda bits: bits[::-1], lambda bits: int(bits[::-1], 2)]
)
@pytest.mark.parametrize(
    ("picture", "options"),
    [
        (BOOT, []),
        (BOOT, ["--order", "rows"]),
        (BOOT, ["--encoding", "amplitude"]),
        (CAT, []),
        (CAT, ["--grey", "--size", 64]),
    ],
)
def test_noisy_counts_that_say_nothing_of_themselves(qixel, picture, options, key):
    write_counts(qixel, picture, options, key)
    found = decoded(qixel, "counts.json")
    expected = decoded(qixel, picture, *options)
    assert found.shape == expected.shape
    assert np.corrcoef(found.ravel(), expected.ravel())[0, 1] > 0.93


def test_keys_as_wide_as_a_device(qixel):
    layout = [3, 14, 1, 5, 9, 2, 6, 10, 8, 12, 7]

    def key(bits):
        return "".join(bits[layout.index(q)] if q in layout else "0" for q in reversed(range(15)))

    write_counts(qixel, BOOT, [], key, noise=0)
    assert "--layout" in qixel.error("decode", "counts.json", "-o", "out.png")
    assert (
        np.abs(decoded(qixel, "counts.json", "--layout", layout) - decoded(qixel, BOOT)).mean() < 6
    )
