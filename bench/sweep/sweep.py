"""Times every feature through every interface, and ranks them by distance from their need.

Usage: bench/sweep/run [PATTERN] [--inputs FOLDER]

PATTERN is a regular expression that picks rows by "FEATURE INTERFACE SIZE", such as
"read.*large". A run of all rows rewrites the table in docs/performance.md.
"""

import argparse
import functools
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from bench import report
from bench.sweep import inputs, needs, ranking
from bench.sweep.features import FEATURES, Feature
from bench.sweep.needs import Case
from bench.sweep.ranking import COMMAND_LINE, Row

JAVASCRIPT = ("npm", "npm pool", "page")


def launch(command: tuple[str | Path, ...]) -> tuple[str, float, float]:
    """A command's output, wall time and peak megabytes. A direct child's peak starts at ours."""
    start = time.perf_counter()
    done = subprocess.run(("time", "-f", "%M", *command), capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))}\n{done.stderr}")
    return done.stdout, seconds, int(done.stderr.split()[-1]) * 1024 / 1e6


@functools.cache
def idle_megabytes() -> float:
    return launch((inputs.QIXEL, "--version"))[2]


def command_of(feature: Feature, case: Case) -> tuple[str | Path, ...]:
    whole = feature.source is None or feature.divisor == 1
    meanings: dict[str, list[str | Path]] = {
        "INPUT": [case.input] if whole else [case.input, "--limit", str(case.count)],
        "FILES": [*needs.files_in(case.input)] if "FILES" in feature.command else [],
        "MODEL": [case.model],
    }
    words = [part for word in feature.command.split() for part in meanings.get(word, [word])]
    threads = ["--threads", "1"] if "INPUT" in feature.command else []
    output = ["-o", f"{case.output}{'/' * (feature.output == '/')}"] if feature.output else []
    return (inputs.QIXEL, *words, *threads, *output)


def time_command(feature: Feature, case: Case) -> tuple[float, float]:
    runs: list[tuple[float, float]] = []
    while needs.wants_more([seconds for seconds, _ in runs]):
        needs.remove(case.output)
        runs.append(launch(command_of(feature, case))[1:])
    return min(runs)


def megabytes_needed(feature: Feature, case: Case) -> float:
    """The largest input file, what it unpacks to, the items, and any model."""
    if feature.source is None:
        return 0
    largest = max(file.stat().st_size for file in needs.files_in(case.input))
    model = 2 * case.model.stat().st_size if feature.job == "predict" else 0
    items = case.count * (feature.source.item_bytes + feature.item_bytes)
    return (largest + feature.source.unpacked(case) + items + model) / 1e6


def measure(feature: Feature, interface: str, size: str, folder: Path, scratch: Path) -> Row:
    source = feature.source
    count = inputs.share(inputs.SIZES[size], feature.divisor * (source.divisor if source else 1))
    output = scratch / f"output{feature.output.rstrip('/')}"
    model = folder / "models" / f"{feature.model}.npz"
    case = Case(folder / size / (source.path if source else ""), count, output, model)
    if interface == COMMAND_LINE:
        seconds, megabytes = time_command(feature, case)
    else:
        job = ("C " if interface == "C" else "") + (feature.job or feature.name)
        printed, _, megabytes = launch(case.job(job))
        seconds = float(printed)
    need = feature.need(case) + (needs.plain_write(output) if output.exists() else 0)
    if source and (feature.reads or interface == COMMAND_LINE):
        need += source.need(case) + needs.fill(count * source.item_bytes)
    megabytes = max(0, megabytes - idle_megabytes())
    needed = megabytes_needed(feature, case)
    return Row(
        feature.name, interface, size, count, seconds, megabytes, need, needed, feature.method
    )


def native_rows(folder: Path, pattern: str) -> Iterator[Row]:
    for feature in FEATURES:
        has = {"C++": feature.source, "C": feature.in_c, COMMAND_LINE: feature.command}
        for size in feature.sizes:
            for interface in filter(has.get, has):
                # JavaScript's rows take their needs from those of C++.
                served = (interface, *JAVASCRIPT) if interface == "C++" else (interface,)
                if any(re.search(pattern, f"{feature.name} {name} {size}") for name in served):
                    with tempfile.TemporaryDirectory(dir=folder) as scratch:
                        yield measure(feature, interface, size, folder, Path(scratch))


def javascript_rows(folder: Path, pattern: str) -> list[Row]:
    lines = report.output_of("node", Path(__file__).with_name("javascript.mjs"), folder, pattern)
    return [Row(**json.loads(line)) for line in lines.splitlines()]


def make_inputs(folder: Path) -> None:
    if "QIXEL_TEST_DATA" not in os.environ:
        sys.exit("set QIXEL_TEST_DATA to a folder with photos/; see docs/architecture.md")
    fashion = Path("/usr/share/datasets/fashion-mnist")
    photos = Path(os.environ["QIXEL_TEST_DATA"]) / "photos"
    inputs.make(
        folder, inputs.Sources(fashion, report.ROOT / "assets/fashion-circuits.npz", photos)
    )


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("pattern", nargs="?", default="")
    parser.add_argument("--inputs", type=Path, help="a folder that inputs.py has made")
    parser.add_argument("--native", action="store_true", help="leave out JavaScript's rows")
    arguments = parser.parse_args()
    folder = arguments.inputs or report.ROOT / "build/sweep"
    if not arguments.inputs:
        make_inputs(folder)

    rows = []
    for row in native_rows(folder, arguments.pattern):
        print(ranking.line(row), file=sys.stderr)
        rows.append(row)
    (folder / "native.jsonl").write_text("".join(json.dumps(vars(row)) + "\n" for row in rows))
    if not arguments.native:
        rows += javascript_rows(folder, arguments.pattern)
    print("\n".join(map(ranking.line, sorted(rows, key=Row.distance, reverse=True))))
    if not arguments.pattern and not arguments.native:
        report.replace_section("sweep", ranking.section(rows, needs.y()))


if __name__ == "__main__":
    main()
