"""Circuit sets opened by NumPy and PennyLane, and PennyLane's data sets opened by the program."""

import numpy as np
import pennylane as qml
import pytest

LAYOUT = [("RY", [0]), ("CNOT", [0, 2]), ("RY", [2]), ("RY", [1])]


def run_layout(layout, angles, qubits):
    remaining = iter(angles)
    gates = [
        qml.RY(next(remaining), wires) if name == "RY" else qml.CNOT(wires)
        for name, wires in layout
    ]
    script = qml.tape.QuantumScript(gates, [qml.state()])
    return qml.execute([script], qml.device("default.qubit", wires=qubits))[0].real


def simulated(qixel, *words):
    qixel("simulate", *words, "-o", "states.npy")
    return np.load("states.npy")


@pytest.fixture
def compiled(qixel):
    """The states of set.npz, which holds three labelled pictures at depth 4."""
    pictures = np.random.default_rng(1).random((3, 8, 8))
    np.savez("pictures.npz", images=pictures, labels=[7, 0, 1])
    qixel("compile", "pictures.npz", "--size", 8, "--depth", 4, "--effort", "fast", "-o", "set.npz")
    return simulated(qixel, "set.npz")


def test_pennylane_opens_an_exported_set(qixel, compiled):
    qixel("export", "set.npz", "--originals", "pictures.npz", "-o", "set.h5")
    dataset = qml.data.Dataset.open("set.h5")
    selection = np.isin(np.asarray(dataset.labels), [0, 1])
    assert selection.tolist() == [False, True, True]
    params = np.asarray(dataset.params_d4)[selection]
    states = np.array([run_layout(dataset.circuit_layout_d4, angles, 7) for angles in params])
    assert np.abs(states - compiled[selection]).max() < 1e-9
    overlaps = (states * np.asarray(dataset.exact_state)[selection]).sum(axis=1)
    assert np.abs(overlaps**2 - np.asarray(dataset.fidelities_d4)[selection]).max() < 1e-9
    assert np.array_equal(simulated(qixel, "set.h5"), compiled)


def test_a_partial_download_is_read_in_numeric_order(qixel):
    params = list(np.random.default_rng(1).normal(size=(12, 3)))
    qml.data.Dataset(circuit_layout_d8=LAYOUT, params_d8=params, params_d4=params).write("a.h5")
    expected = [run_layout(LAYOUT, angles, 3) for angles in params]
    assert np.abs(simulated(qixel, "a.h5") - expected).max() < 1e-12
    assert "circuit_layout_d4" in qixel.error("simulate", "a.h5", "--depth", 4, "-o", "s.npy")


@pytest.mark.parametrize(
    ("layout", "angles", "cause"),
    [
        ([("RY", [99])], [0.0], "wire 99"),
        ([("RZ", [0])], [0.0], "expected RY or CNOT"),
        (LAYOUT, [0.0, np.nan, 0.0], "angle"),
        (LAYOUT, [0.0], "angle"),
    ],
)
def test_a_bad_data_set_gets_a_message(qixel, layout, angles, cause):
    qml.data.Dataset(circuit_layout_d4=layout, params_d4=[np.array(angles)]).write("a.h5")
    assert cause in qixel.error("simulate", "a.h5", "-o", "states.npy")
