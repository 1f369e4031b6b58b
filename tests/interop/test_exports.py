"""Each export, opened by the tool that it is for, gives the state that qixel simulates."""

import json
import runpy
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from qiskit import QuantumCircuit, qasm2, qasm3
from qiskit.primitives import StatevectorSampler
from qiskit.quantum_info import Statevector

# No flip or turn leaves it the same, so a wrong bit order shows.
PICTURE = np.uint8([[250, 200, 150, 20], [220, 20, 20, 20], [120, 90, 20, 20], [180, 20, 60, 240]])
LABEL = "<img src=x onerror=alert(1)> é\nraise SystemExit; x q[0]; coding: rot13"


@pytest.fixture
def state(qixel):
    """Compiles the picture to set.npz, and gives the state of its circuit."""
    np.savez("data.npz", images=[PICTURE], labels=[LABEL])
    qixel("compile", "data.npz", "--size", 4, "--fidelity", 0.99999, "-o", "set.npz")
    qixel("simulate", "set.npz", "-o", "state.npy")
    return np.load("state.npy")[0]


def exported_state(qixel, source, kind):
    qixel("export", source, "--format", kind, "-o", "exported.out")
    if kind in ("pennylane", "qiskit"):
        return runpy.run_path("exported.out", run_name="__main__")["state"]()
    circuit = (
        qasm2.load("exported.out", strict=True) if kind == "qasm2" else qasm3.load("exported.out")
    )
    circuit.remove_final_measurements()
    return Statevector(circuit).reverse_qargs().data


@pytest.mark.parametrize("kind", ["qasm2", "qasm3", "pennylane", "qiskit"])
def test_a_pictures_circuit(qixel, state, kind):
    exported = exported_state(qixel, "set.npz", kind)
    np.testing.assert_allclose(exported, state, atol=1e-13)
    np.save("back.npy", exported)
    qixel("decode", "back.npy", "-o", "back.png")
    np.testing.assert_allclose(np.int16(Image.open("back.png")), PICTURE, atol=3)


@pytest.mark.parametrize("kind", ["qasm2", "qasm3", "pennylane", "qiskit"])
def test_a_complex_circuit_with_measurements(qixel, kind):
    Path("in.qasm").write_text(
        "OPENQASM 2.0; qreg q[3]; creg c[2]; h q; rz(1e-10) q[0]; cu3(1, 2, 3) q[2], q[0];"
        "t q[1]; ccx q[0], q[1], q[2]; measure q[2] -> c[0]; measure q[0] -> c[1];"
    )
    qixel("simulate", "in.qasm", "-o", "state.npy")
    expected = np.load("state.npy")[0]
    np.testing.assert_allclose(exported_state(qixel, "in.qasm", kind), expected, atol=1e-14)


def test_states_pass_qiskits_norm_check(state):
    circuit = QuantumCircuit(5)
    circuit.prepare_state(state)
    np.testing.assert_allclose(Statevector(circuit).data, state, atol=1e-10)


@pytest.mark.usefixtures("state")
def test_counts_from_qiskits_sampler_decode_to_the_picture(qixel):
    qixel("export", "set.npz", "-o", "picture.qasm")
    circuit = qasm2.load("picture.qasm")
    circuit.measure_all()
    result = StatevectorSampler(seed=1).run([circuit], shots=50_000).result()
    Path("counts.json").write_text(json.dumps(result[0].data.meas.get_counts()))
    assert qixel("decode", "counts.json", "-o", "back.png")["unseen_pixels"] == 0
    np.testing.assert_allclose(np.int16(Image.open("back.png")), PICTURE, atol=8)


def test_our_counts_are_keyed_as_qiskits(qixel, state):
    shots = 1_000_000
    qixel("simulate", "set.npz", "--shots", shots, "-o", "counts.json")
    counts = json.loads(Path("counts.json").read_text())["counts"]
    for key, probability in Statevector(state).reverse_qargs().probabilities_dict().items():
        assert counts.get(key, 0) / shots == pytest.approx(probability, abs=2e-3)


@pytest.mark.usefixtures("state")
def test_the_svg_is_well_formed_and_has_every_rotation(qixel):
    qixel("export", "set.npz", "-o", "picture.svg")
    qixel("export", "set.npz", "-o", "picture.qasm")
    svg = ElementTree.parse("picture.svg")
    assert LABEL.replace("\n", " ") in svg.find("{*}desc").text
    assert len(svg.findall(".//{*}rect")) == qasm2.load("picture.qasm").count_ops()["ry"]
