"""A training step, against fused JAX and Lightning's adjoint method."""

from functools import partial

import numpy as np
from pennylane_lightning import lightning_qubit_ops as lightning

from bench.peers import jax_models, ours, tables
from bench.peers.measure import Array, best_time
from bench.peers.vqc import Step, Vqc

METHOD = """The demo's model learns MNIST's zeros and ones, enlarged for 13 and 17 qubits. SU(4) is
the paper's linear VQC at depth 4 on all ten digits. Its arithmetic is 16 Y, or 5,242,880
multiply-adds a sample: four passes (forward, the state back, the cotangent back, and their outer
product) of 327,680 complex multiply-adds, each of which is four real ones. The goal is 1.3 times
that. All compute in single precision. qixel's step includes encoding the pixels and Adam. The peers
get ready states. JAX includes Adam, and Lightning, called through its C++ bindings, does not.
Lightning's adjoint method takes only gates of one parameter, so it has no SU(4) row. The losses
agree to 1e-4 and the gradients to 1e-3."""


def with_lightning(vqc: Vqc) -> Step:
    state = lightning.StateVectorC64(vqc.qubits)
    angles = iter(vqc.parameters[0])
    gates = [
        ("CNOT", [], [wire, target]) if is_cnot else ("RY", [next(angles)], [wire])
        for is_cnot, wire, target in vqc.gates.tolist()
    ]
    forward = [partial(getattr(state, name), wires, False, given) for name, given, wires in gates]
    count = len(gates)
    no_matrices: list[Array] = [np.empty(0, np.complex64)] * count
    no_controls = [()] * count
    operations = lightning.algorithms.create_ops_listC64(
        *zip(*gates, strict=True), [False] * count, no_matrices, no_controls, no_controls
    )
    last_z = lightning.observables.NamedObsC64("PauliZ", [vqc.qubits - 1])
    measure, adjoint = lightning.MeasurementsC64(state), lightning.algorithms.AdjointJacobianC64()
    trained = list(range(len(vqc.parameters[0])))
    inputs = vqc.states.astype(np.complex64)
    z, jacobian = np.empty(len(inputs)), np.empty((len(inputs), len(trained)))

    def differentiate() -> None:
        for i, amplitudes in enumerate(inputs):
            state.updateData(amplitudes)
            for gate in forward:
                gate()
            z[i] = measure.expval(last_z)
            jacobian[i] = adjoint(state, [last_z], operations, trained)

    seconds = best_time(differentiate)
    # The scores are the wire's two probabilities, and z is the first less the second.
    sign = 1 - 2 * vqc.labels
    by_z = -sign / (1 + np.exp(sign * z))
    return Step(seconds, np.logaddexp(0, -sign * z).mean(), by_z @ jacobian / len(z))


def compare(timings: ours.Timings, quick: bool) -> tables.Row:
    vqc = Vqc(timings)
    plans = jax_models.COMPLEX_PLANS if vqc.is_complex else jax_models.REAL_PLANS
    steps = [(p.peer, jax_models.time_training(vqc, p)) for p in plans[: 1 if quick else None]]
    if not vqc.is_complex:
        steps.append(("Lightning", with_lightning(vqc)))
    peers: dict[str, float] = {}
    for name, step in steps:
        peers[name] = min(vqc.checked_seconds(name, step), peers.get(name, np.inf))
    goal = 5 if vqc.is_complex else 20 if vqc.qubits == 11 else 10
    return tables.Row(ours.widest(timings).work, timings, peers, goal)


def run(quick: bool) -> tuple[str, str]:
    works = ours.time_group("training")
    rows = [compare(timings, quick) for timings in ([works[0], works[-1]] if quick else works)]
    rows[0].wasm_has_goals = True
    versions = tables.versions("jax", "optax", "pennylane-lightning")
    return tables.comparison("step, per sample", rows), f"{METHOD} {versions}"
