"""Pictures and tables as quantum states, shallow circuits and quantum classifiers.

Start with `compile`, `compile_set` and `Classifier`. Data may be a NumPy array, a CPU tensor, a
DataFrame, a Pillow image, a path, or a list of those. Bad input raises ValueError or TypeError.
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _core
from ._circuits import Circuit, CircuitSet, Program
from ._compiling import compile, compile_set, merge
from ._data_set import DataSet
from ._decoded import Decoded
from ._messages import Note
from ._model import LoadedModel, Model, train
from ._reading import load, read
from ._states import decode, simulate

if TYPE_CHECKING:
    from ._classifier import Classifier as Classifier

__version__: str = _core.version

BUNDLED = Path(__file__).parent / "share" / "qixel"
"""The folder of the sample data: mnist.npz, fashion.npz, their circuits, and photos."""

__all__ = [
    "BUNDLED",
    "Circuit",
    "CircuitSet",
    "DataSet",
    "Decoded",
    "LoadedModel",
    "Model",
    "Note",
    "Program",
    "compile",
    "compile_set",
    "decode",
    "load",
    "merge",
    "read",
    "simulate",
    "train",
]


def __getattr__(name: str) -> Any:
    """Imports what needs another library only when it is asked for."""
    if name == "Classifier":
        return import_module("qixel._classifier").Classifier
    if name == "pennylane":
        return import_module("qixel.pennylane")
    raise AttributeError(f"module 'qixel' has no attribute {name!r}")
