"""Makes the sweep's inputs: the same files in one/, usual/ and large/, and a model of each kind."""

import gzip
import json
import shutil
import struct
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image

from bench.report import ROOT

QIXEL = ROOT / "build/native/bin/qixel"
SIZES = {"one": 1, "usual": 6_000, "large": 60_000}
MODELS = ("vqc", "vqc-su4", "vqc-nonlinear", "svm", "mps", "mpo")
PARTS = 4
SHOTS = 10_000

Pixels: TypeAlias = NDArray[np.uint8]


@dataclass(frozen=True)
class Sources:
    idx: Path  # A folder with the training split of MNIST or Fashion-MNIST.
    circuits: Path  # A circuit set with 16-bit angles, which is repeated to length.
    photos: Path  # A folder of photos, which are laid side by side to a camera's size.


def share(count: int, divisor: int) -> int:
    """How many items stand in for `count` where each costs about `divisor` times as much."""
    return max(1, count // divisor)


def qixel(*words: object) -> None:
    subprocess.run([QIXEL, *map(str, words)], check=True, capture_output=True)


def read_idx(path: Path) -> Pixels:
    data = gzip.decompress(path.read_bytes())
    shape = struct.unpack_from(f">{data[3]}I", data, 4)
    return np.frombuffer(data, np.uint8, offset=4 + 4 * data[3]).reshape(shape)


def write_idx(path: Path, values: Pixels) -> None:
    header = struct.pack(f">4B{values.ndim}I", 0, 0, 8, values.ndim, *values.shape)
    path.write_bytes(gzip.compress(header + values.tobytes(), 6))


def write_pictures(folder: Path, images: Pixels, labels: Pixels) -> None:
    write_idx(folder / "images-idx3-ubyte.gz", images)
    write_idx(folder / "labels-idx1-ubyte.gz", labels)
    np.save(folder / "images.npy", images)
    np.save(folder / "labels.npy", labels)
    np.savez_compressed(folder / "images.npz", images=images, labels=labels)
    header = ",".join(["label", *(f"pixel{i}" for i in range(images[0].size))])
    table = np.column_stack([labels, images.reshape(len(images), -1)])
    np.savetxt(folder / "images.csv", table, "%d", ",", header=header, comments="")
    for index in range(share(len(images), 10)):
        path = folder / f"png/{labels[index]}/{index}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(images[index]).save(path)
    shutil.make_archive(str(folder / "png"), "zip", folder / "png")


def write_photos(folder: Path, photos: Path, count: int, size: tuple[int, int], end: str) -> None:
    """Mosaics of real photos at their own scale, so that they compress as photos do."""
    tiles = [Image.open(path).convert("RGB") for path in sorted(photos.glob("*.[jp][pn]g"))]
    random = np.random.default_rng(0)
    folder.mkdir()
    for index in range(count):
        mosaic = Image.new("RGB", size)
        for top in range(0, size[1], 300):
            for left in range(0, size[0], 400):
                mosaic.paste(tiles[random.integers(len(tiles))], (left, top))
        exif = mosaic.getexif()
        if end == "jpg" and index % 2 == 0:
            exif[ExifTags.Base.Orientation] = 6  # As a phone that is held upright saves it.
        mosaic.save(folder / f"{index}.{end}", quality=90, exif=exif)


def write_circuits(folder: Path, circuits: Path, count: int) -> None:
    def members(first: int, end: int) -> dict[str, NDArray[np.generic]]:
        rows: NDArray[np.int64] = np.arange(first, end) % len(stored["labels"])
        per_item = ("layout_of", "fidelities", "psnrs", "labels")
        chosen = {name: stored[name][rows] for name in per_item}
        return stored | chosen | {"angles": stored["angles"][rows] * (4 * np.pi / 65536)}

    stored = dict(np.load(circuits))
    np.savez(folder / "set.npz", allow_pickle=False, **members(0, count))
    parts = min(PARTS, count)
    (folder / "parts").mkdir()
    for part in range(parts):
        chosen = members(count * part // parts, count * (part + 1) // parts)
        chosen |= {"shard": np.array([part + 1, parts], np.uint32), "job": np.zeros(2, np.uint32)}
        np.savez(folder / f"parts/{part}.npz", allow_pickle=False, **chosen)

    some = (folder / "set.npz", "--limit", share(count, 10))
    qixel("export", *some, "-o", folder / "set.h5")
    qixel("simulate", *some, "-o", folder / "states.npy")
    qixel("simulate", *some, "--shots", SHOTS, "-o", folder / "counts.npy")
    first = (folder / "set.npz", "--index", 0)
    qixel("simulate", *first, "--shots", SHOTS, "-o", folder / "counts.json")
    qasm = folder / "circuit.qasm"
    qixel("export", *first, "-o", qasm)
    head, ry, gates = qasm.read_text().partition("ry(")
    qasm.write_text(head + (ry + gates) * share(count, 60))


def make(folder: Path, sources: Sources) -> None:
    """Does nothing if the folder was made from the same sources."""
    stamp, recipe = folder / "sources.json", json.dumps(vars(sources), default=str)
    if stamp.exists() and stamp.read_text() == recipe:
        return
    images = read_idx(sources.idx / "train-images-idx3-ubyte.gz")
    labels = read_idx(sources.idx / "train-labels-idx1-ubyte.gz")
    for size in (*SIZES, "models"):
        shutil.rmtree(folder / size, ignore_errors=True)
        (folder / size).mkdir(parents=True)
    for size, count in SIZES.items():
        here = folder / size
        write_pictures(here, images[:count], labels[:count])
        write_circuits(here, sources.circuits, count)
        write_photos(here / "jpeg", sources.photos, share(count, 2000), (4000, 3000), "jpg")
        write_photos(here / "photo-png", sources.photos, share(count, 6000), (2000, 1500), "png")
    for model in MODELS:
        options = ("--model", model, "--limit", 2000, *(() if model == "svm" else ("--epochs", 1)))
        qixel("train", folder / "usual/images.npy", *options, "-o", folder / f"models/{model}.npz")
    stamp.write_text(recipe)
