"""Measures the compiler against the paper's code on the same pictures.

Usage: python -m bench.compiler.targets TEST_DATA [--wasm | --worst]

Native infidelities come from Qiskit running the exported OpenQASM. Times are processor time for
the whole command on one thread, less that of the same command with no CNOTs, per picture.
"""

import argparse
import csv
import json
import resource
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import numpy as np

from bench.compiler.circuits import exported, infidelity
from bench.report import ROOT, duration, output_of, qixel, table

FASHION = Path("/usr/share/datasets/fashion-mnist")

Options = dict[str, str | int]


@dataclass
class Pictures:
    name: str
    path: Path
    count: int
    size: int = 32

    def words(self) -> list[str]:
        return [str(self.path), f"--limit={self.count}", f"--size={self.size}"]


def timed_compile(pictures: Pictures, options: Options, path: Path) -> float:
    flags = [f"--{name}={value}" for name, value in options.items()]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    qixel("compile", *pictures.words(), *flags, "-o", path)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def native(pictures: Pictures, options: Options) -> tuple[float, float]:
    """Mean infidelity, and seconds per picture."""
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        reading = timed_compile(pictures, {"cnots": 0, "threads": 1}, work / "set.npz")
        seconds = timed_compile(pictures, options | {"threads": 1}, work / "set.npz")
        qixel("encode", *pictures.words(), "-o", work / "exact.npy")
        errors = map(infidelity, exported(work / "set.npz"), np.load(work / "exact.npy"))
    return mean(errors), (seconds - reading) / pictures.count


def wasm(pictures: Pictures, options: Options) -> tuple[float, float]:
    reading = json.dumps({"limit": pictures.count, "size": pictures.size})
    script = Path(__file__).with_name("wasm.mjs")
    result = json.loads(output_of("node", script, pictures.path, reading, json.dumps(options)))
    return result["infidelity"], result["seconds"]


def paper_infidelity(data: Path, name: str, depth: object) -> float | None:
    with (data / "reference/infidelity.csv").open() as file:
        values = [float(row[f"d{depth}"]) for row in csv.DictReader(file) if row["data"] == name]
    return mean(values) if values else None


def cases_for(pictures: Pictures, in_wasm: bool) -> list[Options]:
    if pictures.size > 32:
        return [{"effort": "normal"}]
    cases: list[Options] = [{"effort": "fast"}, {"effort": "normal"}]
    if not in_wasm:
        cases.append({"effort": "best", "cnots": 96 if pictures.name == "cifar" else 80})
        cases.append({"layout": "paper"})
    if not in_wasm and pictures.name != "cifar":
        cases += [{"depth": 2}, {"depth": 8}]
    return cases


def targets(data: Path, sets: list[Pictures], in_wasm: bool) -> str:
    bench = (
        ["node", f"{ROOT}/build/wasm/bin/qixel_bench.cjs"]
        if in_wasm
        else [f"{ROOT}/build/native/bin/qixel_bench"]
    )
    y = float(output_of(*bench, "--yardstick"))
    rows = []
    for pictures in sets:
        for options in cases_for(pictures, in_wasm):
            error, seconds = (wasm if in_wasm else native)(pictures, options)
            paper = paper_infidelity(data, pictures.name, options.get("depth", 4))
            share = f"{error / paper:.2f}" if paper else ""
            flags = " ".join(f"--{name} {value}" for name, value in options.items())
            times = [duration(seconds), f"{seconds / y:,.0f}"]
            rows.append([pictures.name, f"`{flags}`", f"{error:.4f}", share, *times])
    header = ["pictures", "options", "infidelity", "share of the paper's", "time"]
    return table([*header, f"in Y = {duration(y)}"], rows, text_columns=2)


def worst(sets: list[Pictures]) -> str:
    rows = []
    for pictures in sets:
        errors = []
        with tempfile.TemporaryDirectory() as name:
            for depth in (1, 4):
                path = Path(name) / "set.npz"
                timed_compile(Pictures("", pictures.path, 1000), {"depth": depth}, path)
                errors.append(1 - np.load(path)["fidelities"])
        start, end = errors
        figures = [f"{end.mean():.4f}", f"{end.max():.4f}", str(end.argmax())]
        rows.append([pictures.name, *figures, f"{(end / start).max():.2f}"])
    return table(
        ["pictures", "mean infidelity", "worst", "its index", "worst share of depth 1"], rows
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the test data folder")
    parser.add_argument("--wasm", action="store_true", help="time the npm package in Node")
    parser.add_argument("--worst", action="store_true", help="find the worst of 1,000 pictures")
    arguments = parser.parse_args()
    data = arguments.data
    sets = [
        Pictures("mnist", data / "mnist/t10k-images-idx3-ubyte.gz", 16),
        Pictures("fashion", FASHION / "t10k-images-idx3-ubyte.gz", 16),
        Pictures("cifar", data / "cifar10-test-9000.npz", 8),
    ]
    if arguments.worst:
        print(worst(sets))
    else:
        sets.append(Pictures("imagenette 128", data / "imagenette", 30, 128))
        sets.append(Pictures("imagenette 256", data / "imagenette", 3, 256))
        print(targets(data, sets, arguments.wasm))


if __name__ == "__main__":
    main()
