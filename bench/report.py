"""How the benchmarks write their results into docs/performance.md.

Run a benchmark from the project's root with `python -m`, and import this as `bench.report`.
"""

import os
import platform
import re
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "performance.md"


def output_of(*command: str | Path) -> str:
    """What a command prints. Its errors go to the terminal, and its failure raises."""
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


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


def replace_section(name: str, text: str, page: Path = PAGE) -> None:
    """Puts `text` between the page's lines `<!-- name -->` and `<!-- /name -->`, atomically."""
    start, end = f"<!-- {name} -->\n", f"<!-- /{name} -->"
    before, _, rest = page.read_text(encoding="utf-8").partition(start)
    _, found, after = rest.partition(end)
    if not found:
        raise SystemExit(f"{page} has no section from {start.strip()} to {end}")
    with tempfile.TemporaryDirectory(dir=page.parent) as folder:
        draft = Path(folder) / page.name
        draft.write_text(f"{before}{start}\n{text.strip()}\n\n{end}{after}", encoding="utf-8")
        draft.replace(page)
