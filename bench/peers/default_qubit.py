"""The demo's training step as the demo runs it: PennyLane's `default.qubit` under `jax.jit`."""

import time
from typing import Any

import jax
import optax
import pennylane as qml
from jax import Array as Tensor

from bench.peers import jax_models, ours, tables
from bench.peers.settings import Settings
from bench.peers.vqc import Vqc


def run(settings: Settings) -> tuple[list[tables.Row], str]:
    timings = ours.time_group("training", settings)[0]
    vqc = Vqc(timings)

    def circuit(angles: Tensor, state: Tensor) -> Any:
        qml.StatePrep(state, wires=range(vqc.qubits))
        rest = iter(angles)
        for is_cnot, wire, target in vqc.gates.tolist():
            if is_cnot:
                qml.CNOT([wire, target])
            else:
                qml.RY(next(rest), wire)
        return qml.probs(vqc.qubits - 1)

    device = qml.device("default.qubit", wires=vqc.qubits)
    model = jax.vmap(jax.jit(qml.QNode(circuit, device, interface="jax")), in_axes=(None, 0))

    def loss(parameters: list[Tensor], states: Tensor, labels: Tensor) -> Any:
        scores = model(parameters[0], states)
        return optax.softmax_cross_entropy_with_integer_labels(scores, labels).mean()

    start = time.process_time()
    step = jax_models.time_adam_step(vqc, jax.value_and_grad(loss), vqc.states, vqc.labels)
    spent = time.process_time() - start
    peers = {"`default.qubit`": vqc.checked_seconds("default.qubit", step)}
    row = tables.Row(timings[ours.NATIVE].work, timings, peers)
    method = f"""The first step above, as the demo runs it: PennyLane's `default.qubit` under
    `jax.jit`, here in single precision. Compiling and warming up take {spent:.0f} s, which is not
    counted. {tables.versions("pennylane", "jax")}"""
    return [row], method
