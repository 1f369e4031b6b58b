"""The features that the sweep times, and what each needs."""

from dataclasses import dataclass, replace

from bench.sweep import needs
from bench.sweep.inputs import SHOTS, qixel
from bench.sweep.needs import Case, floor, y
from bench.sweep.sources import (
    COUNTS,
    JPEG,
    NPY,
    PARTS,
    QASM,
    READERS,
    SET,
    STATE,
    Need,
    Source,
    nothing,
)

Estimate = tuple[str, Need]


@dataclass(frozen=True)
class Feature:
    name: str
    source: Source | None
    method: str
    need: Need  # Besides reading the source and writing the output, which the sweep adds.
    command: str  # Empty if there is none. INPUT stands for the source, cut to the count.
    divisor: int = 1  # Takes the set's count over this.
    output: str = ""  # The ending of what it writes.
    job: str = ""  # In cpp_jobs.cpp and c_jobs.cpp, if it is not the name.
    in_c: bool = False
    reads: bool = False  # The C++ job's time includes reading the source.
    model: str = ""
    item_bytes: int = 0  # Memory that it needs besides the source's.
    sizes: tuple[str, ...] = ("one", "usual", "large")


def in_y(multiple: float) -> Need:
    return lambda case: multiple * y() * case.count


def reader(name: str, source: Source, job: str = "read") -> Feature:
    command = "info INPUT"
    return Feature(f"read {name}", source, source.method, nothing, command, job=job, reads=True)


def export(name: str, ending: str, format_: str) -> Feature:
    command = f"export INPUT --format {format_}"
    return Feature(f"export {name}", SET, "`to_chars`", needs.printing(ending), command, 20, "/")


def classifier(kind: str, divisor: int, train: Estimate, predict: Estimate) -> list[Feature]:
    command = f"train INPUT --model {kind}" + ("" if kind == "svm" else " --epochs 1")
    training = Feature(f"train {kind}", NPY, *train, command, divisor, ".npz", "train")
    applying = Feature(f"predict {kind}", NPY, *predict, "predict MODEL INPUT", divisor)
    held = STATE // 2 if kind == "svm" else 0  # Each item's state, in single precision.
    return [
        replace(training, model=kind, item_bytes=held, sizes=("usual", "large")),
        replace(applying, model=kind, job="predict", in_c=True),
    ]


def by_gradient(forward: float, passes: int) -> tuple[Estimate, Estimate]:
    """One prediction's arithmetic is `forward` Y, and a gradient takes `passes` of those."""
    train = (0.9 * passes + 0.1) * forward + ENCODE  # A tenth is held out.
    predict = forward + ENCODE
    return (f"{train:.2g} Y", in_y(train)), (f"{predict:.2g} Y", in_y(predict))


def svm_prediction(case: Case) -> float:
    """Each item's overlap with each support vector, and encoding both."""
    support = needs.support_count(case.model)
    overlaps = case.count * support * needs.AMPLITUDES / needs.MULTIPLY_ADDS_PER_Y
    return (overlaps + (case.count + support) * ENCODE) * y()


def svm_training(case: Case) -> float:
    """Checking the finished model against every item, as any solver must."""
    model = case.output.with_name("svm.npz")
    qixel("train", case.input, "--limit", case.count, "--model", "svm", "-o", model)
    return svm_prediction(replace(case, model=model))


def plus(first: Need, second: Need) -> Need:
    return lambda case: first(case) + second(case)


# In Y. A real block takes twice as long in double precision, and a complex one four times that.
ENCODE, DECODE, COMPILE_FAST, SIMULATE = 0.5, 1.5, 4000, 2
OVERLAPS = "overlaps with the support vectors"

# fmt: off
FEATURES = [
    Feature("start-up", None, "an empty program", needs.empty_program, "--version", sizes=("one",)),
    *(reader(name, source) for name, source in READERS.items()),
    reader("OpenQASM", QASM, job=""),
    Feature("resize", JPEG, "Pillow's resizing", needs.pillow_resize, ""),
    Feature("encode", NPY, "0.5 Y, a goal", in_y(ENCODE), "encode INPUT", 10, ".npy", in_c=True),
    Feature("decode", NPY, "2 Y with encoding, a goal", in_y(ENCODE + DECODE), "decode INPUT", 1,
            ".npy", in_c=True),
    Feature("decode counts", COUNTS, "NumPy's `arctan2`", needs.numpy_batch(needs.angles),
            "decode INPUT", 1, ".npy"),
    Feature("simulate", SET, "2 Y", in_y(SIMULATE), "simulate INPUT", 10, ".npy", in_c=True),
    Feature("simulate OpenQASM", QASM, "8 Y", in_y(4 * SIMULATE), "simulate INPUT", 1, ".npy"),
    Feature("sample", SET, "2 Y, NumPy's `multinomial`",
            plus(in_y(SIMULATE), needs.numpy_batch(needs.multinomial)),
            f"simulate INPUT --shots {SHOTS}", 10, ".npy"),
    Feature("entropy", NPY, "NumPy's `eigvalsh`", needs.numpy_batch(needs.spectra),
            "info INPUT --entropy", 20),
    Feature("truncate", NPY, "NumPy's `eigh`", needs.numpy_batch(needs.truncation),
            f"decode INPUT --bond {needs.BOND}", 20, ".npy"),
    Feature("compile", NPY, "4,000 Y, a goal", in_y(COMPILE_FAST), "compile INPUT --effort fast",
            600, ".npz", in_c=True),
    Feature("merge", PARTS, "a plain read and write", needs.checksum, "merge FILES", 1, ".npz",
            reads=True),
    Feature("info", SET, "one pass over the figures", lambda c: needs.fill(24 * c.count),
            "info INPUT"),
    Feature("write circuit set", SET, "a plain write, CRC-32", needs.checksum, "", 1, ".npz"),
    Feature("write HDF5", SET, "libhdf5's copy",
            lambda c: floor("libhdf5 copy", c.output, 1, c.output.with_name("copy.h5")),
            "export INPUT", 10, ".h5"),
    Feature("write PNG", NPY, "zlib's deflate", needs.deflate, "decode INPUT", 10, ".png"),
    export("OpenQASM", ".qasm", "qasm2"),
    export("script", ".py", "pennylane"),
    export("SVG", ".svg", "svg"),
    export("text", ".txt", "text"),
    Feature("export CSV", SET, "`to_chars`", needs.printing(".csv", whole_set=True),
            "export INPUT", 1, ".csv"),
    Feature("export header", SET, "`to_chars`", needs.printing(".h"), "export INPUT", 1, ".h",
            sizes=("one",)),
    *classifier("vqc", 2, *by_gradient(2, 4)),  # 80 real blocks.
    *classifier("vqc-su4", 10, *by_gradient(8, 4)),  # 80 complex blocks.
    *classifier("vqc-nonlinear", 5, *by_gradient(4, 4)),  # 160 real blocks.
    *classifier("mps", 1, *by_gradient(0.46, 3)),  # Each half of the chain as one matrix.
    *classifier("mpo", 10, *by_gradient(26, 3)),  # Each half as 32 matrices, and their overlaps.
    *classifier("svm", 10, (OVERLAPS, svm_training), (OVERLAPS, svm_prediction)),
]
# fmt: on
