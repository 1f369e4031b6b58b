"""Encoding and decoding, against NumPy."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from bench.peers import ours, tables
from bench.peers.measure import Array, best_time, check_close
from bench.peers.settings import Settings

METHOD = """64 MNIST digits of 32x32 8-bit pixels, to single-precision states and back. NumPy takes
the whole batch in each call, with a ready table of the pixel order, and encodes by its vectorised
cosine and sine or by a table of the 256 values, whichever is faster. The states agree to 1e-6 and
the pixels exactly."""
RADIANS_PER_LEVEL = np.float32(np.pi / 2 / 255)


@cache
def pixel_at_address(side: int) -> Array:
    """The hierarchical order: the bits of row and column alternate, from the top."""
    bits = side.bit_length() - 1
    axes = [axis for bit in range(bits) for axis in (bit, bits + bit)]
    return np.arange(side * side).reshape((2,) * 2 * bits).transpose(axes).ravel()


@cache
def address_of_pixel(side: int) -> Array:
    return np.argsort(pixel_at_address(side))


def encode(pixels: Array, by_table: bool = False) -> Array:
    """FRQI states of grey pictures."""
    count, side, _ = pixels.shape
    levels = pixels.reshape(count, -1).take(pixel_at_address(side), axis=1)
    states = np.empty((count, 2, side * side), np.float32)
    if by_table:
        angles = np.arange(256, dtype=np.float32) * RADIANS_PER_LEVEL
        indices = levels.astype(np.intp)
        states[:, 0] = (np.cos(angles) / side).take(indices, mode="clip")
        states[:, 1] = (np.sin(angles) / side).take(indices, mode="clip")
    else:
        angles = levels * RADIANS_PER_LEVEL
        np.cos(angles, out=states[:, 0])
        np.sin(angles, out=states[:, 1])
        states *= 1 / side
    return states.reshape(count, -1)


def decode(states: Array) -> Array:
    """Pictures from states whose sign is known to be right, which qixel does not assume."""
    cosines, sines = np.split(states, 2, axis=1)
    levels = np.arctan2(sines, cosines)
    levels *= 1 / RADIANS_PER_LEVEL
    levels += 0.5
    pixels: Array = levels.clip(0, 255, out=levels).astype(np.uint8)
    return pixels.take(address_of_pixel(int(cosines.shape[1] ** 0.5)), axis=1)


def run(settings: Settings) -> tuple[list[tables.Row], str]:
    rows = []
    ways: list[list[Callable[[Array], Array]]] = [
        [encode, partial(encode, by_table=True)],
        [decode],
    ]
    for timings, functions in zip(ours.time_group("pixels", settings), ways, strict=True):
        work, given = timings[ours.NATIVE].work, timings[ours.NATIVE].arrays["input"]
        if not settings.wants(work):
            continue
        for function in functions:
            for target, timing in timings.items():
                expected = timing.arrays["output"].astype(float)
                check_close(f"{work}, NumPy and {target}", expected, function(given), 1e-6)
        seconds = min(best_time(partial(function, given)) for function in functions)
        rows.append(tables.Row(work, timings, {"NumPy": seconds / len(given)}))
    return rows, f"{METHOD} {tables.versions('numpy')}"
