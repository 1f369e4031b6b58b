"""A training step, against fused JAX and TensorFlow.js, and Lightning's adjoint method."""

from functools import partial

import numpy as np
from pennylane_lightning import lightning_qubit_ops as lightning

from bench.peers import in_js, jax_models, ours, tables
from bench.peers.measure import Array, best_time
from bench.peers.settings import Settings
from bench.peers.vqc import Step, Vqc

METHOD = """Times are per sample. The demo's model learns MNIST's zeros and ones: as amplitudes on 6
and 8 qubits, and enlarged for 13 and 17. SU(4) is the paper's linear VQC at depth 4 on all ten
digits. All compute in single precision. qixel's step includes encoding the pixels and Adam. The
peers get ready states. JAX includes Adam, and Lightning, called through its C++ bindings, does not.
Lightning's adjoint method takes only gates of one parameter, so it has no SU(4) row. TensorFlow.js,
whose products and transpositions beat jax-js's here, gets the fused gates ready and stops at the
gradient by their entries; so it has no row for batch 1, where the gates are most of the work. The
losses agree to 1e-4 and the gradients to 1e-3."""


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
    row = tables.Row(timings[ours.NATIVE].work, timings)
    plans = jax_models.COMPLEX_PLANS if vqc.is_complex else jax_models.REAL_PLANS
    for plan in plans[: 1 if quick else None]:
        row.add(plan.peer, vqc.checked_seconds(plan.peer, jax_models.time_training(vqc, plan)))
    if not vqc.is_complex:
        row.add("Lightning", vqc.checked_seconds("Lightning", with_lightning(vqc)))
    for width in in_js.TRAINING_WIDTHS[: 1 if quick else None] if len(vqc.labels) > 1 else []:
        seconds = vqc.checked_seconds("TensorFlow.js", in_js.time_training(vqc, width))
        row.add("TensorFlow.js", seconds, in_js=True)
    return row


def run(settings: Settings) -> tuple[list[tables.Row], str]:
    rows = [compare(work, settings.quick) for work in ours.wanted_works("training", settings)]
    versions = tables.versions("jax", "optax", "pennylane-lightning", in_js.PACKAGES[0])
    return rows, f"{METHOD} {versions}"
