"""The sweep's kinds of input, and what reading each needs."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bench.sweep import needs
from bench.sweep.needs import Case, floor

Need = Callable[[Case], float]


def nothing(_: Case) -> float:
    return 0


@dataclass(frozen=True)
class Source:
    """An input, and what reading it needs besides filling the memory of its items."""

    path: str
    divisor: int  # It holds the set's count over this.
    item_bytes: int
    method: str
    need: Need
    unpacked: Callable[[Case], float] = nothing  # Bytes that must be held besides the file's.


def plain(case: Case) -> float:
    return needs.plain_read(case.input)


def checked(case: Case) -> float:
    return needs.checked_read(case.input)


def libpng(case: Case) -> float:
    return floor("libpng", case.input.with_suffix(""))


def inflated(case: Case) -> float:
    return 784 * case.count


PICTURE, CIRCUIT, STATE = 1024, 171 * 8, 2048 * 8
NPY = Source("images.npy", 1, PICTURE, "a plain read", plain)
SET = Source("set.npz", 1, CIRCUIT, "a plain read, CRC-32", checked)
PARTS = replace(SET, path="parts")
COUNTS = Source("counts.npy", 10, PICTURE, "a plain read", plain)
QASM = Source("circuit.qasm", 60, 251 * 32, "Qiskit's parser", needs.qiskit_parse)
JPEG = Source("jpeg", 2000, 3072, "Pillow's decoding", needs.pillow_decode, lambda _: 36e6)
READERS = {
    "IDX": Source("images-idx3-ubyte.gz", 1, PICTURE, "zlib's inflate", needs.gunzip, inflated),
    "npy": NPY,
    "npz": Source("images.npz", 1, PICTURE, "zlib's inflate", needs.unzip, inflated),
    "CSV": Source(
        "images.csv", 1, PICTURE, "`from_chars`", lambda c: plain(c) + floor("from_chars", c.input)
    ),
    "PNG folder": Source("png", 10, PICTURE, "libpng's decoding", libpng),
    "zip": Source("png.zip", 10, PICTURE, "libpng's decoding", libpng),
    "JPEG photos": JPEG,
    "PNG photos": Source("photo-png", 6000, 3072, "libpng's decoding", libpng, lambda _: 9e6),
    "circuit set": SET,
    "HDF5": Source(
        "set.h5", 10, CIRCUIT, "libhdf5's reads", lambda c: floor("libhdf5 read", c.input)
    ),
    "states": Source("states.npy", 10, STATE, "a plain read", plain),
}
