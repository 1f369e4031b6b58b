"""Reading data, and opening what qixel has saved."""

from typing import Any, Unpack

from . import _core, _fields, _options
from ._circuits import CircuitSet, Program
from ._data_set import DataSet
from ._model import Model
from ._sources import FilePath, source_of


@_options.documented(_fields.ReadOptions, _options.RunOptions)
def read(data: Any, labels: Any = None, **options: Unpack[_options.Reading]) -> DataSet:
    """Reads and prepares data once. Every call that takes data also does this by itself.

    Where the data could be read in two ways, a ValueError names the option that settles it.

    Parameters
    ----------
    data
        An array or CPU tensor, a DataFrame, a Pillow image, a DataSet, a list of pictures, or the
        paths of any files and folders that the command line reads. Circuits give a CircuitSet.
    labels
        A number or a string for each item, one-hot rows, or the path of a file of labels.
    """
    items = _core.read(source_of(data, labels, options), options)
    return CircuitSet(items) if items.has_circuits else DataSet(items)


def load(path: FilePath) -> Any:
    """Opens a file as what it holds: a Model, a Program for OpenQASM, a CircuitSet or a DataSet."""
    kind = _core.file_kind(path)
    if kind == "model":
        return Model(_core.read_model(path))
    return Program(_core.read_program(path)) if kind == "qasm" else read(path)
