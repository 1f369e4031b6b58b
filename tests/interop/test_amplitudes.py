"""Amplitude states are PennyLane's, and pictures and vectors come back from every kind of file."""

import numpy as np
import pennylane as qml
import pytest

PIXELS = np.random.default_rng(0).integers(0, 180, (5, 8, 8), dtype=np.uint8)
ROWS = np.random.default_rng(1).normal(size=(3, 6)) * 40
AMPLITUDE = ["pictures.npy", "--size", 8, "--encoding", "amplitude"]


def embedded(values, qubits):
    @qml.qnode(qml.device("default.qubit", wires=qubits))
    def state():
        qml.AmplitudeEmbedding(np.float64(values), range(qubits), pad_with=0, normalize=True)
        return qml.state()

    return state()


def back(qixel, *words):
    qixel("decode", *words, "-o", "back.npy")
    return np.load("back.npy").astype(float)


def test_states_are_those_of_amplitude_embedding(qixel):
    np.save("pictures.npy", PIXELS)
    np.save("rows.npy", ROWS)
    for data, items, qubits in [(AMPLITUDE, PIXELS, 6), (["rows.npy", "--as", "vectors"], ROWS, 3)]:
        qixel("encode", *data, "-o", "states.npy")
        expected = [embedded(item.ravel(), qubits) for item in items]
        np.testing.assert_allclose(np.load("states.npy"), expected, atol=1e-15)


@pytest.mark.parametrize("options", [[], ["--patches", 4], ["--order", "snake"], ["--colour"]])
def test_states_and_counts_keep_the_brightness(qixel, options):
    np.save("pictures.npy", PIXELS)
    expected = np.stack([PIXELS] * 3, axis=-1) if "--colour" in options else PIXELS
    qixel("encode", *AMPLITUDE, *options, "--float32", "-o", "states.npz")
    np.testing.assert_array_equal(back(qixel, "states.npz"), expected)
    for name in ["counts.json", "counts.npz"]:
        qixel("simulate", *AMPLITUDE, *options, "--shots", 2_000_000, "-o", name)
        assert np.abs(back(qixel, name) - expected).mean() < 1.5


@pytest.mark.parametrize("name", ["one.qasm", "set.h5"])
@pytest.mark.parametrize("kind", ["pictures", "centred", "vectors", "standardised"])
def test_exports_keep_what_it_takes_to_decode(qixel, name, kind):
    np.save("pictures.npy", PIXELS[:, :4, :4])
    np.save("rows.npy", ROWS)
    pictures = ["pictures.npy", "--size", 4, "--encoding", "amplitude"]
    data, expected = {
        "pictures": (pictures, PIXELS[:, :4, :4]),
        "centred": ([*pictures, "--centre"], PIXELS[:, :4, :4]),
        "vectors": (["rows.npy", "--as", "vectors"], ROWS),
        "standardised": (["rows.npy", "--as", "vectors", "--standardise"], ROWS),
    }[kind]
    qixel("compile", *data, "--depth", 4, "-o", "set.npz")
    qixel("export", "set.npz", "--index", 1, "-o", name)
    np.testing.assert_allclose(back(qixel, name)[0], expected[1], atol=1)


def test_a_black_picture_is_named(qixel):
    np.save("pictures.npy", PIXELS * np.uint8([1, 0, 1, 1, 1])[:, None, None])
    assert "item 1 is all black" in qixel.error("encode", *AMPLITUDE, "-o", "states.npy")
