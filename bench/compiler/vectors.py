"""Infidelity beside qclib's loaders at equal CNOTs, on distributions and a ground state.

qclib takes no budget, so each of its settings runs, and qixel gets the CNOTs of each circuit that
no other of qclib's beats. qclib's CNOTs join any pairs, and are counted after Qiskit's optimiser.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np
from qclib.state_preparation import BaaLowRankInitialize, LowRankInitialize
from qiskit import QuantumCircuit
from qiskit.quantum_info import SparsePauliOp
from qiskit.transpiler import TranspilerError
from scipy import stats
from scipy.sparse.linalg import eigsh

from bench.compiler.circuits import State, exported, infidelity, with_cnots
from bench.report import qixel, table

QUBITS = 10
RANKS = (1, 2, 4)
LOSSES = (0.2, 0.1, 0.05, 0.01, 0.001)


def ising_ground_state() -> State:
    """Of an open chain at its critical point."""
    bonds = [("ZZ", [site, site + 1], -1) for site in range(QUBITS - 1)]
    fields = [("X", [site], -1) for site in range(QUBITS)]
    energy = SparsePauliOp.from_sparse_list(bonds + fields, QUBITS).to_matrix(sparse=True).real
    state: State = np.abs(eigsh(energy, k=1, which="SA", v0=np.ones(2**QUBITS))[1][:, 0])
    return state


def states() -> dict[str, State]:
    """A distribution's amplitudes are the roots of its density on an even grid."""
    grid = (np.arange(2**QUBITS) + 0.5) / 2**QUBITS
    vectors = {
        "normal": np.sqrt(stats.norm.pdf(8 * grid - 4)),
        "log-normal": np.sqrt(stats.lognorm.pdf(5 * grid, 0.5)),
        "Ising": ising_ground_state(),
    }
    return {name: vector / np.linalg.norm(vector) for name, vector in vectors.items()}


def qclib_circuits(state: State) -> Iterator[tuple[str, QuantumCircuit]]:
    gates = {f"low rank {n}": LowRankInitialize(state, opt_params={"lr": n}) for n in RANKS}
    for loss in LOSSES:
        for strategy, low_rank in product(("greedy", "canonical"), (False, True)):
            options = {"max_fidelity_loss": loss, "strategy": strategy, "use_low_rank": low_rank}
            setting = f"approximate {loss:g}, {strategy}{', low rank' * low_rank}"
            gates[setting] = BaaLowRankInitialize(state, opt_params=options)
    for setting, gate in gates.items():
        try:
            yield setting, with_cnots(gate.definition.reverse_bits())
        except (ValueError, TranspilerError) as error:  # Its isometries can lose unitarity.
            print(f"qclib fails at {setting}: {error}", file=sys.stderr)


def best_of_qclib(state: State, most_cnots: int) -> Iterator[tuple[int, float, str]]:
    """CNOTs, infidelity and setting of each circuit that beats all those with no more CNOTs."""
    points = [
        (circuit.count_ops().get("cx", 0), infidelity(circuit, state), setting)
        for setting, circuit in qclib_circuits(state)
    ]
    lowest = 1.0
    for cnots, error, setting in sorted(points):
        if error < 0.999 * lowest and 0 < cnots <= most_cnots:
            yield cnots, error, setting
        lowest = min(lowest, error)


def qixel_infidelity(state: State, cnots: int, options: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        given, compiled = Path(folder, "state.npy"), Path(folder, "set.npz")
        np.save(given, state)
        qixel("compile", given, "--cnots", cnots, *options.split(), "-o", compiled)
        [circuit] = exported(compiled)
    if circuit.count_ops().get("cx", 0) > cnots:
        raise SystemExit(f"qixel exceeded its budget of {cnots} CNOTs")
    return infidelity(circuit, state)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--most", type=int, default=200, help="CNOTs (default 200)")
    most_cnots = parser.parse_args().most
    runs = {
        "qixel, on a line": "--effort normal",
        "best effort, on a line": "--effort best",
        "best effort, any pairs": "--effort best --connectivity all",
    }
    rows = []
    for name, state in states().items():
        for cnots, error, setting in best_of_qclib(state, most_cnots):
            ours = (qixel_infidelity(state, cnots, options) for options in runs.values())
            rows.append([name, setting, str(cnots), *(f"{e:.1e}" for e in (error, *ours))])
    print(table(["state", "qclib's setting", "CNOTs", "qclib, any pairs", *runs], rows, 2))


if __name__ == "__main__":
    main()
