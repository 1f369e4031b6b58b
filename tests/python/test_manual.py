"""The notebook and the manual's Python, as a reader would run them."""

import re
import shutil
from pathlib import Path

import nbformat
from nbclient import NotebookClient

import qixel

ROOT = Path(__file__).parents[2]


def test_the_notebook():
    notebook = nbformat.read(ROOT / "examples/low_depth_circuits.ipynb", as_version=4)
    checks = """
np.testing.assert_allclose(abs(overlaps) ** 2, circuits.fidelities[:4])
assert abs(curve[-1].val_loss - DEMO["loss"][-1]) < 0.02 and accuracy > 0.9
"""
    notebook.cells.append(nbformat.v4.new_code_cell(checks))
    NotebookClient(notebook, timeout=1200).execute()
    kinds = [
        kind for c in notebook.cells for o in c.get("outputs", []) for kind in o.get("data", [])
    ]
    assert kinds.count("image/png") == 3 and kinds.count("text/html") == 3


def test_the_samples_of_the_readme_and_the_python_page():
    shutil.copy(qixel.BUNDLED / "photos/digit.png", "photo.png")
    for page in ("README.md", "docs/python.md"):
        samples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
        names = {}
        exec("\n".join(samples), names)
        assert names["circuit"].fidelity > 0.95
