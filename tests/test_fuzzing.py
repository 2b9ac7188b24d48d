"""A short, seeded run of `fuzzing.py`, in a process of its own since a failure may be a crash."""

import os
import subprocess
import sys
from pathlib import Path

import pytest


def fuzz(*arguments):
    child = subprocess.run(
        [sys.executable, "-m", "tests.fuzzing", *map(str, arguments)],
        cwd=Path(__file__).parent.parent,
        env=os.environ | {"Q2GYM_DATA": ""},
        capture_output=True,
        text=True,
    )
    assert child.returncode == 0, child.stdout[-200:] + child.stderr
    return child.stdout


@pytest.mark.parametrize(
    ("kind", "cases"), [("bsp", 120), ("ent", 60), ("map", 15), ("art", 30), ("archive", 20)]
)
def test_a_damaged_file_is_refused_or_can_be_played_and_drawn(kind, cases):
    assert "'refused'" in fuzz("--kind", kind, "--cases", cases)


def test_so_is_a_real_map(demo, tmp_path):
    (path := tmp_path / "demo1.bsp").write_bytes(demo.read("maps/demo1.bsp")[1])
    assert "'played'" in fuzz(path, "--kind", path.name, "--cases", 3)
