"""Times every feature through every interface, beside the C++ call and any peer.

Usage: bench/sweep/run [PATTERN], where PATTERN picks by "FEATURE INTERFACE SIZE", as "read.*large".

A cell gives the time on one thread, its multiple of the C++ call's, and the process's peak memory.
Workflows that take their set by value include its copy.
Only the command line's time includes starting, reading the input and writing the output.
"""

import gzip
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image
from qiskit import qasm2
from qiskit.quantum_info import Statevector

from bench.peers.measure import best_time
from bench.report import QIXEL, ROOT, duration, hardware, table
from bench.sweep import inputs

SIZES = {"one": 1, "usual": 6_000, "large": 60_000}
# Each takes FEATURE INPUT COUNT OUTPUT, and prints seconds, or nothing if it lacks the feature.
PROGRAMS: dict[str, list[str | Path]] = {
    "C++": [QIXEL.with_name("qixel_sweep"), "C++"],
    "C": [QIXEL.with_name("qixel_sweep"), "C"],
    "Python": [sys.executable, ROOT / "bench/sweep/package.py"],
    "npm": ["node", ROOT / "bench/sweep/package.mjs", "direct"],
    "npm pool": ["node", ROOT / "bench/sweep/package.mjs", "pool"],
    "page": ["node", ROOT / "bench/sweep/page.mjs"],
}
INTERFACES = (*PROGRAMS, "command line", "peer")


class Feature(NamedTuple):
    name: str
    input: str
    divisor: int  # It takes the size's count over this.
    command: str = "info {all}"  # {some} is the input, cut to the count.


def pillow(folder: Path) -> object:
    return [Image.open(file).load() for file in folder.rglob("*.*")]


PEERS: dict[str, tuple[str, Callable[[Path], object]]] = {
    "read IDX": ("gzip", lambda path: gzip.decompress(path.read_bytes())),
    "read npy": ("NumPy", np.load),
    "read npz": ("NumPy", lambda path: dict(np.load(path))),
    "read CSV": ("NumPy", lambda path: np.loadtxt(path, np.uint8, delimiter=",", skiprows=1)),
    "read PNG folder": ("Pillow", pillow),
    "read JPEG photos": ("Pillow", pillow),
    "read circuit set": ("NumPy", lambda path: dict(np.load(path))),
    "read states": ("NumPy", np.load),
    "simulate OpenQASM": ("Qiskit", lambda path: Statevector(qasm2.load(path))),
}
FEATURES = [
    Feature("read IDX", "images-idx3-ubyte.gz", 1),
    Feature("read npy", "images.npy", 1),
    Feature("take array", "images.npy", 1, ""),
    Feature("read npz", "images.npz", 1),
    Feature("read CSV", "images.csv", 1),
    Feature("read PNG folder", "png", 10),
    Feature("read zip", "png.zip", 10),
    Feature("read JPEG photos", "jpeg", 2000),
    Feature("read circuit set", "set.npz", 1),
    Feature("read HDF5", "set.h5", 10),
    Feature("read states", "states.npy", 10),
    Feature("encode", "images.npy", 10, "encode {some} -o {out}.npy"),
    Feature("decode", "states.npy", 10, "decode {all} -o {out}.npy"),
    Feature("decode counts", "counts.npy", 10, "decode {all} -o {out}.npy"),
    Feature("simulate", "set.npz", 10, "simulate {some} -o {out}.npy"),
    Feature("simulate OpenQASM", "circuit.qasm", 60, "simulate {all} -o {out}.npy"),
    Feature("sample", "set.npz", 10, "simulate {some} --shots 10000 -o {out}.npy"),
    Feature("entropy", "images.npy", 20, "info {some} --entropy"),
    Feature("truncate", "images.npy", 20, "decode {some} --bond 4 -o {out}.npy"),
    Feature("compile", "images.npy", 600, "compile {some} --effort fast -o {out}.npz"),
    Feature("merge", "parts", 1, "merge {files} -o {out}.npz"),
    Feature("write npz", "set.npz", 1, ""),
    Feature("write HDF5", "set.npz", 10, "export {some} -o {out}.h5"),
    Feature("write PNG", "images.npy", 10, "decode {some} -o {out}.png"),
    Feature("write CSV", "set.npz", 1, "export {all} -o {out}.csv"),
]
for name in ("qasm2", "pennylane", "svg", "text"):
    command = f"export {{some}} --format {name} -o {{out}}/"
    FEATURES.append(Feature(f"export {name}", "set.npz", 20, command))
for name in inputs.MODELS:
    command = f"train {{some}} --model {name} {'--epochs 1' * (name != 'svm')} -o {{out}}.npz"
    FEATURES.append(Feature(f"train {name}", "images.npy", 10, command))
    FEATURES.append(Feature(f"predict {name}", "images.npy", 10, f"predict {name}.npz {{some}}"))


def launch(command: list[str | Path], folder: Path) -> tuple[str, float, str]:
    """A command's output, wall time and peak memory."""
    start = time.perf_counter()
    done = subprocess.run(
        ["time", "-f", "%M", *command], cwd=folder, capture_output=True, text=True
    )
    if done.returncode != 0:
        sys.exit(f"{command}\n{done.stderr}")
    return done.stdout, time.perf_counter() - start, f"{int(done.stderr.split()[-1]) >> 10} MiB"


def measure(feature: Feature, interface: str, folder: Path, count: int) -> tuple[float, str]:
    """Seconds, which are zero if the interface lacks the feature, and a remark."""
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        path, out = feature.input, f"{Path(scratch).name}/out"
        if interface in PROGRAMS:
            arguments = [feature.name, path, str(count), out]
            printed, _, memory = launch([*PROGRAMS[interface], *arguments], folder)
            return float(printed or 0), "" if interface == "page" else memory
        if interface == "command line" and feature.command:
            files = " ".join(f"{path}/{file.name}" for file in (folder / path).glob("*"))
            some = f"{path} --limit {count} --threads 1"
            line = feature.command.format(
                all=f"{path} --threads 1", some=some, files=files, out=out
            )
            return launch([QIXEL, *line.split()], folder)[1:]
    if interface == "peer" and feature.name in PEERS:
        peer, work = PEERS[feature.name]
        return best_time(lambda: work(folder / path)), peer
    return 0, ""


def row(feature: Feature, size: str, chosen: list[str]) -> list[str]:
    folder, count = ROOT / "build/sweep" / size, max(1, SIZES[size] // feature.divisor)
    inputs.make(folder, SIZES[size])
    results = {name: measure(feature, name, folder, count) for name in {"C++", *chosen}}
    cells = {
        name: f"{duration(seconds)}, {seconds / results['C++'][0]:.1f}x, {remark}".rstrip(", ")
        for name, (seconds, remark) in results.items()
        if seconds
    }
    print(feature.name, size, cells, file=sys.stderr)
    return [feature.name, f"{count:,}", *(cells.get(name, "") for name in INTERFACES)]


def main() -> None:
    pattern = re.compile(" ".join(sys.argv[1:]))
    rows = []
    for feature in FEATURES:
        for size in SIZES:
            chosen = [
                name for name in INTERFACES if pattern.search(f"{feature.name} {name} {size}")
            ]
            if chosen and not (size == "one" and feature.name.startswith("train")):
                rows.append(row(feature, size, chosen))
    print(f"{table(['feature', 'items', *INTERFACES], rows)}\n\nMeasured on {hardware()}.")


if __name__ == "__main__":
    main()
