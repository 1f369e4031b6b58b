"""Turns timings into a section's tables, and names the versions that were measured."""

import json
import re
from dataclasses import dataclass
from importlib.metadata import version

from bench.peers.ours import PROGRAMS, WASM, Timing, Timings
from bench.report import ROOT, duration, figure, output_of, table

WASM_LEAD_GOAL = 2


@dataclass
class Row:
    work: str
    ours: Timings
    peers: dict[str, float]  # Seconds, per item as ours are.
    lead_goal: float  # Over the fastest peer; zero for none.
    wasm_has_goals: bool = False


def marked(text: str, meets_goal: bool) -> str:
    return text if meets_goal else f"**{text}**"


def goal_cell(most_y: float, least_lead: float) -> str:
    goals = [f"{round(most_y, 2):g} Y" if most_y else "", f"{least_lead}x" if least_lead else ""]
    return ", ".join(filter(None, goals)) or "none"


def timing_cell(timing: Timing, fastest_peer: float, most_y: float, least_lead: float) -> str:
    parts = [duration(timing.seconds)]
    if timing.goal:
        multiple = timing.seconds / timing.size / timing.y
        parts.append(marked(f"{figure(multiple)} Y", not most_y or multiple <= most_y))
    lead = fastest_peer / timing.seconds
    return ", ".join([*parts, marked(f"{figure(lead)}x", lead >= least_lead)])


def cells(row: Row) -> list[str]:
    result = [row.work]
    for target, timing in row.ours.items():
        goals = (timing.goal, row.lead_goal)
        if target == WASM:
            goals = (timing.goal, WASM_LEAD_GOAL) if row.wasm_has_goals else (0, 0)
        result += [timing_cell(timing, min(row.peers.values()), *goals), goal_cell(*goals)]
    return result


def comparison(title: str, rows: list[Row]) -> str:
    """qixel's times, multiples of Y and leads beside their goals; then the peers' times."""
    header = [title]
    for target, timing in rows[0].ours.items():
        header += [f"{target}, Y = {duration(timing.y)}" if timing.goal else target, "goal"]
    peers = list(dict.fromkeys(name for row in rows for name in row.peers))
    times = [
        [row.work, *(duration(row.peers[name]) if name in row.peers else "" for name in peers)]
        for row in rows
    ]
    return f"{table(header, map(cells, rows))}\n\n{table([title, *peers], times)}"


def compiler_of(build: str) -> str:
    settings = max((ROOT / build).glob("CMakeFiles/*/CMakeCXXCompiler.cmake")).read_text()
    values = dict(re.findall(r'^set\(CMAKE_CXX_COMPILER_(ID|VERSION) "(.+)"\)', settings, re.M))
    return f"{values['ID']} {values['VERSION']}"


def versions(*packages: str) -> str:
    """A sentence on qixel's builds and on these packages from PyPI or npm."""
    npm = json.loads((ROOT / "bench/peers/package.json").read_text())["dependencies"]
    emscripten = output_of("emcc", "-dumpversion")
    ours = (
        f"{output_of(PROGRAMS / 'qixel', '--version')} (built by {compiler_of('build/native')}, "
        f"and by Emscripten {emscripten} for Node {output_of('node', '--version')[1:]})"
    )
    theirs = [f"{name} {npm.get(name) or version(name)}" for name in packages]
    return f"Versions: {', '.join([ours, *theirs])}."
