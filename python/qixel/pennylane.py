"""Shallow circuits in place of PennyLane's `StatePrep` and `AmplitudeEmbedding`.

Both calls take the options of `qixel.compile`. A state that is complex, traced by JAX or being
differentiated keeps PennyLane's exact preparation.
"""

from collections.abc import Callable, Mapping
from typing import Any, Unpack

import numpy as np
import pennylane as qml

from . import _core, _options
from ._preparation import prepare

__all__ = ["decompositions", "shorten"]

_GATES = {"ry": qml.RY, "rz": qml.RZ, "u3": qml.U3, "cnot": qml.CNOT}


def _quantum_function(program: _core.Program, parameters: int) -> Callable[..., Any]:
    gates, qubits, measured, phase = (
        program.gates(),
        program.qubits,
        program.measured,
        program.phase,
    )

    def template(angles: Any, wires: Any = None) -> Any:
        wires = list(range(qubits) if wires is None else wires)
        if len(wires) != qubits:
            raise ValueError(f"the circuit has {qubits} wires, not {len(wires)}")
        angles = np.asarray(angles) if isinstance(angles, list | tuple) else angles
        if angles.shape[-1:] != (parameters,):
            raise ValueError(f"expected rows of {parameters} angles, not {tuple(angles.shape)}")
        open_angles = (angles[..., index] for index in range(parameters))
        for name, on, fixed in gates:
            _GATES[name](*(next(open_angles, a) for a in fixed), wires=[wires[w] for w in on])
        if phase:
            qml.GlobalPhase(-phase)
        # PennyLane takes the first wire as the highest bit, and the first measured is the lowest.
        return qml.probs(wires=[wires[w] for w in reversed(measured)]) if measured else None

    def circuit(wires: Any = None) -> Any:
        return template((), wires)

    return template if parameters else circuit


def _apply_shallow(state: Any, wires: Any, options: Mapping[str, Any]) -> bool:
    """Queues the gates, or returns False."""
    if hasattr(state, "toarray") or qml.math.is_abstract(state) or qml.math.requires_grad(state):
        return False
    states = np.asarray(qml.math.toarray(state))
    is_batch = states.ndim == 2
    if is_batch and (options.get("fidelity") or options.get("psnr")):
        raise ValueError("a batch of states shares its gates, so give cnots or depth, not a goal")
    shared: dict[str, Any] = {"shared_layout": True} if is_batch else {}
    prepared = prepare(np.atleast_2d(states), {**shared, **options})
    if prepared is None:
        return False
    circuits, phases = prepared
    rows = slice(None) if is_batch else 0
    circuits.to_pennylane()(circuits.angles[rows], wires)
    if phases.any():
        qml.GlobalPhase(-phases[rows])
    return True


def _apply_shortened(operation: Any, options: Mapping[str, Any]) -> None:
    """An inverse preparation must undo the same gates, as amplitude amplification needs."""
    if isinstance(operation, qml.ops.Adjoint) and isinstance(operation.base, qml.StatePrep):
        qml.adjoint(lambda: _apply_shortened(operation.base, options))()
    elif not (
        isinstance(operation, qml.StatePrep)
        and _apply_shallow(operation.data[0], operation.wires, options)
    ):
        qml.apply(operation)


def _shorten_tape(tape: Any, **options: Any) -> Any:
    with qml.queuing.AnnotatedQueue() as queue:
        for operation in tape.operations:
            _apply_shortened(operation, options)
    return [tape.copy(operations=list(queue.queue))], lambda results: results[0]


shorten = qml.transform(_shorten_tape)
"""A transform for a QNode, a quantum function or a tape: `shorten(qnode, cnots=80)`."""


def decompositions(**options: Unpack[_options.Compiling]) -> dict[type, Any]:
    """Rules to give `qml.decompose` as `fixed_decomps`, once the decomposition graph is enabled."""

    def resources(num_wires: int) -> dict[Any, int]:
        """Rough, since only compiling tells. A fixed rule is not weighed against others."""
        return {qml.RY: num_wires, qml.CNOT: num_wires - 1, qml.GlobalPhase: 1}

    def rule(state: Any, wires: Any, **_: Any) -> None:
        if not _apply_shallow(state, wires, options):
            qml.MottonenStatePreparation.compute_decomposition(state, qml.wires.Wires(wires))

    registered = qml.register_resources(resources, rule, exact=False)
    return {qml.StatePrep: registered, qml.AmplitudeEmbedding: registered}
