"""What the benchmarks share: running qixel, and printing results as Markdown.

Run a benchmark from the project's root with `python -m`, and import this as `bench.report`.
"""

import os
import platform
import re
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
QIXEL = Path(os.environ.get("QIXEL", ROOT / "build/native/bin/qixel"))


def output_of(*command: str | Path) -> str:
    """What a command prints. Its errors go to the terminal, and its failure raises."""
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def qixel(*words: object) -> str:
    """What the program prints. Its notes are shown only if it fails, which ends the benchmark."""
    done = subprocess.run([QIXEL, *map(str, words)], capture_output=True, text=True)
    if done.returncode != 0:
        raise SystemExit(done.stderr)
    return done.stdout


def hardware() -> str:
    """The processor, usable cores, memory and Linux distribution, as part of a sentence."""
    listing = output_of("env", "LC_ALL=C", "lscpu")
    cpu = dict(re.findall(r"^\s*(.+?):\s+(.+)$", listing, re.MULTILINE))
    family = f" (family {cpu['CPU family']}, model {cpu['Model']})" if "CPU family" in cpu else ""
    kind = "virtual cores" if "Hypervisor vendor" in cpu else "cores"
    gibibytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return (
        f"{len(os.sched_getaffinity(0))} {kind} of {cpu['Model name']}{family}, "
        f"{gibibytes:.0f} GiB, {platform.freedesktop_os_release()['PRETTY_NAME']}"
    )


def figure(value: float) -> str:
    """Three significant digits, or all the whole ones, and never an exponent."""
    exponent = int(f"{value:.2e}".partition("e")[2])
    return f"{value:,.{max(0, 2 - exponent)}f}"


def duration(seconds: float) -> str:
    """A time in the unit that suits it, such as `2.67 µs`."""
    if seconds < 1e-3:
        return f"{figure(seconds * 1e6)} µs"
    return f"{figure(seconds * 1e3)} ms" if seconds < 1 else f"{figure(seconds)} s"


def table(header: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1) -> str:
    """A Markdown table. The first `text_columns` are aligned left, the others right."""
    rule = "|" + "---|" * text_columns + "--:|" * (len(header) - text_columns)
    lines = [
        "| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |"
        for row in (header, *rows)
    ]
    return "\n".join([lines[0], rule, *lines[1:]])
