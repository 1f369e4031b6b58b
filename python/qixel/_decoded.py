"""What decoding gives."""

from typing import Any, Unpack

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _core, _display, _fields, _options
from ._sources import FilePath, source_of


class Decoded:
    """Pictures or vectors that came back from states, circuits or counts. It acts as an array.

    Attributes
    ----------
    values
        Pictures as uint8 of shape (count, side, side) or (count, side, side, 3), or a row for each
        vector, in its own units.
    encoding
        How they were read; None for vectors.
    unseen_pixels
        From counts: the pixels that no shot fell on, over all the pictures.
    mean_fidelity
        With `bond`: what truncation has left.
    """

    def __init__(self, decoded: _core.Decoded) -> None:
        self._decoded = decoded
        self.values: NDArray[Any] = decoded.values
        self.encoding: _fields.Encoding | None = decoded.encoding
        self.unseen_pixels: int | None = decoded.unseen_pixels
        self.mean_fidelity: float | None = decoded.mean_fidelity

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, index: Any) -> Any:
        return self.values[index]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self.values, dtype).copy() if copy else np.asarray(self.values, dtype)

    @_options.documented(_fields.SheetOptions)
    def sheet(self, **options: Unpack[_fields.SheetOptions]) -> NDArray[Any]:
        """All the pictures in a grid, as one."""
        return self._decoded.sheet(None, options)[0]

    def compare(
        self, originals: Any, **options: Unpack[_options.Comparing]
    ) -> tuple[NDArray[Any], float | None]:
        """A sheet with each original to the left of its reconstruction, and the mean PSNR in dB.

        It takes the options of `sheet` and `qixel.read`.
        """
        return self._decoded.sheet(source_of(originals, None, options), options)

    def save(self, path: FilePath, **options: Unpack[_fields.SheetOptions]) -> None:
        """Writes the `sheet` as a PNG file."""
        _core.write_png(self.sheet(**options), path)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_decoded": self._decoded.deskewed}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        encoding = vars(self.encoding) if self.encoding else {}
        self._decoded = _core.Decoded.with_pictures(self.values, encoding, state["_decoded"])

    def __repr__(self) -> str:
        kind = "pictures" if self.encoding else "vectors"
        return f"<qixel.Decoded: {kind} of shape {self.values.shape}>"

    def _repr_html_(self) -> str | None:
        return (
            _display.picture(self.sheet(), 160 if len(self) == 1 else 480)
            if self.encoding
            else None
        )
