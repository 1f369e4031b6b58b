"""What a run times, and on which instructions. This imports no peer."""

import re
from dataclasses import dataclass
from functools import cache

from bench.report import ROOT, output_of

PROGRAMS = ROOT / "build/native/bin"

# Qulacs and Aer have no AVX-512 code. Lightning, and the YNNPACK products inside JAX, ask the
# processor and have no switch, so on a machine with AVX-512 they keep that advantage.
HELD_TO_AVX2 = {
    "XLA_FLAGS": "--xla_cpu_max_isa=AVX2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "OPENBLAS_CORETYPE": "Haswell",
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
}


@cache
def instruction_sets() -> dict[str, str]:
    """Highway's names for this machine's widest, and for AVX2."""
    targets = output_of(PROGRAMS / "qixel_bench", "--targets").split()
    return {
        "AVX-512" if target.startswith("AVX3") else target: target
        for target in targets
        if target in (targets[0], "AVX2")
    }


@dataclass(frozen=True)
class Settings:
    simd: str
    rows: str
    quick: bool

    def wants(self, work: str) -> bool:
        return re.search(self.rows, work) is not None

    def peer_switches(self) -> dict[str, str]:
        """On the widest instruction set, each peer makes its own best choice."""
        return {} if self.simd == next(iter(instruction_sets())) else HELD_TO_AVX2
