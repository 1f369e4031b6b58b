"""Prints the seconds that a feature takes in Python. Arguments: FEATURE INPUT COUNT OUT."""

import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np

import qixel

feature, path, count, out = sys.argv[1:]
verb, kind = feature.split()[0], feature.split()[-1]
warnings.simplefilter("ignore", qixel.Note)
is_given = verb not in ("read", "take") and path in ("images.npy", "set.npz", "states.npy")
data = qixel.read(path, limit=int(count)) if is_given else None
pixels = np.load(path) if feature == "take array" else None
model = qixel.load(f"{kind}.npz") if verb == "predict" else None
epochs = None if kind == "svm" else 1

jobs: dict[str, Callable[[], object]] = {
    "read": lambda: qixel.read(path),
    "take array": lambda: qixel.read(pixels),
    "encode": lambda: qixel.simulate(data, threads=1),
    "simulate": lambda: qixel.simulate(data or path, threads=1),
    "sample": lambda: qixel.simulate(data, shots=10_000, threads=1),
    "decode": lambda: qixel.decode(data or path, threads=1),
    "truncate": lambda: qixel.decode(data, bond=4, threads=1),
    "entropy": lambda: qixel.DataSet.entropies(data, threads=1),
    "compile": lambda: qixel.compile_set(data, effort="fast", threads=1),
    "merge": lambda: qixel.merge(Path(path).iterdir()),
    "write npz": lambda: qixel.DataSet.save(data, out),
    "write HDF5": lambda: qixel.CircuitSet.export(data, f"{out}.h5"),
    "write PNG": lambda: qixel.decode(data, threads=1).save(out),
    "write CSV": lambda: qixel.CircuitSet.export(data, f"{out}.csv"),
    "export": lambda: qixel.CircuitSet.export(
        data, f"{out}{time.time_ns()}/", format=kind, threads=1
    ),
    "train": lambda: qixel.train(data, model=kind, epochs=epochs, threads=1),
    "predict": lambda: qixel.Model.predict(model, data, threads=1),
}

times: list[float] = []
while len(times) < 3 or sum(times) < 0.1:
    start = time.perf_counter()
    jobs[feature if feature in jobs else verb]()
    times.append(time.perf_counter() - start)
print(min(times))
