"""Makes the sweep's inputs from the bundled data, repeated to length."""

import gzip
import shutil
import struct
from pathlib import Path

import numpy as np
from PIL import Image

from bench.peers.measure import Array
from bench.report import ROOT, qixel

ASSETS = ROOT / "assets"
MODELS = ("vqc", "vqc-su4", "vqc-nonlinear", "svm", "mps", "mpo")


def write_pictures(folder: Path, count: int) -> None:
    stored = np.load(ASSETS / "fashion.npz")
    images: Array = np.resize(stored["images"], (count, 28, 28))
    labels: Array = np.resize(stored["labels"], count)
    for name, values in {"images": images, "labels": labels}.items():
        np.save(folder / f"{name}.npy", values)
        idx = struct.pack(f">4B{values.ndim}I", 0, 0, 8, values.ndim, *values.shape) + bytes(values)
        (folder / f"{name}-idx{values.ndim}-ubyte.gz").write_bytes(gzip.compress(idx, 6))
    np.savez_compressed(folder / "images.npz", images=images, labels=labels)
    header = ",".join(["label", *(f"pixel{i}" for i in range(784))])
    rows = np.column_stack([labels, images.reshape(count, -1)])
    np.savetxt(folder / "images.csv", rows, "%d", ",", header=header, comments="")
    for index in range(max(1, count // 10)):
        (folder / f"png/{labels[index]}").mkdir(parents=True, exist_ok=True)
        Image.fromarray(images[index]).save(folder / f"png/{labels[index]}/{index}.png")
    shutil.make_archive(str(folder / "png"), "zip", folder / "png")

    (folder / "jpeg").mkdir()
    tile = np.array(Image.open(ASSETS / "photos/cat.jpg"))
    photo = Image.fromarray(tile[np.ix_(np.arange(3000) % len(tile), np.arange(4000) % len(tile))])
    for index in range(max(1, count // 2000)):
        photo.save(folder / f"jpeg/{index}.jpg", quality=90)


def write_circuits(folder: Path, count: int) -> None:
    stored = dict(np.load(ASSETS / "fashion-circuits.npz"))
    stored["angles"] = stored["angles"] * (4 * np.pi / 65536)
    items: Array = np.arange(count) % len(stored["labels"])
    per_item = ("angles", "layout_of", "fidelities", "psnrs", "labels")
    np.savez(folder / "set.npz", **stored | {name: stored[name][items] for name in per_item})
    (folder / "parts").mkdir()
    for index, part in enumerate(parts := np.array_split(items, min(4, count)), 1):
        shard = {"shard": np.array([index, len(parts)], np.uint32), "job": np.zeros(2, np.uint32)}
        chosen = {name: stored[name][part] for name in per_item}
        np.savez(folder / f"parts/{index}.npz", **stored | chosen | shard)

    tenth = (folder / "set.npz", "--limit", max(1, count // 10))
    qixel("export", *tenth, "-o", folder / "set.h5")
    qixel("simulate", *tenth, "-o", folder / "states.npy")
    qixel("simulate", *tenth, "--shots", 10_000, "-o", folder / "counts.npy")
    qixel("export", folder / "set.npz", "--index", 0, "-o", qasm := folder / "circuit.qasm")
    head, ry, gates = qasm.read_text().partition("ry(")
    qasm.write_text(head + (ry + gates) * max(1, count // 60))


def make(folder: Path, count: int) -> None:
    """Does nothing if the folder is complete."""
    if (folder / "complete").exists():
        return
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    write_pictures(folder, count)
    write_circuits(folder, count)
    for model in MODELS:
        options = ("--model", model, *(() if model == "svm" else ("--epochs", 1)))
        qixel("train", ASSETS / "fashion.npz", *options, "-o", folder / f"{model}.npz")
    (folder / "complete").touch()
