"""These tests take the installed package, as scripts/test-python leaves it."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import qixel


@pytest.fixture(autouse=True)
def fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def digits():
    """Some of the bundled zeros, ones and twos, as (pixels, labels)."""
    data = np.load(qixel.BUNDLED / "mnist.npz")
    chosen = np.concatenate([np.flatnonzero(data["labels"] == k)[:80] for k in range(3)])
    np.random.default_rng(0).shuffle(chosen)
    pixels = data["images"][chosen]
    return pixels.reshape(pixels.shape[:3]), data["labels"][chosen]


@pytest.fixture(scope="session")
def circuits(digits):
    return qixel.compile_set(digits[0][:6], digits[1][:6], size=8, effort="fast")


@pytest.fixture(scope="session")
def model(digits):
    return qixel.train(*digits, size=8, encoding="amplitude", depth=3, epochs=20)


@pytest.fixture
def vector():
    """With both signs, and no symmetry that would hide a wrong bit order."""
    values = np.random.default_rng(1).normal(size=16)
    return values / np.linalg.norm(values)


@pytest.fixture
def command():
    """Runs the package's own copy of the program."""
    program = Path(qixel.__file__).parent / "bin/qixel"
    return lambda *words: (
        subprocess.run(
            [program, *map(str, words)], check=True, capture_output=True, text=True
        ).stdout
    )


@pytest.fixture
def script():
    """Starts a fresh interpreter."""
    return lambda code, **pipes: subprocess.Popen([sys.executable, "-c", code], text=True, **pipes)
