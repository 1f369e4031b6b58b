"""Times qixel beside its peers. It prints every peer's times by section, and then the summary that
is in docs/performance.md. It stops if a peer's result differs from qixel's.

With QIXEL_TEST_DATA, the SVM also gets MNIST.
"""

import argparse
import importlib
import os
import textwrap
import time

from bench import report
from bench.peers import settings

SECTIONS = ["simulation", "training", "pixels", "imports", "svm"]
SLOW_SECTIONS = ["scaling", "default-qubit"]
# Those of docs/performance.md, which have the lowest lead of each section; and the scaling section.
USUAL_ROWS = (
    "simulate|batch 128|17 qubits|encode|transform, 10|EfficientSU2, 16|SVM|^threads|^workers"
)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument(
        "--only",
        nargs="+",
        choices=[*SECTIONS, *SLOW_SECTIONS],
        default=SECTIONS,
        metavar="SECTION",
        help=f"{', '.join(SECTIONS)}; or {' and '.join(SLOW_SECTIONS)}, which must be named",
    )
    parser.add_argument(
        "--rows", default=USUAL_ROWS, metavar="REGEX", help="the works to time; . for all"
    )
    parser.add_argument(
        "--simd",
        choices=settings.instruction_sets(),
        default=next(iter(settings.instruction_sets())),
        help="the instruction set of qixel and its native peers (default: %(default)s)",
    )
    parser.add_argument("--quick", action="store_true", help="run a small version")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    chosen = settings.Settings(arguments.simd, arguments.rows, arguments.quick)
    hardware = report.hardware()
    cores = sorted(os.sched_getaffinity(0))
    # A library reads its switches, and counts the cores, when it is imported.
    os.environ |= chosen.peer_switches()
    os.sched_setaffinity(0, cores[-1:])
    from bench.peers import tables

    rows: list[tables.Row] = []
    for name in arguments.only:
        os.sched_setaffinity(0, cores[-2:] if name == "scaling" else cores[-1:])
        print(f"\n## {name}\n", flush=True)
        start = time.perf_counter()
        section = importlib.import_module(f"bench.peers.{name.replace('-', '_')}")
        found, method = section.run(chosen)
        if name != "scaling":
            rows += found
            found = tables.all_times(found)
        method = textwrap.fill(" ".join(method.split()), 100, break_on_hyphens=False)
        print(f"{found}\n\n{method}\n\n({time.perf_counter() - start:.0f} s)", flush=True)
    if rows:
        print(f"\n## summary\n\n{tables.summary(rows, chosen.simd)}")
    print(f"\nMeasured on {hardware}.")


if __name__ == "__main__":
    main()
