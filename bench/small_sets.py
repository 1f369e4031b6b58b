"""Each model's defaults beside scikit-learn's logistic regression, on 30 to 300 training items.

    python bench/small_sets.py [FOLDER...] [--models vqc,svm] [--seeds 3] [--hold-out]

A FOLDER holds the four .gz files of MNIST or Fashion-MNIST. Training pictures are drawn evenly from
each class, and the first 1,000 test pictures are the test. With no FOLDER, the data are
scikit-learn's tables, and the rows that are not drawn are the test. Logistic regression gets pixels
from 0 to 1, or standardised features.

Both train on all the items drawn. With --hold-out qixel sets its usual tenth aside for validation.
QIXEL names another program than build/native/bin/qixel.
"""

import argparse
import gzip
import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn import datasets
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

PROGRAM = os.environ.get("QIXEL", str(Path(__file__).parents[1] / "build/native/bin/qixel"))


class Items(NamedTuple):
    values: NDArray[Any]
    labels: NDArray[Any]

    def pick(self, which: NDArray[Any] | slice) -> "Items":
        return Items(self.values[which], self.labels[which])


def read_idx(folder: Path, split: str) -> Items:
    def read(name: str, header: int) -> NDArray[np.uint8]:
        content = gzip.decompress((folder / f"{split}-{name}-ubyte.gz").read_bytes())
        return np.frombuffer(content, np.uint8, offset=header)

    return Items(read("images-idx3", 16).reshape(-1, 28, 28), read("labels-idx1", 8))


def draw(items: Items, count: int, seed: int) -> tuple[Items, Items]:
    """An even share of each class, and the rest."""
    random = np.random.default_rng([seed, count])
    classes = np.unique(items.labels)
    drawn: NDArray[np.bool_] = np.zeros(len(items.labels), bool)
    for label in classes:
        members = np.flatnonzero(items.labels == label)
        drawn[random.choice(members, count // len(classes), replace=False)] = True
    return items.pick(drawn), items.pick(~drawn)


def cases(folders: list[Path], seeds: range) -> Iterator[tuple[str, list[tuple[Items, Items]]]]:
    """A title, and for each seed the training items and the test."""
    for folder in folders:
        train, test = read_idx(folder, "train"), read_idx(folder, "t10k").pick(slice(1000))
        for count in (30, 100, 300):
            yield f"{folder.name}, {count}", [(draw(train, count, s)[0], test) for s in seeds]
    tables = {"iris": 90, "wine": 90, "breast_cancer": 300, "digits": 300}
    for name, most in () if folders else tables.items():
        table = Items(*getattr(datasets, f"load_{name}")(return_X_y=True))
        for count in (30, most):
            yield f"{name}, {count}", [draw(table, count, seed) for seed in seeds]


def logistic_accuracy(train: Items, test: Items) -> float:
    pixels = FunctionTransformer(lambda pictures: pictures.reshape(len(pictures), -1) / 255)
    scaler = StandardScaler() if train.values.ndim == 2 else pixels
    return float(make_pipeline(scaler, LogisticRegression(max_iter=1000)).fit(*train).score(*test))


def qixel_accuracy(train: Items, test: Items, options: list[str]) -> float:
    kind = "vectors" if train.values.ndim == 2 else "pictures"
    with tempfile.TemporaryDirectory() as work:
        for name, items in (("train", train), ("test", test)):
            np.savez(f"{work}/{name}.npz", x=items.values, y=items.labels)
        command = [PROGRAM, "train", "train.npz", "--test", "test.npz", "--as", kind, "--json"]
        report = subprocess.run(command + options, cwd=work, capture_output=True, check=True)
    return float(json.loads(report.stdout)["test_accuracy"])


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--models", default="vqc,vqc-su4,vqc-nonlinear,svm,mps,mpo")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--hold-out", action="store_true")
    given = parser.parse_args()
    models = given.models.split(",")
    options = ["--threads", "1"] + ([] if given.hold_out else ["--validation", "0"])
    print("Mean accuracy of logistic regression in %, and each model's lead over it in points.\n")
    print("| data, items | logistic |", " | ".join(models), "|")
    print("|---|" + "--:|" * (len(models) + 1))
    for title, runs in cases(given.folders, range(given.seeds)):
        logistic = 100 * np.mean([logistic_accuracy(*run) for run in runs])
        cells = [title, f"{logistic:.1f}"]
        for model in models:
            accuracies = [
                qixel_accuracy(*run, [*options, "--model", model, "--seed", str(seed)])
                for seed, run in enumerate(runs)
            ]
            cells.append(f"{100 * np.mean(accuracies) - logistic:+.1f}")
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
