"""Object files on disk. Processes that start together share the work of making them."""

from __future__ import annotations

import hashlib
import re
import subprocess
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

from ..cores import usable_cores
from ..storage import atomic_file, cache_folder, claim, trim_cache
from .fingerprint import Unit
from .machine import code_folder, processor

CHECKSUM_SIZE = 32  # bytes, at the end of each file
MANY_UNITS = 8  # from this many, a compile shows progress and starts helpers
MAX_HELPERS = 3
PATIENCE = 120  # seconds to wait for another process's unit, before compiling it too


def objects_for(units: Sequence[Unit]) -> dict[str, bytes]:
    """The machine code of each unit by its name, compiled now unless the cache has it."""
    objects = {unit.name: code for unit in units if (code := _read(unit))}
    missing = [unit for unit in units if unit.name not in objects]
    if missing:
        from tqdm import tqdm

        few = len(missing) < MANY_UNITS
        label = "q2gym: compiling the engine (first run only)"
        pause = 0.1 if sys.stderr and sys.stderr.isatty() else 5  # seconds; spare a log file
        with (
            tqdm(
                total=len(missing), desc=label, unit="module", disable=few, mininterval=pause
            ) as progress,
            _helpers([] if few else missing),
        ):
            for patience in (0, PATIENCE):  # first those that nobody else is working on
                for unit in missing:
                    if unit.name not in objects and (code := build(unit, patience)):
                        objects[unit.name] = code
                        progress.update()
        trim_cache("code")
    return objects


def build(unit: Unit, patience: float) -> bytes | None:
    """Compile and store a unit. With no patience, give up if another process is doing so."""
    with claim(_path(unit).with_suffix(".lock"), patience) as claimed:
        if code := _read(unit):
            return code
        if not claimed and not patience:
            return None
        from .compiler import compile_unit  # so a warm start never imports numba

        code = compile_unit(unit.rules)
        try:
            with atomic_file(_path(unit)) as file:
                file.write(code + hashlib.sha256(code).digest())
        except OSError as error:
            _warn_once(cache_folder(), error.strerror)
        return code


@cache  # Python's own memory of a warning is wiped whenever numba changes the filters
def _warn_once(folder: Path, reason: str | None) -> None:
    warnings.warn(
        f"compiled code cannot be cached in {folder} ({reason}), so every start will compile it "
        "again: set Q2GYM_CACHE to a writable folder",
        stacklevel=1,
    )


def _path(unit: Unit) -> Path:
    name = re.sub(r"[^\w.]", "_", unit.name)
    return code_folder(processor()) / f"{name}-{unit.key}.o"


def _read(unit: Unit) -> bytes | None:
    try:
        data = _path(unit).read_bytes()
    except OSError:
        return None
    code, checksum = data[:-CHECKSUM_SIZE], data[-CHECKSUM_SIZE:]
    return code if hashlib.sha256(code).digest() == checksum else None


@contextmanager
def _helpers(units: Sequence[Unit]) -> Iterator[None]:
    """Compile q2gym's own modules on the other cores too, from the other end of the list."""
    modules = [unit.name for unit in reversed(units) if unit.name.startswith("q2gym.")]
    command = [sys.executable, "-m", f"{__package__}.helper", *modules]
    with ExitStack() as stack:
        for number in range(min(usable_cores() - 1, MAX_HELPERS) if modules else 0):
            seat = _path(units[0]).with_name(f"helper-{number}.lock")  # one set for a whole cache
            if sys.executable and stack.enter_context(claim(seat, 0)):
                quiet = subprocess.DEVNULL  # the parent meets the same errors, and reports them
                with suppress(OSError):  # where no process may start, compile alone
                    helper = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet)
                    stack.enter_context(helper)
                    stack.callback(helper.kill)
        yield
