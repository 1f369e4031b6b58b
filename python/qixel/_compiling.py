"""Fitting circuits."""

from collections.abc import Iterable
from typing import Any, Unpack

from . import _core, _fields, _options
from ._circuits import Circuit, CircuitSet
from ._sources import FilePath, source_of

_documented = _options.documented(
    _fields.CompileSetOptions, _fields.ReadOptions, _options.RunOptions
)


@_documented
def compile(item: Any, **options: Unpack[_options.Compiling]) -> Circuit:
    """Fits a shallow RY/CNOT circuit to one picture or vector.

    A vector is padded with zeros to a power of two and normalised. It may have a global phase, but
    must otherwise be real.
    """
    data, quality, curve, budget = _core.compile(
        source_of(item, None, options), True, None, None, options
    )
    circuit = Circuit(data)
    circuit.quality, circuit.curve, circuit.budget = quality, curve, budget
    return circuit


@_documented
def compile_set(
    data: Any,
    labels: Any = None,
    *,
    output: FilePath | None = None,
    shard: tuple[int, int] | None = None,
    **options: Unpack[_options.Compiling],
) -> CircuitSet:
    """Fits a circuit to each item. With `depth` or `cnots`, they differ only in their angles.

    Parameters
    ----------
    data, labels
        As for `read`.
    output
        Also save the set there. Finished circuits are journalled beside it, so the same call goes
        on after Ctrl-C or a crash.
    shard
        (i, n): compile only part i of n, counting from 1, into `output`. See `merge`.
    """
    source = source_of(data, labels, options)
    compiled, quality, curve, budget = _core.compile(source, False, output, shard, options)
    circuits = CircuitSet(compiled)
    circuits.quality, circuits.curve, circuits.budget = quality, curve, budget
    return circuits


def merge(paths: Iterable[FilePath]) -> CircuitSet:
    """Joins the files of all shards of a job, in any order, into the set that one run makes."""
    return CircuitSet(_core.merge([paths] if isinstance(paths, str) else list(paths)))
