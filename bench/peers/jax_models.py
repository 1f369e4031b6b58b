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

# Those that won some row, or came close, among the widths and forms that were tried. A quick run
# takes the first.
SIMULATION_PLANS = [Plan(4), Plan(3), Plan(2)]
REAL_PLANS = [Plan(w, batch_last=True) for w in (6, 5, 2)] + [Plan(5), Plan(4), Plan(2)]
COMPLEX_PLANS = [Plan(5), Plan(6), Plan(2)]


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


def gates_of(vqc: Vqc, angles: Tensor, width: int) -> list[Gate]:
    if vqc.is_complex:
        return [as_real(gate) for gate in fuse(su4_matrices(angles), vqc.bonds, width)]
    blocks = so4_blocks(vqc.gates, list(range(vqc.qubits)))
    return fuse(so4_matrices(blocks, angles), vqc.bonds, width)


def scores_of(state: State, qubits: int, readout: Parameters) -> Tensor:
    """The demo measures the last wire. The paper measures four, and maps them to scores."""
    kept = [BATCH, *range(qubits - (4 if readout else 1), qubits)]
    summed = [i for i, axis in enumerate(state.axes) if axis not in kept]
    marginal = State((state.values**2).sum(summed), [a for a in state.axes if a in kept])
    probabilities = marginal.arranged(kept).reshape(-1, 2 ** (len(kept) - 1))
    return 128 * (probabilities @ readout[0].T + readout[1]) if readout else probabilities


def time_training(vqc: Vqc, plan: Plan) -> Step:
    count, wires = len(vqc.labels), range(vqc.qubits)
    axes = [*wires, BATCH] if plan.batch_last else [BATCH, *wires]
    # A batch is taken in pieces that stay in the cache. Narrow gates leave more states to keep.
    piece = min(count, max(1, 2 ** (16 if plan.width == 2 else 18) >> vqc.qubits))

    def piece_loss(shared: tuple[list[Gate], Parameters], states: Tensor, labels: Tensor) -> Any:
        gates, readout = shared
        state = State(states.reshape([piece if axis == BATCH else 2 for axis in axes]), axes)
        for gate in gates:
            state = apply(gate, state, plan.batch_last)
        scores = scores_of(state, vqc.qubits, readout)
        return optax.softmax_cross_entropy_with_integer_labels(scores, labels).sum() / count

    def loss_and_gradient(parameters: Parameters, states: Tensor, labels: Tensor) -> Any:
        # The gates are built, and differentiated, once for all pieces.
        shared, back = jax.vjp(lambda p: (gates_of(vqc, p[0], plan.width), p[1:]), parameters)

        def add_piece(sums: Any, batch: tuple[Tensor, Tensor]) -> tuple[Any, None]:
            return jax.tree.map(jnp.add, sums, jax.value_and_grad(piece_loss)(shared, *batch)), None

        zeros = (jnp.zeros(()), jax.tree.map(jnp.zeros_like, shared))
        (loss, by_shared), _ = jax.lax.scan(add_piece, zeros, (states, labels))
        return loss, back(by_shared)[0]

    pieces = vqc.states.reshape(-1, piece, 2**vqc.qubits)
    arranged = pieces.swapaxes(1, 2) if plan.batch_last else pieces
    return time_adam_step(vqc, loss_and_gradient, arranged, vqc.labels.reshape(-1, piece))
