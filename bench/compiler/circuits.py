"""Running qixel's compiler, and judging any compiler's circuit with Qiskit.

States have wire 0 as the most significant bit, and wire i is qubit i of a circuit.
"""

import tempfile
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from qiskit import QuantumCircuit, qasm2, transpile
from qiskit.quantum_info import Statevector

from bench.report import qixel

State: TypeAlias = NDArray[np.float64]


def infidelity(circuit: QuantumCircuit, state: State) -> float:
    return 1 - float(abs(np.vdot(state, Statevector(circuit.reverse_bits()).data))) ** 2


def with_cnots(circuit: QuantumCircuit) -> QuantumCircuit:
    """The same circuit in one-qubit gates and CNOTs between any pairs."""
    return transpile(circuit, basis_gates=["u", "cx"], optimization_level=2, seed_transpiler=0)


def exported(circuit_set: Path) -> list[QuantumCircuit]:
    """A set's circuits, as Qiskit reads them from qixel's OpenQASM."""
    with tempfile.TemporaryDirectory() as folder:
        qixel("export", circuit_set, "-o", f"{folder}/qasm/")
        return [qasm2.load(file) for file in sorted(Path(folder).glob("qasm/*.qasm"))]
