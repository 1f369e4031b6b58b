"""Estimates of the seconds that a job needs, measured on its own input."""

import functools
import gzip
import mmap
import os
import shutil
import time
import zipfile
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from qiskit import qasm2

from bench.report import ROOT, output_of
from bench.sweep.inputs import SHOTS, qixel

PROGRAM = ROOT / "build/native/bin/qixel_sweep"
AMPLITUDES = 2048
MULTIPLY_ADDS_PER_Y = 327_680
BOND = 4


@dataclass(frozen=True)
class Case:
    input: Path
    count: int
    output: Path
    model: Path

    def job(self, name: str) -> tuple[str | Path, ...]:
        return (PROGRAM, name, self.input, str(self.count), self.output, self.model)


def wants_more(times: Sequence[float]) -> bool:
    """Two runs, or up to five that start within a fifth of a second."""
    return len(times) < 2 or (len(times) < 5 and sum(times) < 0.2)


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)


def best_of(work: Callable[[], object], output: Path | None = None) -> float:
    """`output` is removed before each run."""
    times: list[float] = []
    while wants_more(times):
        if output:
            remove(output)
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def floor(name: str, path: Path, count: int = 1, output: Path = Path()) -> float:
    """A job of floors.cpp."""
    return float(output_of(*Case(path, count, output, Path()).job(name)))


@functools.cache
def y() -> float:
    return floor("Y", Path())


def files_in(path: Path) -> list[Path]:
    return sorted(file for file in path.rglob("*") if file.is_file()) if path.is_dir() else [path]


def fresh(size: int) -> mmap.mmap:
    """Memory that this process has not touched, as a command's is. The allocator's may be warm."""
    return mmap.mmap(-1, size, mmap.MAP_PRIVATE)


def fill(size: int) -> float:
    return best_of(lambda: np.frombuffer(fresh(size), np.uint8).fill(1))


def contents_of(file: Path) -> mmap.mmap:
    with file.open("rb", buffering=0) as stream:
        stream.readinto(memory := fresh(file.stat().st_size))
    return memory


def plain_read(path: Path) -> float:
    return best_of(lambda: [contents_of(file) for file in files_in(path)])


def checked_read(path: Path) -> float:
    """A zip file's bytes also have a checksum to test."""
    return best_of(lambda: [zlib.crc32(contents_of(file)) for file in files_in(path)])


def checksum(case: Case) -> float:
    written = case.output.read_bytes()
    return best_of(lambda: zlib.crc32(written))


def plain_write(written: Path) -> float:
    """Writing the same bytes beside an output: one file, with fsync, or a folder, without."""
    contents = [file.read_bytes() for file in files_in(written)]
    folder = written.with_name("plain")

    def write() -> None:
        folder.mkdir()
        for index, content in enumerate(contents):
            descriptor = os.open(f"{folder}/{index}", os.O_WRONLY | os.O_CREAT)
            os.write(descriptor, content)
            if len(contents) == 1:
                os.fsync(descriptor)
            os.close(descriptor)

    return best_of(write, folder)


def empty_program(_: Case) -> float:
    return best_of(lambda: output_of("time", "-f", "", "-o", os.devnull, "true"))


def gunzip(case: Case) -> float:
    return best_of(lambda: gzip.decompress(case.input.read_bytes()))


def unzip(case: Case) -> float:
    with zipfile.ZipFile(case.input) as archive:
        return best_of(lambda: [archive.read(name) for name in archive.namelist()])


def pillow_decode(case: Case) -> float:
    def decode() -> None:
        for file in files_in(case.input):
            Image.open(file).load()

    return best_of(decode)


def pillow_resize(case: Case) -> float:
    photo = Image.open(case.input / "0.jpg")
    photo.load()
    square = (0, 0, min(photo.size), min(photo.size))
    return case.count * best_of(lambda: photo.resize((32, 32), Image.Resampling.BILINEAR, square))


def qiskit_parse(case: Case) -> float:
    return best_of(lambda: qasm2.load(case.input))


def deflate(case: Case) -> float:
    pixels = Image.open(case.output).tobytes()
    return best_of(lambda: zlib.compress(pixels))


def printing(ending: str, *, whole_set: bool = False) -> Callable[[Case], float]:
    """Printing the numbers of such an export with std::to_chars, and copying the rest."""

    def need(case: Case) -> float:
        sample, items = case.output.with_name(f"sample{ending}"), 100 if whole_set else 1
        qixel("export", case.input, "--limit", min(items, case.count), "-o", sample)
        return floor("to_chars", sample, 10) / 10 * max(1, case.count / items)

    return need


def numpy_batch(work: Callable[[NDArray[np.float64]], object]) -> Callable[[Case], float]:
    """NumPy's time for the case's count, from a batch of 100 real states."""

    def need(case: Case) -> float:
        states = np.load(case.input.parents[1] / "usual/states.npy")[:100]
        return best_of(lambda: work(states)) / len(states) * case.count

    return need


def spectra(states: NDArray[np.float64]) -> None:
    for bond in range(1, 11):
        matrices = states.reshape(len(states), 2**bond, -1)
        matrices = matrices if bond <= 5 else matrices.mT
        np.linalg.eigvalsh(matrices @ matrices.mT)


def truncation(states: NDArray[np.float64]) -> None:
    rest, bases = states.reshape(len(states), BOND, -1), []
    while rest.shape[2] > BOND:
        rest = rest.reshape(len(states), 2 * BOND, -1)
        bases.append(np.linalg.eigh(rest @ rest.mT)[1][:, :, -BOND:])
        rest = bases[-1].mT @ rest
    for basis in reversed(bases):
        rest = (basis @ rest).reshape(len(states), BOND, -1)


def multinomial(states: NDArray[np.float64]) -> None:
    np.random.default_rng(0).multinomial(SHOTS, states**2)


def angles(states: NDArray[np.float64]) -> None:
    roots = np.sqrt(np.abs(states))
    np.arctan2(roots[:, AMPLITUDES // 2 :], roots[:, : AMPLITUDES // 2])


def support_count(model: Path) -> int:
    return len(np.load(model)["support_pixels"])
