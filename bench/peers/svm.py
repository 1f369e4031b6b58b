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


def compare(name: str, source: Path, count: int) -> tables.Row:
    [timings] = ours.time_group("svm", partial(write_inputs, source, count))
    arrays = ours.widest(timings).arrays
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
    for target, timing in timings.items():
        check_close(f"SVM on {name}, {target}", timing.arrays["scores"], scores, 1e-2)
    return tables.Row(f"{count:,} of {name}", timings, {"scikit-learn": seconds}, lead_goal=5)


def run(quick: bool) -> tuple[str, str]:
    sources = {"Fashion-MNIST": ours.FASHION_MNIST}
    if data := os.environ.get("QIXEL_TEST_DATA"):
        sources["MNIST"] = Path(data) / "mnist"
    rows = [compare(name, path, 2000 if quick else 20000) for name, path in sources.items()]
    return tables.comparison("pictures", rows), f"{METHOD} {tables.versions('scikit-learn')}"
