"""Turns timings into tables, and names the versions that were measured."""

import json
import re
from dataclasses import dataclass, field
from importlib.metadata import version

from bench.peers.ours import NATIVE, WASM, Timings
from bench.peers.settings import PROGRAMS
from bench.report import ROOT, duration, output_of, table


@dataclass
class Row:
    """Times are in seconds, per item. Peers in JavaScript compete with the WebAssembly build."""

    work: str
    ours: Timings
    peers: dict[str, float] = field(default_factory=dict)
    js_peers: dict[str, float] = field(default_factory=dict)

    def add(self, peer: str, seconds: float, in_js: bool = False) -> None:
        """Keeps the fastest form of each peer."""
        times = self.js_peers if in_js else self.peers
        times[peer] = min(seconds, times.get(peer, seconds))


def all_times(rows: list[Row]) -> str:
    times = [
        {f"qixel, {build}": timing.seconds for build, timing in row.ours.items()}
        | row.peers
        | row.js_peers
        for row in rows
    ]
    names = list(dict.fromkeys(name for own in times for name in own))
    cells = [
        [row.work, *(duration(own[name]) if name in own else "" for name in names)]
        for row, own in zip(rows, times, strict=True)
    ]
    return table(["work", *names], cells)


def time_and_lead(ours: Timings, build: str, peers: dict[str, float]) -> list[str]:
    if build not in ours or not peers:
        return [duration(ours[build].seconds) if build in ours else "", ""]
    fastest = min(peers, key=peers.__getitem__)
    lead = peers[fastest] / ours[build].seconds
    return [duration(ours[build].seconds), f"{lead:.1f}x {fastest.partition(',')[0]}"]


def summary(rows: list[Row], simd: str) -> str:
    """qixel's time in each build, and its lead over the fastest peer there."""
    cells = [
        [
            row.work,
            *time_and_lead(row.ours, NATIVE, row.peers),
            *time_and_lead(row.ours, WASM, row.js_peers),
        ]
        for row in rows
    ]
    return table(["work", simd, "lead", WASM, "lead"], cells)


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
