"""The package gives what the command line does, and reads and writes the same files."""

import json
import pickle
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.datasets import load_wine
from sklearn.metrics import confusion_matrix

import qixel


def same_bytes(a, b):
    return Path(a).read_bytes() == Path(b).read_bytes()


def test_a_vector_is_prepared_with_its_sign_and_comes_back_in_its_units(vector):
    for target in (vector, -vector):
        circuit = qixel.compile(5 * target[:13], fidelity=1)
        np.testing.assert_allclose(circuit.picture(), 5 * target[:13], atol=1e-3)
        np.testing.assert_allclose(qixel.compile(target, fidelity=1).state(), target, atol=1e-4)


def test_fidelity_and_psnr_are_those_of_the_state(digits):
    picture = np.array(Image.fromarray(digits[0][0]).resize((16, 16)))
    circuit = qixel.compile(picture, size=16, cnots=40)
    assert circuit.cnots == circuit.to_qasm().count("\ncx ") == 40
    assert circuit.fidelity == pytest.approx(
        (circuit.state() @ qixel.simulate(picture, size=16)[0]) ** 2
    )
    error = np.mean((circuit.picture() / 255 - picture / 255) ** 2)
    assert circuit.psnr == pytest.approx(-10 * np.log10(error), abs=0.1)


def test_a_poor_fit_is_noted_at_the_caller():
    with pytest.warns(qixel.Note, match="fidelity is only 0.[0-4].*allow more cnots") as notes:
        qixel.compile(np.random.default_rng(0).normal(size=256), cnots=4)
    assert notes[0].filename == __file__


def test_compiling_writes_the_command_lines_file(digits, circuits, command):
    np.savez("digits.npz", images=digits[0][:6], labels=digits[1][:6])
    command("compile", "digits.npz", "--size", 8, "--effort", "fast", "-o", "theirs.npz")
    circuits.save("ours.npz")
    assert same_bytes("ours.npz", "theirs.npz")
    np.testing.assert_array_equal(qixel.load("theirs.npz").angles, np.load("ours.npz")["angles"])
    for part in (2, 1):
        qixel.compile_set(
            "digits.npz", size=8, effort="fast", shard=(part, 2), output=f"{part}.npz"
        )
    qixel.merge(["2.npz", "1.npz"]).save("merged.npz")
    assert same_bytes("merged.npz", "theirs.npz")
    with pytest.raises(ValueError, match="input"):
        qixel.compile_set("digits.npz", output="digits.npz")


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda c, to: qixel.simulate(c, output=to), "simulate out.npz"),
        (
            lambda c, to: qixel.simulate(c, shots=99, seed=1, output=to),
            "simulate out.json --shots 99 --seed 1",
        ),
        (
            lambda c, to: qixel.decode(c, bond=2).save(to, zoom=2),
            "decode out.png --bond 2 --zoom 2",
        ),
        (lambda c, to: c[2].export(to, format="qasm3"), "export out.qasm --index 2 --format qasm3"),
        (lambda c, to: c.export(to, template=True), "export out.py --template"),
        (lambda c, to: c.export(to), "export out.csv"),
    ],
)
def test_an_output_is_the_command_lines(circuits, command, call, words):
    name, output, *options = words.split()
    circuits.save("set.npz")
    command(name, "set.npz", "-o", output, *options)
    call(circuits, "ours-" + output)
    assert same_bytes("ours-" + output, output)


def test_hdf5_with_originals(digits, circuits):
    circuits.export("set.h5", originals=digits[0])
    assert "exact_state" in h5py.File("set.h5")
    np.testing.assert_array_equal(qixel.load("set.h5").angles, circuits.angles)
    with pytest.raises(ValueError, match="not what circuit 0 was compiled from"):
        circuits.export("wrong.h5", originals=digits[0][::-1])
    assert not Path("wrong.h5").exists()


def test_indexing_follows_numpy(circuits):
    for index in (slice(None, None, -2), [4, 0, 0], circuits.labels == circuits.labels[0]):
        np.testing.assert_array_equal(circuits[index].angles, circuits.angles[index])
        np.testing.assert_array_equal(circuits[index].labels, circuits.labels[index])
    assert [circuit.fidelity for circuit in circuits] == list(circuits.fidelities)
    np.testing.assert_array_equal(circuits[-1].state(), circuits.states()[-1])
    with pytest.raises(IndexError):
        circuits[6]


def test_patches(digits):
    circuits = qixel.compile_set(digits[0][:2], size=8, patches=4, effort="fast")
    assert circuits.angles.shape[:2] == circuits.fidelities.shape == (2, 4)
    np.testing.assert_array_equal(circuits[1, 2].state(), circuits.states()[1, 2])
    assert [circuit.psnr for circuit in circuits] == circuits.psnrs.ravel().tolist()


def test_a_view_is_read_only_and_outlives_its_set(circuits):
    angles = circuits[:].angles
    others = [circuits[::-1] for _ in range(9)]
    assert len(others) == 9 and not angles.flags.writeable
    np.testing.assert_array_equal(angles, circuits.angles)


def test_circuits_with_their_own_gates_have_no_common_angles():
    circuits = qixel.compile_set([[1, 0, 0, 0.5], [1, 1, 1, 1]], fidelity=0.999, read_as="vectors")
    for use in (lambda: circuits.angles, circuits.to_qiskit):
        with pytest.raises(ValueError, match="shared_layout=True"):
            use()


