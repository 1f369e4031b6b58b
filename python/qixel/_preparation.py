"""What the drop-ins for Qiskit's and PennyLane's state preparation share."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._circuits import CircuitSet
from ._compiling import compile_set
from ._reading import read


def prepare(
    states: NDArray[Any], options: Mapping[str, Any]
) -> tuple[CircuitSet, NDArray[np.float64]] | None:
    """A circuit for each row, and the global phase that it lacks. None if a row is not real."""
    for name in ("standardise", "centre", "deskew", "encoding", "size", "order", "limit"):
        if options.get(name):
            raise TypeError(f"{name} would change the state that is prepared")
    try:
        vectors = read(states, read_as="vectors")
    except ValueError:
        return None
    circuits = compile_set(vectors, **options)
    return circuits, np.angle(np.sum(circuits.states() * states, axis=-1))
