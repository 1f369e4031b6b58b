"""Circuits for Qiskit, PennyLane and files."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, Unpack

from . import _core, _fields, _options
from ._sources import FilePath, source_of

if TYPE_CHECKING:
    from qiskit import QuantumCircuit

QasmFormat = Literal["qasm2", "qasm3", "braket", "pennylane-qasm"]


class Exportable:
    """One circuit; or for a set, one whose parameters take any row of its `angles`."""

    _is_template = False

    def _exported(self) -> tuple[_core.Source | None, _core.Model | None]:
        return source_of(self), None

    def _program(self, device: Any = None) -> tuple[_core.Program, int]:
        return _core.program(*self._exported(), {"device": device, "template": self._is_template})

    def _text(self, extension: str, **options: Any) -> str:
        return _core.text(*self._exported(), extension, {"template": self._is_template, **options})

    def to_qiskit(self, device: Any = None) -> "QuantumCircuit":
        """In Qiskit's bit order, so that `Statevector(circuit).data` is the state.

        With `circuit.metadata["initial_layout"]`, the transpiler needs no SWAP on a line. If a
        `device` such as a backend is given, that layout is its line with the fewest errors.
        A set's circuit has a ParameterVector: transpile it once, and bind rows of `angles`.
        """
        from ._qiskit import to_circuit

        return to_circuit(*self._program(device))

    def to_pennylane(self) -> Callable[..., Any]:
        """A quantum function `f(wires=None)` for a QNode, in PennyLane's bit order.

        For a set it is `f(angles, wires=None)`, and takes a row of `angles` or a batch of rows, in
        NumPy, JAX or PyTorch. If the circuit measures, `f` returns that `probs` measurement.
        """
        from .pennylane import _quantum_function

        return _quantum_function(*self._program())

    def to_qasm(self, format: QasmFormat | None = None, device: Any = None) -> str:
        """OpenQASM 2, or for a set OpenQASM 3 with inputs. Wire i is q[i], as in exported files."""
        return self._text(".qasm", format=format, device=device)

    @_options.documented(_fields.ExportOptions)
    def export(
        self, path: FilePath, *, originals: Any = None, **options: Unpack[_options.Exporting]
    ) -> None:
        """Writes a file as `qixel export` does: .qasm, .py, .svg, .txt or .h.

        A folder takes each circuit of a set, a .csv file their statistics, and an .h5 file all of
        them in PennyLane's form, with the exact states of `originals` if those are given.
        """
        exact = None if originals is None else source_of(originals, None, options)
        _core.export(*self._exported(), exact, path, options)
