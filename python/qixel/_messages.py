"""The core's messages, with options spelled as keyword arguments."""

import re
import sys
import warnings
from collections.abc import Sequence

from . import _fields


class Note(UserWarning):
    """Something to know about a result, such as rows that were left out or a goal not reached."""


def _as_keyword(match: re.Match[str]) -> str:
    negation, option, word = match.groups()
    name = "read_as" if option == "as" else option.replace("-", "_")
    tables = (table for table in vars(_fields).values() if hasattr(table, "__optional_keys__"))
    types = "".join(str(table.__annotations__.get(name, "")) for table in tables)
    if word and re.fullmatch(r"\d[\d.,]*", word):
        return f"{name}=[{word}]" if "Sequence" in types else f"{name}={word}"
    if word and ("," in word or f"'{word}" in types or word in ("first", "last", "none")):
        return f"{name}='{word}'"
    value = f"={not negation}" if "bool" in types else ""
    return f"{name}{value} {word}" if word else name + value


def reword(message: str) -> str:
    """Turns "give --axes h,w" into "give axes='h,w'"."""
    return re.sub(r"(?<!\S)--(no-)?([a-z][a-z-]*)(?: ([\w.,]*\w))?", _as_keyword, message)


def warn(note: str) -> None:
    """Points at the first caller outside the package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(reword(note), Note, stacklevel=level)


def unknown_option(name: str, known: Sequence[str]) -> str:
    import difflib

    options = sorted(set(known))
    similar = difflib.get_close_matches(name, options, n=1)
    advice = f"did you mean {similar[0]!r}?" if similar else f"there are {', '.join(options)}"
    return f"there is no option {name!r}; {advice}"
