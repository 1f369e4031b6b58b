"""The kernel SVM, against scikit-learn's on the same pictures, kernel and penalty."""

import gzip
import os
from functools import partial
from pathlib import Path

import numpy as np
from sklearn import config_context
from sklearn.svm import SVC

from bench.peers import ours, tables
from bench.peers.measure import Array, check_close, time_of
from bench.peers.pixels import encode
from bench.peers.settings import Settings

METHOD = """Ten classes, one against the rest, with 4 copies and C = 10, in one run each. qixel
starts from the pixels, and its time includes computing the kernel. scikit-learn starts from the
states, and its time includes a kernel matrix from single-precision BLAS, which takes 12 bytes for
each pair of pictures; its input checks are off. The scores of 1,000 test pictures agree to 1%.
qixel skips black pixels, so expect a smaller lead on photos."""
COPIES, PENALTY = 4, 10  # As in bench/kernels/training.cpp.
TEST_COUNT = 1000


def write_inputs(source: Path, count: int, folder: Path) -> None:
    for part, prefix, size in [("train", "train", count), ("test", "t10k", TEST_COUNT)]:
        images = gzip.decompress((source / f"{prefix}-images-idx3-ubyte.gz").read_bytes())
        labels = gzip.decompress((source / f"{prefix}-labels-idx1-ubyte.gz").read_bytes())
        (folder / part).mkdir()
        pixels = np.frombuffer(images, np.uint8, offset=16).reshape(-1, 28, 28)
        np.save(folder / part / "images.npy", pixels[:size])
        np.save(folder / part / "labels.npy", np.frombuffer(labels, np.uint8, size, offset=8))


def kernel(a: Array, b: Array) -> Array:
    values: Array = a @ b.T
    for _ in range(COPIES.bit_length()):  # COPIES is a power of two.
        np.square(values, out=values)
    return values.astype(np.float64)


def compare(work: str, source: Path, count: int, settings: Settings) -> tables.Row:
    inputs = partial(write_inputs, source, count)
    [timings] = ours.time_group("svm", settings, inputs, builds=(ours.NATIVE,))
    arrays = timings[ours.NATIVE].arrays
    states, labels = encode(arrays["pixels"]), arrays["labels"]
    machines = []

    def fit() -> None:
        gram = kernel(states, states)
        with config_context(assume_finite=True):
            for label in np.unique(labels):
                machine = SVC(kernel="precomputed", C=PENALTY, cache_size=1000)
                machines.append(machine.fit(gram, labels == label))

    seconds = time_of(fit)
    across = kernel(encode(arrays["test_pixels"]), states)
    scores = np.transpose([machine.decision_function(across) for machine in machines])
    check_close(work, arrays["scores"], scores, 1e-2)
    return tables.Row(work, timings, {"scikit-learn": seconds})


def run(settings: Settings) -> tuple[list[tables.Row], str]:
    sources = {"Fashion-MNIST": ours.FASHION_MNIST}
    if data := os.environ.get("QIXEL_TEST_DATA"):
        sources["MNIST"] = Path(data) / "mnist"
    count = 2000 if settings.quick else 20000
    rows = [
        compare(work, path, count, settings)
        for name, path in sources.items()
        if settings.wants(work := f"SVM, {count:,} of {name}")
    ]
    return rows, f"{METHOD} {tables.versions('scikit-learn')}"
