"""qixel's side: runs qixel_bench on the widest SIMD target, on AVX2 and in WebAssembly."""

import json
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np

from bench.peers.measure import Array
from bench.report import ROOT, output_of

PROGRAMS = ROOT / "build/native/bin"
FASHION_MNIST = Path("/usr/share/datasets/fashion-mnist")
WASM = "WebAssembly"


@dataclass
class Timing:
    """As in bench/kernels/works.hpp, with the yardstick of the same run."""

    work: str
    seconds: float
    size: float
    goal: float
    y: float
    arrays: dict[str, Array]


Timings: TypeAlias = dict[str, Timing]  # Of one work, by target, the widest first.


@cache
def commands() -> dict[str, list[str | Path]]:
    targets = output_of(PROGRAMS / "qixel_bench", "--targets").split()
    native: dict[str, list[str | Path]] = {
        "AVX-512" if target.startswith("AVX3") else target: [PROGRAMS / "qixel_bench", target]
        for target in targets
        if target in (targets[0], "AVX2")
    }
    # With no baseline compiler, the engine optimises the module before the clock starts.
    return native | {WASM: ["node", "--no-liftoff", ROOT / "build/wasm/bin/qixel_bench.cjs"]}


def time_group(group: str, write_inputs: Callable[[Path], object] | None = None) -> list[Timings]:
    """Times each work of a group on each target. `write_inputs` fills the folder that it reads."""
    works: dict[int, Timings] = {}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if write_inputs:
            write_inputs(folder)
        for target, command in commands().items():
            for i, line in enumerate(output_of(*command, group, "--json", folder).splitlines()):
                arrays = {f.stem.partition("-")[2]: np.load(f) for f in folder.glob(f"{i}-*.npy")}
                works.setdefault(i, {})[target] = Timing(**json.loads(line), arrays=arrays)
    return list(works.values())


def widest(timings: Timings) -> Timing:
    return next(iter(timings.values()))
