"""Other libraries' objects as the plain arrays, paths and counts that the core reads."""

import csv
import io
import os
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core

FilePath = str | os.PathLike[str]

_ROWS_SAMPLED = 100


def _plain(array: NDArray[Any]) -> NDArray[Any]:
    """Copies only an array that is not yet contiguous, aligned and in the machine's byte order."""
    if array.flags.c_contiguous and array.flags.aligned and array.dtype.isnative:
        return array
    return np.array(array, array.dtype.newbyteorder("="), order="C")


def _array(values: Any) -> NDArray[Any]:
    if type(values) is np.ndarray:
        return values
    if hasattr(values, "detach"):  # PyTorch
        values = values.detach()
        values = values.float() if "bfloat16" in str(values.dtype) else values
    elif hasattr(values, "toarray"):  # SciPy
        values = values.toarray()
    elif getattr(values, "mask", None) is not None and np.ma.is_masked(values):
        raise ValueError("the array has masked values; fill them first")
    return np.asarray(values)


def _numbers(values: Any) -> NDArray[Any]:
    array = _array(values)
    if array.ndim == 0 or array.dtype.kind in "USMm":
        found = f"an array of {array.dtype}" if array.ndim else type(values).__name__
        raise TypeError(f"expected pictures, vectors, a table or a path, not {found}")
    if array.dtype.kind in "OV" or array.dtype.char in "gG":
        array = array.astype(complex if array.dtype.kind == "c" else float)
    return _plain(array)


def is_image(item: Any) -> bool:
    return hasattr(item, "getbands")


def _pixels(item: Any) -> NDArray[Any]:
    """A Pillow image as a viewer shows it: upright, and with its palette applied."""
    if is_image(item):
        from PIL import ImageOps

        item = ImageOps.exif_transpose(item)
        if item.mode[0] not in "IF" and (item.mode != "L" or "transparency" in item.info):
            item = item.convert("RGBA" if item.has_transparency_data else "RGB")
    return _numbers(item)


def _is_counts(item: Any) -> bool:
    return isinstance(item, Mapping) or hasattr(item, "get_counts") or hasattr(item, "join_data")


def _add_counts(source: _core.Source, item: Any) -> None:
    """From a dictionary, or Qiskit's Result, BitArray or the result of one of a Sampler's pubs."""
    key_order = None
    if hasattr(item, "join_data"):
        key_order = item.metadata.get("circuit_metadata", {}).get("key_order")
        item = item.join_data()
    if hasattr(item, "num_bits"):
        item = [item.get_counts(index) for index in np.ndindex(item.shape)]
    elif hasattr(item, "get_counts"):
        item = item.get_counts()
    for counts in [item] if isinstance(item, Mapping) else item:
        keys = (key if isinstance(key, str) else hex(key) for key in counts)
        source.add_counts(list(zip(keys, map(float, counts.values()), strict=True)), key_order)


def _add_items(source: _core.Source, items: Sequence[Any]) -> None:
    if not items:
        raise ValueError("the list is empty")
    if all(isinstance(item, str | os.PathLike) for item in items):
        for path in items:
            source.add_path(path)
    elif all(hasattr(item, "_data") and hasattr(item, "_add_to") for item in items):
        for item in items:
            item._add_to(source)
    elif all(map(_is_counts, items)):
        for item in items:
            _add_counts(source, item)
    elif np.isscalar(items[0]):
        source.add_arrays({"data": _numbers(items)})
    else:
        arrays = [_pixels(item) for item in items]
        are_images = is_image(items[0]) and arrays[0].dtype == np.uint8
        if are_images or len({array.shape for array in arrays}) > 1:
            for array in arrays:
                source.add_picture(array)
        else:
            source.add_arrays({"data": np.stack(arrays)})


def _columns_of(
    frame: Any, has_labels: bool, options: Mapping[str, Any], features: Sequence[str]
) -> tuple[list[int], int | None]:
    """The core chooses the values and the labels as in a CSV file, from some of the rows."""
    sample = io.StringIO()
    rows = np.asarray(frame[:: len(frame) // _ROWS_SAMPLED + 1]).tolist()
    csv.writer(sample, quoting=csv.QUOTE_ALL).writerows([list(frame.columns), *rows])
    chosen = {name: options.get(name) for name in ("label_column", "features")}
    if features:
        chosen["features"] = features
    return _core.table_columns(sample.getvalue(), has_labels, chosen)


def _add_frame(
    source: _core.Source,
    frame: Any,
    has_labels: bool,
    options: Mapping[str, Any],
    features: Sequence[str],
) -> Any:
    """Gives the labels, if a column has them."""
    columns = list(frame.columns)
    if len(set(columns)) < len(columns):
        raise ValueError("two of the table's columns have the same name")
    kept, label = _columns_of(frame, has_labels, options, features)
    try:
        values = _numbers(frame[[columns[index] for index in kept]])
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"a column does not hold numbers ({error}); choose with features and label_column"
        ) from error
    names = np.array([str(columns[index]).strip() for index in kept])
    source.add_arrays({"data": values, "feature_names": names})
    return None if label is None else frame[columns[label]]


def _set_labels(source: _core.Source, labels: Any) -> None:
    if isinstance(labels, str | os.PathLike):
        source.set_labels_path(labels)
        return
    array = _array(labels)
    if array.dtype.kind not in "biufUS":
        items = array.ravel().tolist()
        if not all(isinstance(item, str | int | float) and item == item for item in items):
            raise ValueError("each label must be a string or a number, and none may be missing")
        array = np.array(items).reshape(array.shape)
    source.set_labels(_plain(array))


def _has_headings(data: Any) -> bool:
    return any(isinstance(column, str) for column in getattr(data, "columns", ()))


def source_of(
    data: Any,
    labels: Any = None,
    options: Mapping[str, Any] = MappingProxyType({}),
    features: Sequence[str] = (),
) -> _core.Source:
    """`options` are the call's, and `features` are a model's columns."""
    if hasattr(data, "to_frame"):  # A Series is a table's row, a vector, or a list of pictures.
        row = data.to_frame().transpose()
        data = row if features and _has_headings(row) else list(data)
    source = _core.Source()
    if type(data) is np.ndarray:
        source.add_arrays({"data": _numbers(data)})
    elif hasattr(data, "_add_to"):
        data._add_to(source)
    elif isinstance(data, str | os.PathLike) or is_image(data) or _is_counts(data):
        _add_items(source, [data])
    elif _has_headings(data):
        own_labels = _add_frame(source, data, labels is not None, options, features)
        labels = own_labels if labels is None else labels
    elif isinstance(data, Iterable) and not hasattr(data, "shape") and not isinstance(data, bytes):
        _add_items(source, list(data))
    else:
        source.add_arrays({"data": _numbers(data)})
    if labels is not None:
        _set_labels(source, labels)
    return source
