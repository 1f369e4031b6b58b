"""Compiled circuits, alone and in sets, and circuits from OpenQASM."""

from collections.abc import Iterator
from typing import Any, Self, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from . import _core, _display, _fields, _options
from ._data_set import DataSet, Items
from ._decoded import Decoded
from ._exporting import Exportable
from ._sources import source_of
from ._states import decode, simulate

_MOST_CNOTS_DRAWN = 200


class Program(Exportable):
    """Any unitary circuit, from OpenQASM. Its state may be complex."""

    def __init__(self, program: _core.Program) -> None:
        self._given = program
        self.qubits: int = program.qubits

    @classmethod
    def from_qasm(cls, text: str) -> Self:
        """Reads OpenQASM 2 or 3. For a file, see `qixel.load`."""
        return cls(_core.parse_qasm(text))

    def _add_to(self, source: _core.Source) -> None:
        source.set_program(self._given)

    def state(self, **options: Unpack[_options.Simulating]) -> NDArray[Any]:
        """The amplitudes that it prepares, or with `shots` the counts. See `qixel.simulate`."""
        return np.asarray(simulate(self, **options)[0])

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_qasm, (self.to_qasm(),), {"phase": self._given.phase}

    def __setstate__(self, state: dict[str, float]) -> None:
        self._given.phase = state["phase"]  # OpenQASM 2 has none.

    def __repr__(self) -> str:
        return f"<qixel.Program: {self.qubits} qubits>"


class Compiled(Items, Exportable):
    """What a circuit and a set of them share.

    Attributes
    ----------
    quality
        The fidelity that no CNOTs reach, and any goals missed.
    curve
        Mean fidelity against CNOTs, over the smaller circuits that the compiler passed.
    budget
        With a device: the CNOTs that did best under its noise.

    Those three are set by compiling, and are not stored in files.
    """

    quality: _fields.CompileQuality | None = None
    curve: list[_fields.CurvePoint] | None = None
    budget: _fields.DeviceBudget | None = None

    @property
    def summary(self) -> _fields.SetSummary:
        """Mean fidelity and PSNR, cost, depth, the chain of wires, and the worst circuits."""
        return self._data.summary()

    @property
    def cnots(self) -> int:
        """Of the circuit with the most."""
        return self.summary.cnots

    def decode(self, counts: Any, **options: Unpack[_options.Decoding]) -> Decoded:
        """What came back from measuring all qubits of each circuit, in either bit order.

        `counts` is a Sampler's result, dictionaries, an array of uint32, or a file of those.
        """
        return Decoded(_core.decode(source_of(counts), self._data, options))


class Circuit(Compiled):
    """An RY/CNOT circuit that prepares one picture or vector. `qixel.compile` makes one."""

    @property
    def fidelity(self) -> float:
        """Of the exported gates with the target, in double precision."""
        return float(self._data.fidelities[0])

    @property
    def psnr(self) -> float:
        """Of the decoded picture, in dB; NaN for a vector."""
        return float(self._data.psnrs[0])

    @property
    def angles(self) -> NDArray[np.float64]:
        """Of the RY gates, in order."""
        return np.asarray(self._data.angles[0])

    def state(self, **options: Unpack[_options.Simulating]) -> NDArray[Any]:
        """The amplitudes that it prepares, or with `shots` the counts. See `qixel.simulate`."""
        return np.asarray(simulate(self, **options)[0])

    def picture(self, **options: Unpack[_options.Decoding]) -> NDArray[Any]:
        """The picture that it prepares, as uint8; a vector comes back in its own units.

        With `shots` or a `device`, this is what comes back from measuring. See `qixel.decode`.
        """
        return np.array(decode(self, **options)[0])

    def __repr__(self) -> str:
        psnr = f", {self.psnr:.1f} dB" if self.encoding else ""
        cost = f"{self.qubits} qubits, {self.cnots} CNOTs"
        return f"<qixel.Circuit: {cost}, fidelity {self.fidelity:.4f}{psnr}>"

    def _repr_html_(self) -> str:
        html = _display.picture(self.picture(), 160) if self.encoding else ""
        html += _display.table(self._description())
        if self.cnots <= _MOST_CNOTS_DRAWN:
            html += _display.drawing(self._text(".svg"), "The circuit")
        return html


class CircuitSet(Compiled, DataSet):
    """A circuit for each item. `qixel.compile_set` makes one.

    `circuits[i]` is a Circuit, or with patches `circuits[i, patch]`. A slice, a mask or a list of
    indices gives a set. Arrays have an axis for the patches if there are several.
    """

    _is_template = True

    @overload
    def __getitem__(self, index: int | np.integer[Any] | tuple[int, int]) -> Circuit: ...
    @overload
    def __getitem__(self, index: slice | list[int] | NDArray[Any]) -> Self: ...
    def __getitem__(self, index: Any) -> Circuit | Self:
        patches = self._data.patches
        if isinstance(index, tuple):
            item, patch = index
            return Circuit(self._subset(item)._data.circuit(range(patches)[patch]))
        if not isinstance(index, int | np.integer):
            return self._subset(index)
        if patches > 1:
            raise ValueError(f"each item has {patches} circuits; take circuits[item, patch]")
        return Circuit(self._subset(index)._data)

    def __iter__(self) -> Iterator[Circuit]:
        patches = self._data.patches
        for item in range(len(self)):
            yield from [self[item]] if patches == 1 else (self[item, p] for p in range(patches))

    @property
    def angles(self) -> NDArray[np.float64]:
        """Of shape (count, angles), read-only. The circuits must share a layout, as by default."""
        return self._data.angles

    @property
    def fidelities(self) -> NDArray[np.float64]:
        """Of each circuit with its target."""
        return self._data.fidelities

    @property
    def psnrs(self) -> NDArray[np.float64]:
        """Of each decoded picture, in dB; NaN for vectors."""
        return self._data.psnrs
