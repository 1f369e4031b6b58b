"""Each Python sample of the manual leaves, in `state`, the state that qixel simulates."""

import re
import runpy
from pathlib import Path

import numpy as np
import pytest

SAMPLES = [
    pytest.param(code, id=page.name)
    for page in sorted((Path(__file__).parents[2] / "docs").glob("*.md"))
    if page.name not in ("hardware.md", "python.md")  # Other tests run each of those as a whole.
    for code in re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)
]


@pytest.mark.parametrize("code", SAMPLES)
def test_a_sample(qixel, monkeypatch, code):
    np.save("pictures.npy", np.random.default_rng(1).random((1, 8, 8)))
    qixel("compile", "pictures.npy", "--size", 8, "--effort", "fast", "-o", "set.npz")
    qixel("simulate", "set.npz", "-o", "state.npy")
    qixel("export", "set.npz", "-o", "picture.qasm")
    qixel("export", "set.npz", "-o", "picture.py")
    Path("sample.py").write_text(code)
    monkeypatch.syspath_prepend(Path.cwd())
    state = runpy.run_path("sample.py")["state"]
    np.testing.assert_allclose(state, np.load("state.npy")[0], atol=1e-13)
