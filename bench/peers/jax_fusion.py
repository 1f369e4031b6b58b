"""A fused simulator in JAX for blocks on a line.

XLA is slow on 4x4 products but reaches the peak on large ones. So neighbouring blocks are merged
into dense gates on several wires, and each of those is one matrix product over the whole batch.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array as Tensor

from bench.peers.measure import Array

BATCH = -1  # Names an axis, as the places on the line do.
PART = -2  # The axis of real and imaginary parts.


@dataclass(frozen=True)
class Plan:
    width: int  # The most wires in a gate.
    batch_last: bool = False  # Else it comes first, and each gate's wires are moved to the end.

    @property
    def peer(self) -> str:
        return "JAX, 4x4 blocks" if self.width == 2 else "JAX, wide gates"


class State(NamedTuple):
    values: Tensor
    axes: list[int]  # A place that is not listed is still |0>.

    def arranged(self, axes: list[int]) -> Tensor:
        return self.values.transpose([self.axes.index(axis) for axis in axes])


@jax.tree_util.register_dataclass
@dataclass
class Gate:
    matrix: Tensor
    axes: tuple[int, ...] = field(metadata={"static": True})


def groups(bonds: list[int], width: int) -> list[list[int]]:
    """The blocks of each gate. Greedy: the next gate lies where it takes in the most blocks."""
    rest = list(range(len(bonds)))

    def within(first: int) -> list[int]:
        taken, blocked = [], set[int]()
        for block in rest:
            places = {bonds[block], bonds[block] + 1}
            if first <= bonds[block] <= first + width - 2 and not places & blocked:
                taken.append(block)
            else:
                blocked |= places
        return taken

    result = []
    while rest:
        result.append(max(map(within, range(max(bonds) + 1)), key=len))
        rest = [block for block in rest if block not in result[-1]]
    return result


def selection(axes: tuple[int, ...], present: list[int]) -> tuple[slice | int, ...]:
    """Picks the columns of a gate in which its other wires are still 0."""
    return tuple(slice(None) if axis in present else 0 for axis in axes)


def columns_of(axes: tuple[int, ...], present: list[int]) -> Array:
    return np.ravel(np.arange(2 ** len(axes)).reshape([2] * len(axes))[selection(axes, present)])


def apply(gate: Gate, state: State, batch_last: bool) -> State:
    present = [axis for axis in gate.axes if axis in state.axes]
    others = [axis for axis in state.axes if axis not in present]
    columns = selection(gate.axes, present)
    rows = len(gate.matrix)
    matrix = gate.matrix.reshape(rows, *(2 for _ in gate.axes))[:, *columns].reshape(rows, -1)
    if batch_last:
        before = [axis for axis in others if 0 <= axis < gate.axes[0]]
        axes = [*before, *gate.axes, *others[len(before) :]]
        stack = state.values.reshape(2 ** len(before), matrix.shape[1], -1)
        values = jnp.broadcast_to(matrix, (len(stack), *matrix.shape)) @ stack
    else:
        axes = [*others, *gate.axes]
        values = state.arranged(others + present).reshape(-1, matrix.shape[1]) @ matrix.T
    return State(values.reshape([-1 if axis == BATCH else 2 for axis in axes]), axes)


def fuse(blocks: Tensor, bonds: list[int], width: int) -> list[Gate]:
    gates = []
    for first, *others in groups(bonds, width):
        used = [bonds[block] for block in (first, *others)]
        axes = tuple(range(min(used), max(used) + 2))
        above, below = (jnp.eye(2**n) for n in (bonds[first] - min(used), max(used) - bonds[first]))
        matrix = jnp.kron(jnp.kron(above, blocks[first]), below)
        product = State(matrix.reshape(*(2 for _ in axes), -1), [*axes, BATCH])
        for block in others:
            product = apply(Gate(blocks[block], (bonds[block], bonds[block] + 1)), product, True)
        gates.append(Gate(product.values.reshape(matrix.shape), axes))
    return gates


def as_real(gate: Gate) -> Gate:
    """A complex gate as a real one of twice the size, which XLA multiplies faster. Batch first."""
    real, imaginary = gate.matrix.real, gate.matrix.imag
    return Gate(jnp.block([[real, -imaginary], [imaginary, real]]), (PART, *gate.axes))
