"""The processor that code is compiled for, and everything else that all object files depend on."""

import hashlib
import os
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

ALWAYS_CHECKED = os.environ.get("Q2GYM_CHECKED", "") not in ("", "0")


@cache
def processor() -> tuple[str, str]:
    """LLVM's name for the processor, and its features. `Q2GYM_CPU` names another one."""
    if chosen := os.environ.get("Q2GYM_CPU"):
        return chosen, ""
    return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


def new_target_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.Target.from_default_triple().create_target_machine(*processor(), jit=True)


@cache
def toolchain() -> str:
    """A name that changes with the processor, Python, numba, LLVM and this package."""
    facts = sys.version, sys.platform, version("numba"), version("llvmlite"), ALWAYS_CHECKED
    digest = hashlib.sha256(repr((facts, processor())).encode())
    for path in sorted(Path(__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    return f"{processor()[0]}-{digest.hexdigest()[:16]}"
