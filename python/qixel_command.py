"""The `qixel` command. It stands outside the package, so that starting it does not load NumPy."""

import os
import sys


def main() -> None:
    program = os.path.join(os.path.dirname(__file__), "qixel", "bin", "qixel")
    os.execv(program, [program, *sys.argv[1:]])
