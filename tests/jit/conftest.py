import importlib
import itertools
import os
import subprocess
import sys
import textwrap

import pytest

PRELUDE = """\
from __future__ import annotations
import math
from collections.abc import Callable
from enum import IntEnum, IntFlag
from typing import Annotated, ClassVar
import numpy as np
from q2gym.jit import *
from q2gym.jit import simd
from q2gym.jit.simd import Bools, Floats, Ints
"""
TOYS = """
class Kind(IntEnum):
    A = 1
    B = 2

class Flag(IntFlag):
    GOD = 1
    KEEP = 0x80000000

class Pair(Value):
    x: float
    y: float = 0.5

class Thing(Resident):
    world: Place
    enemy: Thing
    at: Pair
    health: int
    low: Byte
    high: Byte
    kind: Kind
    flags: Flag
    name: str
    think: Callable[[Thing], None] | None

class Place(Root):
    nobody: Embedded[Thing]
    things: Annotated[Array[Embedded[Thing]], 4]
    samples: Array[float]
"""
_numbers = itertools.count()


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("Q2GYM_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def define(tmp_path, monkeypatch):
    """Import source text as a new module that also has the toy classes above."""
    monkeypatch.syspath_prepend(tmp_path)

    def define(source):
        name = f"toy_{next(_numbers)}"
        (tmp_path / f"{name}.py").write_text(PRELUDE + TOYS + textwrap.dedent(source))
        importlib.invalidate_caches()
        return importlib.import_module(name)

    return define


class Project:
    """Modules on disk, run in fresh processes that share one cache."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, **modules):
        for name, source in modules.items():
            (self.folder / f"{name}.py").write_text(PRELUDE + textwrap.dedent(source))

    def edit(self, name, old, new):
        path = self.folder / f"{name}.py"
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    def start(self, code, **environment):
        return subprocess.Popen(
            [sys.executable, "-B", "-c", code],
            cwd=self.folder,
            env={**os.environ, **environment},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def run(self, code, **environment):
        process = self.start(code, **environment)
        output, self.errors = process.communicate()
        assert process.returncode == 0, self.errors
        return output.strip()

    def objects(self, cache="cache"):
        return {path.name: path.read_bytes() for path in (self.folder / cache).rglob("*.o")}


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
