"""The sweep's rows, as lines for the terminal and as a table for the docs."""

from collections.abc import Sequence
from dataclasses import dataclass

from bench import report

COMMAND_LINE = "command line"
INTERFACES = ("C++", "C", COMMAND_LINE, "npm", "npm pool", "page")
# Added to each need, so that a job of microseconds or kilobytes does not head the list.
SPARE_SECONDS, SPARE_COMMAND_SECONDS, SPARE_MEGABYTES = 0.001, 0.02, 16


@dataclass(frozen=True)
class Row:
    feature: str
    interface: str
    size: str
    items: int
    seconds: float
    megabytes: float | None  # Over those of the idle process.
    need_seconds: float
    need_megabytes: float | None
    need: str

    def time_ratio(self) -> float:
        spare = SPARE_COMMAND_SECONDS if self.interface == COMMAND_LINE else SPARE_SECONDS
        return self.seconds / (self.need_seconds + spare)

    def memory_ratio(self) -> float:
        return (self.megabytes or 0) / ((self.need_megabytes or 0) + SPARE_MEGABYTES)

    def distance(self) -> float:
        return max(self.time_ratio(), self.memory_ratio())


def line(row: Row) -> str:
    times = f"{report.duration(row.seconds):>9} /{report.duration(row.need_seconds):>9}"
    memory = f"{row.megabytes or 0:4.0f} /{row.need_megabytes or 0:4.0f} MB"
    return (
        f"{row.feature:22}{row.interface:13}{row.size:6}{row.items:6} "
        f"{times} ={row.time_ratio():5.1f}x  {memory} ={row.memory_ratio():4.1f}x"
    )


def cell(rows: Sequence[Row]) -> str:
    if not rows:
        return ""
    measured = any(row.megabytes is not None for row in rows)
    ratios = [max(map(Row.time_ratio, rows)), *[max(map(Row.memory_ratio, rows))] * measured]
    return " / ".join(f"**{ratio:.1f}**" if ratio > 2 else f"{ratio:.1f}" for ratio in ratios)


def table_row(rows: Sequence[Row]) -> list[str]:
    first = max((row for row in rows if row.interface == rows[0].interface), key=lambda r: r.items)
    cells = (cell([row for row in rows if row.interface == name]) for name in INTERFACES)
    return [first.feature, first.need, f"{first.items:,}", report.duration(first.seconds), *cells]


def overhead(rows: Sequence[Row]) -> tuple[float, str]:
    """The most that one item takes on the command line beyond its C++ call, and where."""
    ones = [row for row in rows if row.size == "one"]
    calls = {row.feature: row.seconds for row in ones if row.interface == "C++"}
    commands = (row for row in ones if row.interface == COMMAND_LINE)
    return max((row.seconds - calls.get(row.feature, 0), row.feature) for row in commands)


def section(rows: Sequence[Row], y: float) -> str:
    ranked = dict.fromkeys(row.feature for row in sorted(rows, key=Row.distance, reverse=True))
    table = report.table(
        ["feature", "need", "items", "time", *INTERFACES],
        (table_row([row for row in rows if row.feature == name]) for name in ranked),
        text_columns=2,
    )
    seconds, feature = overhead(rows)
    return (
        f"Measured on {report.hardware()}, with Y = {report.duration(y)}. "
        f"Of {len(rows)} measurements, {sum(row.distance() > 2 for row in rows)} are more than "
        f"twice their need. One item through the command line takes at most "
        f"{report.duration(seconds)} longer than its C++ call ({feature}).\n\n{table}"
    )
