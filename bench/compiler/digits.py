"""Infidelity against CNOTs for qixel and other compilers, on the first MNIST test digits.

Every circuit is simulated by Qiskit; qixel's from their exported OpenQASM. Times are CPU times.
"""

import argparse
import csv
import resource
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.ticker import LogLocator
from qiskit import QuantumCircuit

from bench import report
from bench.compiler import compilers
from bench.compiler.circuits import State, exported, infidelity
from bench.report import qixel

CNOTS_PER_LAYER = 20
DEPTHS = (1, 2, 3, 4, 6, 8)
TIMED_DEPTH = 3  # Also two layers of aqc-tensor's three-CNOT gates.
RUNS = {
    "qixel `--layout paper` (our optimiser)": [f"--layout paper --depth {d}" for d in DEPTHS],
    "qixel `--layout folded` (and our chain)": [f"--layout folded --depth {d}" for d in DEPTHS],
    "qixel `--layout auto` (the default)": [f"--depth {d}" for d in DEPTHS],
    "qixel `--effort best --cnots N` (blocks placed per digit)": [
        f"--effort best --cnots {cnots}" for cnots in (60, 80)
    ],
}


@dataclass
class Point:
    cnots: int
    infidelity: float
    seconds: float | None = None


def cpu_seconds() -> float:
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def point_of(circuits: list[QuantumCircuit], states: State, seconds: float) -> Point:
    """A real two-qubit gate counts as two CNOTs, the fewest that such a gate takes in general."""
    cnots = max(
        sum(1 if gate.name == "cx" else 2 for gate in circuit.data if len(gate.qubits) == 2)
        for circuit in circuits
    )
    return Point(cnots, fmean(map(infidelity, circuits, states)), seconds / len(states))


def measure_peer(compile_one: Callable[[State], QuantumCircuit], states: State) -> Point:
    start = cpu_seconds()
    circuits = [compile_one(state) for state in states]
    return point_of(circuits, states, cpu_seconds() - start)


def measure_qixel(images: Path, states: State, options: str, work: Path) -> Point:
    stored = work / "set.npz"
    start = cpu_seconds()
    qixel("compile", images, *options.split(), "--limit", len(states), "--threads", 1, "-o", stored)
    seconds = cpu_seconds() - start
    return point_of(exported(stored), states, seconds)


def read_reference(path: Path, count: int) -> list[Point]:
    with path.open() as file:
        rows = [row for row in csv.DictReader(file) if row["data"] == "mnist"][:count]
    if len(rows) < count:
        raise SystemExit(f"{path} has only {len(rows)} digits")
    return [
        Point(CNOTS_PER_LAYER * depth, fmean(float(row[f"d{depth}"]) for row in rows))
        for depth in DEPTHS
    ]


def table(results: dict[str, list[Point]]) -> str:
    """A circuit stands under the smallest CNOT budget that it fits."""
    budgets = [CNOTS_PER_LAYER * depth for depth in DEPTHS]
    timed = CNOTS_PER_LAYER * TIMED_DEPTH
    header = ["CNOTs, at most", *map(str, budgets), f"CPU time a digit, at {timed}"]
    rows = []
    for name, points in results.items():
        at = {min(b for b in budgets if b >= point.cnots): point for point in points}
        cells = [f"{at[budget].infidelity:.4f}" if budget in at else "" for budget in budgets]
        seconds = at[timed].seconds
        rows.append([name, *cells, "" if seconds is None else report.duration(seconds)])
    return report.table(header, rows)


def plot(results: dict[str, list[Point]], count: int, path: Path) -> None:
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "qixel"})
    figure, axes = plt.subplots(figsize=(7.5, 5.4), layout="constrained")
    for name, points in results.items():
        style = "o-" if name.startswith("qixel") else "s--"
        cnots, infidelities = [p.cnots for p in points], [p.infidelity for p in points]
        size = 9 if "folded" in name else 4  # So that it shows where the default equals it.
        axes.semilogy(cnots, infidelities, style, markersize=size, label=name.replace("`", ""))
    axes.set(xlabel="CNOTs, between neighbours on a line", ylabel="mean infidelity")
    axes.set_title(f"The first {count} MNIST test digits, 11 qubits")
    axes.grid(which="both", alpha=0.25)
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.yaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_minor_formatter("")
    figure.legend(loc="outside lower center", ncols=2, fontsize="small")
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("images", type=Path, help="MNIST's t10k-images-idx3-ubyte, plain or gzip")
    parser.add_argument("--reference", type=Path, help="CSV of what the paper's code reaches")
    parser.add_argument("--count", type=int, default=8, help="digits (default 8)")
    parser.add_argument(
        "--aqc-layers", type=int, nargs="*", choices=range(1, 6), default=[], help="besides 2"
    )
    args = parser.parse_args()

    results: dict[str, list[Point]] = {}
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        qixel("encode", args.images, "--limit", args.count, "-o", work / "states.npy")
        states = np.load(work / "states.npy")
        ours = {
            name: [measure_qixel(args.images, states, options, work) for options in runs]
            for name, runs in RUNS.items()
        }
    compilers.mps_layers(states[0], max(DEPTHS))  # Warms up Numba.
    results["mps-to-circuit"] = [
        measure_peer(partial(compilers.mps_layers, layers=depth), states) for depth in DEPTHS
    ]
    results["qiskit-addon-aqc-tensor"] = [
        measure_peer(partial(compilers.aqc_tensor, layers=layers), states)
        for layers in sorted({2, *args.aqc_layers})
    ]
    if args.reference:
        results["the paper's code (recorded)"] = read_reference(args.reference, len(states))
    results |= ours
    exact = measure_peer(compilers.exact, states)

    text = (
        f"Mean infidelity on the first {len(states)} MNIST test digits.\n\n{table(results)}\n\n"
        f"Qiskit's `StatePreparation` takes {exact.cnots:,} CNOTs between any pairs for an "
        f"infidelity of {abs(exact.infidelity):.0e}, in {exact.seconds:.3g} s.\n"
    )
    plot(results, len(states), report.ROOT / "docs/compilers.svg")
    print(text, end="")


if __name__ == "__main__":
    main()
