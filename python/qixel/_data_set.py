"""Sets of pictures or vectors, as the core holds them."""

from collections.abc import Mapping
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _core, _display, _fields, _options
from ._sources import FilePath
from ._states import decode, simulate

_PICTURES_SHOWN = 24


class Items:
    """What a set and a single circuit share. Neither ever changes."""

    def __init__(self, data: _core.DataSet) -> None:
        self._data = data

    def _add_to(self, source: _core.Source) -> None:
        source.add_set(self._data)

    @property
    def qubits(self) -> int:
        """Of one state."""
        return self._data.qubits

    @property
    def encoding(self) -> _fields.Encoding | None:
        """How a picture becomes a state; None for vectors."""
        return self._data.encoding

    def entropies(self, **options: Unpack[_options.RunOptions]) -> _fields.BondEntropies:
        """The mean entanglement entropy across each bond of the chain."""
        return self._data.entropies(options)

    def save(self, path: FilePath) -> None:
        """Writes an .npz file for `qixel.load`, the command line and the page."""
        self._data.save(path)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_data": self._data.members()}

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        vars(self).update(state, _data=_core.data_set_from_members(state["_data"]))

    def _description(self) -> list[tuple[str, str]]:
        """Without the layout, which is that of exported files and not of `to_qiskit`."""
        return [row for row in self._data.description() if row[0] != "initial_layout"]

    def __str__(self) -> str:
        return "\n".join(f"{label:18} {text}" for label, text in self._description())


class DataSet(Items):
    """Prepared pictures or vectors, with any labels. `qixel.read` makes one.

    Indexing takes what a one-dimensional NumPy array does, and gives a set.
    """

    def __len__(self) -> int:
        return len(self._data)

    def _indices(self, index: Any) -> list[int]:
        if isinstance(index, int | np.integer):
            return [range(len(self))[index]]
        return list(np.arange(len(self))[index].ravel().tolist())

    def _subset(self, index: Any) -> Self:
        return type(self)(self._data.subset(self._indices(index)))

    def __getitem__(self, index: Any) -> Any:
        return self._subset(index)

    @property
    def labels(self) -> NDArray[Any] | None:
        """Each item's class: as integers if all classes are whole numbers, else as strings."""
        return self._data.labels

    @property
    def classes(self) -> list[str]:
        """The names of the classes."""
        return self._data.classes

    @property
    def names(self) -> list[str]:
        """Each item's file name; empty if they have none."""
        return self._data.names

    @property
    def features(self) -> list[str]:
        """The headings of a table's columns; empty if it had none."""
        return self._data.features

    def states(self, **options: Unpack[_options.Simulating]) -> NDArray[Any]:
        """Short for `qixel.simulate(self)`."""
        return simulate(self, **options)

    def pictures(self, **options: Unpack[_options.Decoding]) -> NDArray[Any]:
        """Short for `qixel.decode(self).values`."""
        return decode(self, **options).values

    def __repr__(self) -> str:
        return f"<qixel.{type(self).__name__}: {len(self):,} items of {self.qubits} qubits>"

    def _repr_html_(self) -> str:
        table = _display.table(self._description())
        if self.encoding is None:
            return table
        columns = min(len(self), _PICTURES_SHOWN // 2)
        sheet = decode(self[:_PICTURES_SHOWN]).sheet(columns=columns)
        return _display.picture(sheet, max(56 * columns, 160)) + table
