"""Times qixel beside its peers, and prints a table for each section.

Y is the time of 327,680 single-precision multiply-adds at one core's peak rate, and bold misses a
goal. It stops if a peer's result differs from qixel's.
With QIXEL_TEST_DATA, the SVM also gets MNIST.
"""

import argparse
import importlib
import os
import textwrap
import time

from bench import report

SECTIONS = ["simulation", "training", "pixels", "imports", "svm", "scaling"]
SLOW_SECTION = "default-qubit"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument(
        "--only",
        nargs="+",
        choices=[*SECTIONS, SLOW_SECTION],
        default=SECTIONS,
        metavar="SECTION",
        help=f"{', '.join(SECTIONS)}, or {SLOW_SECTION}, which takes minutes and must be named",
    )
    parser.add_argument("--quick", action="store_true", help="run a small version")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    hardware = report.hardware()
    cores = sorted(os.sched_getaffinity(0))
    for name in arguments.only:
        # Before the import: a library sizes its thread pool by the cores that it finds.
        os.sched_setaffinity(0, cores[-2:] if name == "scaling" else cores[-1:])
        print(f"\n## {name}\n", flush=True)
        start = time.perf_counter()
        section = importlib.import_module(f"bench.peers.{name.replace('-', '_')}")
        tables, method = section.run(arguments.quick)
        method = " ".join(f"{method} Measured on {hardware}.".split())
        text = f"{tables}\n\n{textwrap.fill(method, 100, break_on_hyphens=False)}"
        print(f"{text}\n\n({time.perf_counter() - start:.0f} s)", flush=True)


if __name__ == "__main__":
    main()
