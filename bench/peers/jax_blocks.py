"""The matrices of a circuit's two-qubit blocks in JAX, all computed at once from its angles."""

from dataclasses import dataclass, field

import jax.numpy as jnp
import numpy as np
from jax import Array as Tensor

from bench.peers.measure import Array

NO_ANGLE = -1
PAULIS = np.array([[[1, 0], [0, 1]], [[0, 1], [1, 0]], [[0, -1j], [1j, 0]], [[1, 0], [0, -1]]])
PAULI_PAIRS = np.array([np.kron(a, b) for a in PAULIS for b in PAULIS][1:], np.complex64)


@dataclass
class So4Block:
    """On places `bond` and `bond + 1`: up to three pairs of RY gates, with CNOTs between."""

    bond: int
    angles: Array = field(default_factory=lambda: np.full((3, 2), NO_ANGLE))  # Their indices.
    cnots: list[list[int]] = field(default_factory=list)  # As permutations of four amplitudes.


def so4_blocks(gates: Array, chain: list[int]) -> list[So4Block]:
    """Groups the rows of a circuit set's `gates`."""
    blocks: list[So4Block] = []
    last: dict[int, So4Block] = {}
    leading: dict[int, int] = {}
    angles = iter(range(len(gates)))
    for is_cnot, wire, target in gates.tolist():
        place, other = chain.index(wire), chain.index(target)
        if not is_cnot and place in last:
            block = last[place]
            block.angles[len(block.cnots), place - block.bond] = next(angles)
        elif not is_cnot:
            leading[place] = next(angles)
        else:
            if place not in last or last[place] is not last.get(other) or last[place].cnots[1:]:
                block = last[place] = last[other] = So4Block(min(place, other))
                block.angles[0] = [leading.pop(block.bond + side, NO_ANGLE) for side in (0, 1)]
                blocks.append(block)
            last[place].cnots.append([0, 1, 3, 2] if place < other else [0, 3, 2, 1])
    return blocks


def small_product(a: Tensor, b: Tensor) -> Tensor:
    """`a @ b` for stacks of 4x4 matrices, in a form that XLA fuses."""
    return (a[..., :, :, None] * b[..., None, :, :]).sum(-2)


def so4_matrices(blocks: list[So4Block], angles: Tensor) -> Tensor:
    halves = jnp.append(angles / 2, 0)[np.array([block.angles for block in blocks])]
    cos, sin = jnp.cos(halves), jnp.sin(halves)
    ry = jnp.stack([cos, -sin, sin, cos], -1).reshape(-1, 3, 2, 2, 2)
    pairs = (ry[:, :, 0, :, None, :, None] * ry[:, :, 1, None, :, None, :]).reshape(-1, 3, 4, 4)
    cnots = np.array([[*block.cnots, [0, 1, 2, 3]][:2] for block in blocks])
    matrices = pairs[:, 0]
    for i in (0, 1):
        turned = jnp.take_along_axis(pairs[:, i + 1], cnots[:, i, None, :], axis=-1)
        matrices = small_product(turned, matrices)
    return matrices


def su4_matrices(angles: Tensor) -> Tensor:
    """exp(i sum t P) for each 15 angles, by a series that suits the paper's small ones."""
    small = jnp.tensordot(angles.reshape(-1, 15) / 8, 1j * PAULI_PAIRS, 1)
    matrices = jnp.eye(4) + small / 6
    for term in range(5, 0, -1):
        matrices = jnp.eye(4) + small @ matrices / term
    for _ in range(3):
        matrices = matrices @ matrices
    return matrices
