"""From data and circuits to states or counts, and from those back to pictures."""

from typing import Any, Unpack, overload

from numpy.typing import NDArray

from . import _core, _fields, _options
from ._decoded import Decoded
from ._sources import FilePath, source_of


@overload
def simulate(data: Any, **options: Unpack[_options.Simulating]) -> NDArray[Any]: ...
@overload
def simulate(data: Any, *, output: FilePath, **options: Unpack[_options.Simulating]) -> None: ...
@_options.documented(
    _fields.ShotOptions, _fields.SimulateOptions, _fields.ReadOptions, _options.RunOptions
)
def simulate(
    data: Any, *, output: FilePath | None = None, **options: Unpack[_options.Simulating]
) -> NDArray[Any] | None:
    """The state of each item: exact for pictures and vectors, and as prepared for circuits.

    The shape is (count, 2**qubits), or (count, patches, 2**qubits), and wire 0 is the most
    significant bit of an index. With `shots`, the array holds how often each outcome came up.

    Parameters
    ----------
    data
        Anything that `read` takes, or a Program.
    output
        Write an .npy, .npz or (for counts) .json file instead. An .npy may be larger than memory.
    """
    source = source_of(data, None, options)
    if output is None:
        return _core.simulate(source, options)
    _core.simulate_to_file(source, output, options)
    return None


@_options.documented(
    _fields.DecodeOptions,
    _fields.CountsOptions,
    _fields.ShotOptions,
    _fields.SimulateOptions,
    _fields.ReadOptions,
    _options.RunOptions,
)
def decode(data: Any, **options: Unpack[_options.Decoding]) -> Decoded:
    """Turns states, circuits or counts back into pictures or vectors.

    Counts are a Sampler's result, dictionaries, what `simulate` gives with shots, or a file of
    those. If you have their circuits, `circuits.decode(counts)` needs to guess less. With `shots`
    or a `device`, circuits are measured first.
    """
    return Decoded(_core.decode(source_of(data, None, options), None, options))
