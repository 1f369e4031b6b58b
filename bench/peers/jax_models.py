"""Simulation and training on the fused JAX simulator, in single precision under `jit`."""

from collections.abc import Callable
from typing import Any, TypeAlias

import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax import Array as Tensor

from bench.peers.jax_blocks import so4_blocks, so4_matrices, su4_matrices
from bench.peers.jax_fusion import BATCH, Gate, Plan, State, apply, as_real, fuse
from bench.peers.measure import Array, best_time
from bench.peers.vqc import Step, Vqc

Parameters: TypeAlias = list[Tensor]

# Each is the fastest for some row, or close to it, among widths 2 to 7 in both forms.
SIMULATION_PLANS = [Plan(w, b) for w in (2, 3, 4, 5, 6) for b in (False, True)]
REAL_PLANS = [
    Plan(6, True),
    Plan(2, True),
    Plan(2, False),
    Plan(4, False),
    Plan(5, False),
    Plan(5, True),
]
COMPLEX_PLANS = [
    Plan(4, False),
    Plan(2, False),
    Plan(5, False),
    Plan(3, False),
    Plan(4, True),
    Plan(2, True),
]
CACHED_AMPLITUDES = 1 << 18  # A larger batch is taken in pieces.


def time_jit(function: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    compiled, on_device = jax.jit(function), jax.device_put(arguments)
    result = jax.block_until_ready(compiled(*on_device))
    return best_time(lambda: jax.block_until_ready(compiled(*on_device))), result


def time_simulation(arrays: dict[str, Array], plan: Plan) -> tuple[float, Array]:
    """The seconds per circuit, and the states."""
    chain = arrays["chain"].tolist()
    blocks = so4_blocks(arrays["gates"], chain)

    def simulate(angles: Tensor) -> Tensor:
        state = State(jnp.ones(1), [BATCH])
        for gate in fuse(so4_matrices(blocks, angles), [b.bond for b in blocks], plan.width):
            state = apply(gate, state, plan.batch_last)
        return state.arranged([BATCH, *np.argsort(chain).tolist()]).ravel()

    seconds, states = time_jit(jax.vmap(simulate), arrays["angles"].astype(np.float32))
    return seconds / len(states), np.asarray(states)


def time_adam_step(vqc: Vqc, loss_and_gradient: Callable[..., Any], *batch: Array) -> Step:
    adam = optax.adam(0.01)

    def step(parameters: Parameters, moments: Any, *batch: Tensor) -> tuple[Any, ...]:
        loss, gradient = loss_and_gradient(parameters, *batch)
        updates, moments = adam.update(gradient, moments)
        return loss, gradient, optax.apply_updates(parameters, updates), moments

    start = [values.astype(np.float32) for values in vqc.parameters]
    seconds, (loss, gradient, *_) = time_jit(step, start, adam.init(start), *batch)
    return Step(seconds, float(loss), np.concatenate([np.ravel(part) for part in gradient]))


def time_training(vqc: Vqc, plan: Plan) -> Step:
    wires, count = list(range(vqc.qubits)), len(vqc.labels)
    axes = [*wires, BATCH] if plan.batch_last else [BATCH, *wires]
    piece = min(count, max(1, CACHED_AMPLITUDES >> vqc.qubits))
    pieces = vqc.states.reshape(-1, piece, 2**vqc.qubits)
    gate_axes: list[list[int]] = []

    def constants(parameters: Parameters) -> tuple[list[Tensor], Parameters]:
        angles, *readout = parameters
        if vqc.is_complex:
            gates = fuse(su4_matrices(angles), vqc.bonds, plan.width)
            gates = gates if plan.batch_last else [as_real(gate) for gate in gates]
        else:
            gates = fuse(so4_matrices(so4_blocks(vqc.gates, wires), angles), vqc.bonds, plan.width)
        gate_axes[:] = [gate.axes for gate in gates]
        return [gate.matrix for gate in gates], readout

    def piece_loss(shared: tuple[list[Tensor], Parameters], states: Tensor, labels: Tensor) -> Any:
        matrices, readout = shared
        state = State(states.reshape([piece if axis == BATCH else 2 for axis in axes]), axes)
        for gate in map(Gate, matrices, gate_axes):
            state = apply(gate, state, plan.batch_last)
        kept = [BATCH, *wires[-4 if readout else -1 :]]
        summed = [i for i, axis in enumerate(state.axes) if axis not in kept]
        marginal = State(
            (state.values * state.values.conj()).real.sum(summed),
            [a for a in state.axes if a in kept],
        )
        scores = marginal.arranged(kept).reshape(piece, -1)
        if readout:
            scores = 128 * (scores @ readout[0].T + readout[1])
        return optax.softmax_cross_entropy_with_integer_labels(scores, labels).sum() / count

    def loss_and_gradient(parameters: Parameters, states: Tensor, labels: Tensor) -> Any:
        shared, to_parameters = jax.vjp(constants, parameters)

        def add_piece(sums: Any, batch: tuple[Tensor, Tensor]) -> tuple[Any, None]:
            return jax.tree.map(jnp.add, sums, jax.value_and_grad(piece_loss)(shared, *batch)), None

        zeros = (jnp.zeros(()), jax.tree.map(jnp.zeros_like, shared))
        (loss, by_shared), _ = jax.lax.scan(add_piece, zeros, (states, labels))
        return loss, to_parameters(by_shared)[0]

    arranged = pieces.swapaxes(1, 2) if plan.batch_last else pieces
    return time_adam_step(vqc, loss_and_gradient, arranged, vqc.labels.reshape(-1, piece))
