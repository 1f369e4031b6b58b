"""A progress bar for terminals and notebooks. It shows only for slow work, and leaves no trace."""

import sys
import time
from collections.abc import Callable
from typing import Any

_SECONDS_BEFORE_SHOWING = 0.3
_WIDTH = 24


def _in_notebook() -> bool:
    return "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")


class Progress:
    def __init__(self, wanted: bool | Callable[[str, float, float], object]) -> None:
        self._wanted = wanted
        self._shows_from = time.monotonic() + _SECONDS_BEFORE_SHOWING
        self._starts: dict[str, tuple[float, float]] = {}
        self._display: Any = None
        self._on_terminal = False

    def update(self, label: str, done: float, total: float) -> None:
        now = time.monotonic()
        began, done_before = self._starts.setdefault(label, (now, done))
        if callable(self._wanted):
            self._wanted(label, done, total)
        elif self._wanted and now >= self._shows_from and done_before < done < total:
            seconds_left = (now - began) * (total - done) / (done - done_before)
            self._draw(label, done / total, f"{done / total:.0%}, {seconds_left:.0f} s left")

    def _draw(self, label: str, share: float, detail: str) -> None:
        if _in_notebook():
            display = sys.modules["IPython"].display.display
            bar = {"text/html": f'{label} <progress value="{share:.3f}"></progress> {detail}'}
            self._display = self._display or display({"text/plain": ""}, raw=True, display_id=True)
            self._display.update(bar, raw=True)
        elif sys.stderr is not None and sys.stderr.isatty():
            self._on_terminal = True
            filled = "#" * round(share * _WIDTH)
            print(f"\r{label} [{filled:{_WIDTH}}] {detail}\033[K", end="", file=sys.stderr)
            sys.stderr.flush()

    def close(self) -> None:
        if self._display:
            self._display.update({"text/plain": ""}, raw=True)
        if self._on_terminal:
            print("\r\033[K", end="", file=sys.stderr, flush=True)
