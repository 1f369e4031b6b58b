"""Every kind of input gives what the plain array does, and bad input gives a clear error."""

import jax.numpy as jnp
import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy import sparse

import qixel

PICTURES = np.random.default_rng(0).integers(0, 256, (5, 8, 8), dtype=np.uint8)


def pictures_of(data, **options):
    return qixel.read(data, size=8, **options).pictures()


def unaligned(values):
    room = np.zeros(values.nbytes + 1, np.uint8)[1:].view(values.dtype).reshape(values.shape)
    room[...] = values
    return room


@pytest.mark.parametrize(
    "form",
    [
        np.asfortranarray,
        lambda x: np.repeat(x, 2, axis=2)[:, :, ::2],
        lambda x: x[::-1].copy()[::-1],
        lambda x: x.astype(">i4"),
        lambda x: unaligned(x / 255),
        lambda x: (x / 255).astype(np.float16),
        lambda x: (x / 255).astype(np.longdouble),
        lambda x: x.astype(object),
        lambda x: x[:, None],
        lambda x: x.tolist(),
        lambda x: (picture for picture in x),
        lambda x: [Image.fromarray(picture) for picture in x],
        lambda x: [Image.fromarray(picture).convert("P") for picture in x],
        lambda x: [Image.fromarray(picture).convert("CMYK") for picture in x],
        lambda x: [Image.fromarray(picture.astype(np.uint16) * 257) for picture in x],
        np.ma.masked_array,
        jnp.asarray,
    ],
)
def test_a_form_of_the_same_pictures(form):
    np.testing.assert_array_equal(pictures_of(form(PICTURES)), PICTURES)


def test_a_torch_tensor_that_needs_gradients():
    torch = pytest.importorskip("torch")
    tensor = torch.tensor(PICTURES / 255, dtype=torch.float32, requires_grad=True)
    np.testing.assert_array_equal(pictures_of(tensor[:, None]), PICTURES)


def test_frqi_states_follow_the_formula():
    angles = PICTURES.reshape(5, -1) / 255 * np.pi / 2
    expected = np.hstack([np.cos(angles), np.sin(angles)]) / 8
    np.testing.assert_allclose(qixel.simulate(PICTURES, size=8, order="rows"), expected, atol=1e-15)


def test_pictures_of_different_sizes_are_resized_as_pillow_does():
    images = [Image.fromarray(PICTURES[0]).resize((side, side)) for side in (11, 20)]
    expected = [image.resize((8, 8), Image.Resampling.BILINEAR) for image in images]
    np.testing.assert_array_equal(pictures_of(images), expected)
    np.testing.assert_array_equal(pictures_of(list(map(np.asarray, images))), expected)


def test_a_turned_photo_is_upright_as_an_image_and_as_a_path(tmp_path):
    exif = Image.Exif()
    exif[0x112] = 6
    Image.fromarray(PICTURES[0]).save("turned.png", exif=exif)
    for data in (Image.open("turned.png"), "turned.png", tmp_path / "turned.png"):
        np.testing.assert_array_equal(pictures_of(data)[0], np.rot90(PICTURES[0], -1))


def test_paths_keep_their_order_and_take_labels_from_a_list():
    for name, picture in zip("cab", PICTURES, strict=False):
        Image.fromarray(picture).save(f"{name}.png")
    data = qixel.read(
        pd.Series(["c.png", "a.png", "b.png"]), ["x", "y, z", "x"], size=8, classes="x"
    )
    assert data.names == ["c.png", "b.png"]
    np.testing.assert_array_equal(data.pictures(), PICTURES[[0, 2]])


@pytest.mark.parametrize(
    "labels",
    [[7, 3, 7, 10, 3], np.array([7.0, 3, 7, 10, 3]), pd.Series([7, 3, 7, 10, 3], dtype="category")],
)
def test_whole_labels_come_back_as_integers(labels):
    assert qixel.read(PICTURES, labels).labels.tolist() == [7, 3, 7, 10, 3]


def test_a_data_frame_is_its_csv_file():
    frame = pd.DataFrame(
        {
            "id": [1, 2, 3],
            "b": [1.5, -2, 0],
            "a, too": [3, 4, 5],
            "c": [0, 1, 9],
            "class": list("xyx"),
        }
    )
    frame.to_csv("table.csv", index=False)
    for options in (
        {},
        {"label_column": "last"},
        {"label_column": "c", "features": frame.columns[2:0:-1]},
    ):
        ours, file = (qixel.read(data, **options) for data in (frame, "table.csv"))
        assert (ours.features, list(ours.labels)) == (file.features, list(file.labels))
        np.testing.assert_array_equal(ours.states(), file.states())


