"""A Qiskit backend, or a dictionary, as the text of a calibration file."""

import json
from collections.abc import Mapping
from typing import Any


def _figures(source: Any, **attributes: str) -> list[dict[str, Any]]:
    """A Target keeps every time in seconds."""
    values = {name: getattr(source, attribute, None) for name, attribute in attributes.items()}
    return [
        {"name": name, "unit": "" if "error" in name else "s", "value": value}
        for name, value in values.items()
        if value is not None
    ]


def _target_properties(name: str, target: Any) -> dict[str, Any]:
    if target.qubit_properties is None:
        raise ValueError(f"the backend {name} has no calibration; leave out device for no noise")
    qubits = [
        _figures(properties, T1="t1", T2="t2")
        + _figures(target["measure"].get((qubit,)), readout_error="error")
        for qubit, properties in enumerate(target.qubit_properties)
    ]
    gates = [
        {
            "gate": gate,
            "qubits": on,
            "parameters": _figures(properties, gate_error="error", gate_length="duration"),
        }
        for gate in sorted(target.operation_names)
        for on, properties in target[gate].items()
        if on is not None
    ]
    return {"backend_name": name, "qubits": qubits, "gates": gates}


def calibration(device: Any) -> str:
    # IBM's properties tell the two readout errors apart, which a Target does not.
    properties = device.properties() if hasattr(device, "properties") else device
    if hasattr(properties, "to_dict"):
        properties = properties.to_dict()
    elif hasattr(device, "target"):
        properties = _target_properties(device.name, device.target)
    if not isinstance(properties, Mapping):
        raise TypeError(
            "device must be a name, a path, a dictionary or a Qiskit backend, "
            f"not {type(device).__name__}"
        )
    return json.dumps(dict(properties), default=str)
