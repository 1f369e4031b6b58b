"""A training step as qixel_bench took it, for a peer to repeat."""

from typing import NamedTuple

import numpy as np

from bench.peers import ours
from bench.peers.measure import Array, check_close

DEPTH = 4


class Step(NamedTuple):
    seconds: float  # For the whole batch.
    loss: float
    gradient: Array


class Vqc:
    """The demo's model, or the paper's of SU(4) blocks, with one batch. See docs/method.md."""

    def __init__(self, timings: ours.Timings) -> None:
        arrays = timings[ours.NATIVE].arrays
        self.timings = timings
        self.states = arrays["states"]
        self.labels = arrays["labels"].astype(np.int32)
        self.parameters = [arrays[name] for name in ("angles", "weights", "bias") if name in arrays]
        self.is_complex = "weights" in arrays
        self.qubits = self.states.shape[1].bit_length() - 1
        self.bonds = list(range(self.qubits - 1)) * DEPTH

    @property
    def gates(self) -> Array:
        """The demo's circuit, as a circuit set holds it: (0, wire, 0) is RY and (1, ...) CNOT."""
        rows = [(0, wire, 0) for wire in range(self.qubits)]
        for wire in self.bonds:
            rows += [(1, wire, wire + 1), (0, wire, 0), (0, wire + 1, 0)] * 2
        return np.array(rows)

    def checked_seconds(self, peer: str, step: Step) -> float:
        """The peer's time per sample, if its loss and gradient are qixel's on every target."""
        for target, timing in self.timings.items():
            what = f"{timing.work}, {peer} and {target}"
            check_close(f"{what}, loss", timing.arrays["loss"], np.array(step.loss), 1e-4)
            check_close(f"{what}, gradient", timing.arrays["gradient"], step.gradient, 1e-3)
        return step.seconds / len(self.labels)