def test_pickling(digits, circuits, model):
    table = qixel.read(pd.DataFrame({"a": [1, 2.5], "b": [0, -3]}), ["x", "y"])
    for data in (circuits, table, qixel.read(*digits, size=16, encoding="amplitude")):
        copy = pickle.loads(pickle.dumps(data))
        assert (type(copy), str(copy), copy.features) == (type(data), str(data), data.features)
        np.testing.assert_array_equal(copy.states(), data.states())
    assert pickle.loads(pickle.dumps(circuits[0])).to_qasm() == circuits[0].to_qasm()
    copy = pickle.loads(pickle.dumps(model))
    np.testing.assert_array_equal(copy.classify(digits[0]).scores, model.classify(digits[0]).scores)


def test_a_pickled_subset_keeps_the_classes_that_it_lacks(digits, circuits):
    for data in (qixel.read(*digits), circuits):
        assert len(data.classes) > 1
        assert pickle.loads(pickle.dumps(data[:1])).classes == data.classes


def test_pickling_what_was_decoded(digits):
    pictures = qixel.decode(qixel.read(digits[0][:5]), bond=2)
    copy = pickle.loads(pickle.dumps(pictures))
    assert (copy.encoding, copy.mean_fidelity) == (pictures.encoding, pictures.mean_fidelity)
    np.testing.assert_array_equal(copy.sheet(), pictures.sheet())
    assert copy.compare(digits[0])[1] == pictures.compare(digits[0])[1]
    vectors = qixel.decode(qixel.read([[3.0, 4.0]], read_as="vectors"))
    np.testing.assert_allclose(pickle.loads(pickle.dumps(vectors)), [[3, 4]])


def test_pickled_pictures_compare_on_the_scale_that_they_were_read_with(digits):
    levels = digits[0][:5] // 16
    pictures = qixel.decode(qixel.read(levels), bond=2)
    assert pickle.loads(pickle.dumps(pictures)).compare(levels)[1] == pictures.compare(levels)[1]


def test_training_writes_the_command_lines_model(digits, command):
    np.savez("digits.npz", images=digits[0], labels=digits[1])
    report = command(
        "train", "digits.npz", "--size", 8, "--epochs", 2, "-o", "theirs.npz", "--json"
    )
    model = qixel.train(*digits, size=8, epochs=2, output="ours.npz", threads=1)
    assert same_bytes("ours.npz", "theirs.npz")
    assert model.training.validation.confusion.tolist() == json.loads(report)["val_confusion"]
    longer = qixel.train(*digits, resume=qixel.load("theirs.npz"), epochs=3)
    assert longer.summary.curve[:2] == model.summary.curve and len(longer.summary.curve) == 3


def test_classifying(digits, model):
    found = model.classify(*digits, output="scores.csv")
    predictions = model.predict(digits[0])
    assert found.evaluation.accuracy == np.mean(predictions == digits[1]) > 0.9
    np.testing.assert_array_equal(
        found.evaluation.confusion, confusion_matrix(digits[1], predictions)
    )
    np.testing.assert_array_equal(found.probabilities.argmax(axis=1), predictions)
    np.testing.assert_allclose(pd.read_csv("scores.csv").iloc[:, -3:], found.scores, rtol=1e-7)
    assert model.predict(Image.fromarray(digits[0][0])).tolist() == [predictions[0]]


@pytest.mark.parametrize(("white", "dtype"), [(16, "f8"), (255, "u1"), (4095, "u2"), (100, "f4")])
def test_a_dark_picture_is_read_on_the_training_scale(white, dtype):
    labels = np.arange(20) % 2
    shares = (
        np.random.default_rng(0).random((20, 8, 8)) ** 0.2
        * np.where(labels, 1, 0.05)[:, None, None]
    )
    pixels = (shares * white + 1).clip(max=white)
    pixels = (pixels if white == 100 else pixels.round()).astype(dtype)
    pixels[0, 0, 0] = 2
    trained = qixel.train(pixels, labels, model="svm", size=8, white=100 if white == 100 else None)
    trained.save("model.npz")
    for model in (trained, qixel.load("model.npz")):
        alone, together = (
            model.classify(some, match=False).scores for some in (pixels[:1], pixels)
        )
        np.testing.assert_allclose(alone[0], together[0], atol=1e-6)
        assert alone.argmax() == 0


def test_a_tables_columns_are_matched_by_name():
    wine = load_wine(as_frame=True).frame.sample(frac=1, random_state=0)
    wine["target"] = wine["target"].map(dict(enumerate(["red", "rosé", "<b>white"])))
    model = qixel.train(wine[:140], label_column="target", test=wine[140:], model="svm")
    predictions = model.predict(wine[140:].iloc[:, ::-1])
    assert np.mean(predictions == wine["target"][140:]) == model.training.test.accuracy > 0.9
    assert model.predict(wine.iloc[141][::-1]).tolist() == [predictions[1]]
    assert "&lt;b&gt;white" in model._repr_html_()


def test_openqasm_in():
    program = qixel.Program.from_qasm(
        'OPENQASM 2.0; include "qelib1.inc"; qreg q[2]; h q[0]; s q[0];'
    )
    np.testing.assert_allclose(program.state(), np.array([1, 0, 1j, 0]) / np.sqrt(2), atol=1e-15)
    turned = qixel.Program.from_qasm("OPENQASM 3.0; qubit[1] q; gphase(0.4); U(1, 2, 3) q[0];")
    np.testing.assert_allclose(pickle.loads(pickle.dumps(turned)).state(), turned.state())
    assert program.state(shots=50)[[0, 2]].sum() == 50


def test_notebooks_get_pictures(circuits, model):
    for shown in (circuits, circuits[0], qixel.decode(circuits)):
        assert "data:image/png;base64,iVBOR" in shown._repr_html_()
    assert "data:image/svg+xml" in model._repr_html_()


def test_docstrings_list_the_cores_options():
    assert "effort : Literal['fast', 'normal', 'best']" in qixel.compile.__doc__
    assert "Passes over the data" in qixel.Classifier.__doc__
