"""Timing a peer, and checking that it computes what qixel does."""

import time
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


def time_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def best_time(work: Callable[[], object]) -> float:
    """The shortest of a fifth of a second of calls, and of two unless one takes over a second."""
    times = [time_of(work)]
    while sum(times) < (1 if len(times) == 1 else 0.2):
        times.append(time_of(work))
    return min(times)


def check_close(what: str, ours: Array, theirs: Array, tolerance: float) -> None:
    """Exits unless the distance between the two is within `tolerance` times the norm of ours."""
    error = np.linalg.norm(np.ravel(theirs) - np.ravel(ours)) / np.linalg.norm(np.ravel(ours))
    if not error <= tolerance:
        raise SystemExit(f"{what}: the results differ by {error:.1e}, over {tolerance:.0e}")


def check_state(what: str, ours: Array, theirs: Array) -> None:
    """The same for states, whatever their global phase."""
    overlap = np.vdot(theirs, ours)
    check_close(what, ours, theirs * (overlap / abs(overlap)), 1e-4)
