"""The processor that code is compiled for, and everything else that all object files depend on."""

import hashlib
import os
import platform
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import llvmlite.binding as llvm

from ..errors import Q2GymError
from ..storage import cache_folder, is_cache_read_only

ALWAYS_CHECKED = os.environ.get("Q2GYM_CHECKED", "") not in ("", "0")

_V2 = {"cx16", "popcnt", "sahf", "sse4.2", "ssse3"}
_V3 = _V2 | {"avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe"}
# Processors whose code runs on whole families, best first, with the features that each needs.
FAMILIES: dict[str, set[str]] = {"generic": set()}
if platform.machine().lower() in ("x86_64", "amd64"):
    FAMILIES = {"x86-64-v3": _V3, "x86-64-v2": _V2, "x86-64": set()} | FAMILIES


class Processor(NamedTuple):
    name: str  # LLVM's
    features: str = ""


@cache
def processor() -> Processor:
    """This machine's, unless `Q2GYM_CPU` names one, or a read-only cache has only a family's."""
    if chosen := os.environ.get("Q2GYM_CPU"):
        if chosen in FAMILIES and chosen not in own_families():
            raise Q2GymError(
                f"Q2GYM_CPU is {chosen}, whose instructions this processor lacks: "
                f"unset it, or choose {own_families()[0]}"
            )
        return Processor(chosen)
    own = Processor(llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten())
    choices = [own, *map(Processor, own_families())] if is_cache_read_only() else []
    return next((each for each in choices if code_folder(each).is_dir()), own)


def own_families() -> list[str]:
    """Those of `FAMILIES` whose code runs here."""
    present = {name for name, is_there in llvm.get_host_cpu_features().items() if is_there}
    return [name for name, needed in FAMILIES.items() if needed <= present]


def new_target_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.Target.from_default_triple().create_target_machine(*processor(), jit=True)


def code_folder(target: Processor) -> Path:
    return cache_folder() / "code" / _toolchain(target)


@cache
def _toolchain(target: Processor) -> str:
    """A name that changes with the processor, Python, numba, LLVM and this package."""
    system = sys.version, sys.platform, platform.machine(), version("numba"), version("llvmlite")
    digest = hashlib.sha256(repr((system, ALWAYS_CHECKED, target)).encode())
    for path in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    return f"{target.name}-{digest.hexdigest()[:16]}"
