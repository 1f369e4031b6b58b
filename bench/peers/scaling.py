"""Two threads of the program, and two workers of the npm package's pool, against one."""

import os
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from bench.peers.measure import time_of
from bench.peers.ours import FASHION_MNIST
from bench.peers.settings import PROGRAMS, Settings
from bench.peers.tables import versions
from bench.report import duration, figure, output_of, table

METHOD = """Wall time on Fashion-MNIST's training pictures, the better of two runs. Settings are the
defaults, but the pool trains for fewer epochs. The program's time is that of the whole command,
reading and writing included; the pool's is that of the one call, on workers that have run before.
One and two give the same file."""
PICTURES = FASHION_MNIST / "train-images-idx3-ubyte.gz"


def program(job: str, count: int, epochs: int, threads: int, output: Path) -> float:
    words = [
        job,
        f"--limit={count}",
        f"--threads={threads}",
        *[f"--epochs={epochs}"] * bool(epochs),
    ]
    command: list[str | Path] = [PROGRAMS / "qixel", *words, PICTURES, "-o", output]
    return time_of(lambda: subprocess.run(command, check=True, capture_output=True))


def pool(job: str, count: int, epochs: int, threads: int, output: Path) -> float:
    script = Path(__file__).with_name("pool.mjs")
    numbers = map(str, (count, epochs, threads))
    return float(output_of("node", script, job, PICTURES, *numbers, output))


def compare(work: str, timed: Callable[[int, Path], float]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        files = {threads: Path(folder, f"{threads}.npz") for threads in (1, 2)}
        one, two = (min(timed(*job) for _ in range(2)) for job in files.items())
        np.testing.assert_equal(dict(np.load(files[1])), dict(np.load(files[2])), err_msg=work)
    return [work, duration(one), duration(two), f"{figure(one / two)}x"]


def run(settings: Settings) -> tuple[str, str]:
    if len(os.sched_getaffinity(0)) < 2:
        raise SystemExit("the scaling section needs two cores")
    rows = []
    for name, timed, job, count, epochs in [
        ("threads", program, "compile", 64, 0),
        ("threads", program, "train", 60000, 20),
        ("workers", pool, "compile", 32, 0),
        ("workers", pool, "train", 60000, 5),
    ]:
        count //= 16 if settings.quick else 1
        work = f"{name}: {job} {count:,} pictures" + f" for {epochs} epochs" * bool(epochs)
        if settings.wants(work):
            rows.append(compare(work, partial(timed, job, count, epochs)))
    return table(["work", "one", "two", "gain"], rows), f"{METHOD} {versions()}"
