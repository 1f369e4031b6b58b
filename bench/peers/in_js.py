"""The fused model of jax_fusion.py on TensorFlow.js and jax-js. This plans it; fused.mjs runs it.

The batch comes first. Each gate is a transposition that moves its wires to the end, and a product.
"""

import json
import math
import tempfile
from pathlib import Path
from typing import Any

import jax
import numpy as np
from jax import Array as Tensor

from bench.peers.jax_blocks import so4_blocks
from bench.peers.jax_fusion import BATCH, columns_of, groups
from bench.peers.jax_models import gates_of
from bench.peers.measure import Array
from bench.peers.vqc import Step, Vqc
from bench.report import output_of

PACKAGES = ("@tensorflow/tfjs-backend-wasm", "@jax-js/jax")
# Those that won some row, or came close.
SIMULATION_WIDTHS = [4, 3, 2, 5]
TRAINING_WIDTHS = [4, 5, 3]


def move(axes: list[int], wanted: list[int]) -> dict[str, list[int]]:
    """A shape and an order for `transpose`, in which axes that stay neighbours are one."""
    runs = [[BATCH]]
    for axis in wanted[1:]:
        if axes.index(axis) == axes.index(runs[-1][-1]) + 1:
            runs[-1].append(axis)
        else:
            runs.append([axis])
    before = sorted(runs, key=lambda run: axes.index(run[0]))
    shape = [-1 if BATCH in run else 2 ** len(run) for run in before]
    return {"shape": shape, "order": [before.index(run) for run in runs]}


def moves(axes: list[int], gates: list[tuple[int, ...]], last: list[int]) -> list[dict[str, Any]]:
    """The move before each gate, with the gate's columns; then the move that puts `last` last."""
    steps = []
    for own in [*gates, tuple(last)]:
        present = [axis for axis in own if axis in axes]
        others = [axis for axis in axes if axis not in present]
        columns = columns_of(own, present).tolist()
        steps.append({**move(axes, others + present), "rows": 2 ** len(own), "columns": columns})
        axes = [*others, *own]
    return steps


def run_job(job: dict[str, Any], inputs: dict[str, Any]) -> list[tuple[str, float, Array]]:
    """Each library's seconds and results."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "job.json").write_text(json.dumps(job, default=np.ndarray.tolist))
        for key, values in inputs.items():
            np.asarray(values, np.float32).tofile(folder / key)
        script = Path(__file__).with_name("fused.mjs")
        times = json.loads(output_of("node", "--no-liftoff", script, folder))
        return [(peer, s, np.fromfile(folder / peer, np.float32)) for peer, s in times.items()]


def time_simulation(arrays: dict[str, Array], width: int) -> list[tuple[str, float, Array]]:
    """Each library's seconds per circuit, and states."""
    chain, count = arrays["chain"].tolist(), len(arrays["angles"])
    blocks = so4_blocks(arrays["gates"], chain)
    members = [[blocks[i] for i in group] for group in groups([b.bond for b in blocks], width)]
    gates = [tuple(range(min(b.bond for b in m), max(b.bond for b in m) + 2)) for m in members]
    steps = moves([BATCH], gates, np.argsort(chain).tolist())
    for step, axes, own in zip(steps, gates, members, strict=False):
        step["blocks"] = [{**vars(b), "stride": 2 ** (axes[-2] - b.bond)} for b in own]
    steps[-1]["columns"] = []
    results = run_job({"steps": steps, "count": count}, {"angles": arrays["angles"]})
    return [(peer, s / count, states.reshape(count, -1)) for peer, s, states in results]


def time_training(vqc: Vqc, width: int) -> Step:
    """TensorFlow.js gets the fused gates ready, and stops at the gradient by their entries."""
    angles, *readout = (values.astype(np.float32) for values in vqc.parameters)
    gates = jax.eval_shape(lambda: gates_of(vqc, angles, width))
    measured = list(range(vqc.qubits))[-4 if readout else -1 :]
    steps = moves([BATCH, *range(vqc.qubits)], [gate.axes for gate in gates], measured)

    def entries(angles: Tensor, readout: list[Tensor]) -> Tensor:
        own = zip(gates_of(vqc, angles, width), steps, strict=False)
        parts = [gate.matrix[:, np.array(step["columns"])] for gate, step in own]
        parts += [128 * part for part in readout] or [np.eye(2), np.zeros(2)]
        return jax.numpy.concatenate([part.ravel() for part in parts])

    count = len(vqc.labels)
    classes = len(readout[1]) if readout else 2
    piece = math.gcd(count, max(1, 2**16 >> vqc.qubits))  # It stays in the cache.
    job = {"steps": steps, "labels": vqc.labels, "classes": classes, "piece": piece}
    inputs = {"states": vqc.states, "entries": jax.jit(entries)(angles, readout)}
    [(_, seconds, results)] = run_job(job, inputs)
    gradient = jax.jit(lambda slopes, *given: jax.vjp(entries, *given)[1](slopes))
    parts = jax.tree.leaves(gradient(results[1:], angles, readout))
    return Step(seconds, results[0], np.concatenate([np.ravel(part) for part in parts]))