def test_a_sparse_matrix():
    rows = np.array([[0, 3.0, 0, -4], [1, 0, 0, 1]])
    np.testing.assert_allclose(qixel.decode(sparse.csr_array(rows)), rows, atol=1e-6)


@pytest.mark.parametrize(
    ("data", "options", "error", "words"),
    [
        (None, {}, TypeError, "not NoneType"),
        (3, {}, TypeError, "not int"),
        (np.array(["a", "b"]), {}, TypeError, "an array of <U1"),
        ([], {}, ValueError, "empty"),
        (np.zeros((0, 8, 8)), {}, ValueError, "empty"),
        (np.zeros(8), {}, ValueError, "zero"),
        (np.array([1, np.nan, 2, 3]), {}, ValueError, "(?i)nan"),
        (np.array([1, 1j, 0, 0]), {}, ValueError, "complex"),
        (np.ma.masked_less(PICTURES, 9), {}, ValueError, "masked"),
        (np.ones((2,) * 6), {}, ValueError, "neither pictures nor vectors"),
        (PICTURES[:3], {}, ValueError, "give axes='n,h,w' or axes='c,h,w'"),
        (PICTURES, {}, ValueError, "compile_set"),
        ("missing.png", {}, ValueError, "missing.png"),
        (
            pd.DataFrame({"a": [1.0], "b": ["x"], "c": ["y"]}),
            {},
            ValueError,
            "does not hold numbers",
        ),
        (PICTURES[0], {"cnot": 8}, TypeError, "did you mean 'cnots'"),
        (PICTURES[0], {"cnots": 8.5}, TypeError, "cnots must be an integer, not float"),
        (PICTURES[0], {"cnots": True}, TypeError, "cnots must be an integer"),
        (PICTURES[0], {"cnots": -1}, ValueError, "cnots must be"),
        (PICTURES[0], {"seed": -1}, ValueError, "seed must be from 0"),
        (PICTURES[0], {"size": 10**30}, ValueError, "size must be"),
        (PICTURES[0], {"fidelity": float("nan")}, ValueError, "fidelity must be"),
        (PICTURES[0], {"effort": "most"}, ValueError, "fast, normal"),
        (PICTURES[0], {"centre": "no"}, TypeError, "True or False"),
        (PICTURES[0], {"threads": 0}, ValueError, "threads must be"),
        (PICTURES[0], {"chain": [300]}, ValueError, "chain must be"),
        (PICTURES[0], {"device": 5}, TypeError, "Qiskit backend"),
        (PICTURES[0], {"device": {"two_qubit_error": 7}}, ValueError, "two_qubit_error"),
    ],
)
def test_bad_input(data, options, error, words):
    with pytest.raises(error, match=words):
        qixel.compile(data, **options)


@pytest.mark.parametrize("labels", [[1, 2], ["a", None, "b", "a", "b"], [1, 2, np.nan, 1, 2]])
def test_bad_labels(labels):
    with pytest.raises(ValueError, match="(?i)label|nan"):
        qixel.read(PICTURES, labels)


@pytest.mark.filterwarnings("ignore::qixel.Note")
def test_random_arrays_give_a_result_or_an_error(circuits, model):
    random = np.random.default_rng(0)
    calls = [qixel.read, qixel.simulate, qixel.decode, circuits.decode, model.predict, model.refit]
    results = 0
    for _ in range(1500):
        shape = random.choice([0, 1, 2, 3, 4, 7, 16, 64, 128], random.integers(1, 4))
        values = random.choice([0, 1, -1, 0.25, 255, np.nan, np.inf], shape, p=[0.5] + [1 / 12] * 6)
        values = np.abs(np.nan_to_num(values, posinf=9)) if random.random() < 0.7 else values
        with np.errstate(invalid="ignore"):
            values = values.astype(random.choice(["u1", "u4", "i8", "f2", "f8", "c8", "?"]))
        try:
            calls[random.integers(len(calls))](values)
            results += 1
        except ValueError:
            pass
    assert 100 < results < 1400
