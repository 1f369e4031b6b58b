"""The keyword arguments of each call. Their names, types and help come from the core."""

import inspect
from collections.abc import Callable
from typing import Any, TypedDict, TypeVar

from . import _fields

Documented = TypeVar("Documented", bound=Callable[..., Any])


class RunOptions(TypedDict, total=False):
    """
    threads : int
        Results do not depend on it (default: all cores).
    progress : bool or callable
        False hides the bar. A function gets (label, done, total) in its place.
    """

    threads: int | None
    progress: bool | Callable[[str, float, float], object] | None


class Reading(_fields.ReadOptions, RunOptions):
    pass


class Compiling(_fields.CompileSetOptions, Reading):
    pass


class Simulating(_fields.ShotOptions, _fields.SimulateOptions, Reading):
    pass


class Decoding(_fields.DecodeOptions, _fields.CountsOptions, Simulating):
    pass


class Comparing(_fields.SheetOptions, Reading):
    pass


class Exporting(_fields.ExportOptions, Reading):
    pass


class Training(_fields.TrainOptions, Reading):
    pass


class Classifying(_fields.ClassifyOptions, _fields.CountsOptions, Reading):
    pass


class Refitting(_fields.PredictOptions, _fields.CountsOptions, Reading):
    pass


def documented(*tables: type) -> Callable[[Documented], Documented]:
    """Lists the options of these tables at the end of a docstring."""

    def document(function: Documented) -> Documented:
        summary, *options = (inspect.cleandoc(part.__doc__ or "") for part in (function, *tables))
        function.__doc__ = "\n".join([summary, "", "Other Parameters", "-" * 16, *options])
        return function

    return document
