"""qixel's side: runs qixel_bench natively and in WebAssembly."""

import json
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np

from bench.peers.measure import Array
from bench.peers.settings import PROGRAMS, Settings, instruction_sets
from bench.report import ROOT, output_of

FASHION_MNIST = Path("/usr/share/datasets/fashion-mnist")
NATIVE, WASM = "native", "WebAssembly"


@dataclass
class Timing:
    """As in bench/kernels/works.hpp."""

    work: str
    seconds: float
    arrays: dict[str, Array]


Timings: TypeAlias = dict[str, Timing]  # Of one work, by build.


def time_group(
    group: str,
    settings: Settings,
    write_inputs: Callable[[Path], object] | None = None,
    builds: tuple[str, ...] = (NATIVE, WASM),
) -> list[Timings]:
    """Times each work of a group in each build. `write_inputs` fills the folder that it reads."""
    commands: dict[str, list[str | Path]] = {
        NATIVE: [PROGRAMS / "qixel_bench", instruction_sets()[settings.simd]],
        # With no baseline compiler, the engine optimises the module before the clock starts.
        WASM: ["node", "--no-liftoff", ROOT / "build/wasm/bin/qixel_bench.cjs"],
    }
    works: dict[int, Timings] = {}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if write_inputs:
            write_inputs(folder)
        for build in builds:
            lines = output_of(*commands[build], group, "--json", folder).splitlines()
            for i, line in enumerate(lines):
                arrays = {f.stem.partition("-")[2]: np.load(f) for f in folder.glob(f"{i}-*.npy")}
                works.setdefault(i, {})[build] = Timing(**json.loads(line), arrays=arrays)
    return list(works.values())


def wanted_works(group: str, settings: Settings) -> list[Timings]:
    works = [work for work in time_group(group, settings) if settings.wants(work[NATIVE].work)]
    return works[:1] if settings.quick else works
