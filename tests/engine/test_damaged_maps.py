"""Compiled code reads raw memory, so any map that the loader accepts must be safe to play."""

import os
import shutil
import subprocess
import sys
import warnings
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from q2gym import Command, FormatError, Game
from q2gym.engine.contents import Surface
from q2gym.storage import cache_folder
from tests.formats.samples import mutated_bsp, pack_bsp, room


def fancy_room():
    """Sky, clear water and a flickering light take other paths through the renderer."""
    lumps = room()
    lumps["textures"][0][8] = Surface.SKY
    lumps["textures"][1][8] = Surface.WARP | Surface.THIN_GLASS
    lumps["textures"][2][11] = 1  # its next frame
    lumps["faces"][2][5] = bytes([0, 1, 255, 255])  # the floor's light styles
    return lumps


ROOMS = {"plain": room, "fancy": fancy_room}


def play(path):
    with Game(path) as game:
        game.give("all")
        game.console("use rocket launcher")
        for step in range(24):
            game.step(Command(forward=400, yaw=50 * step, pitch=10 * (step % 9) - 40, attack=True))
            if step % 4 == 0:
                game.render((64, 48))


def play_mutants(original, seeds):
    """Runs in a process of its own, since a failure may be a crash."""
    warnings.simplefilter("error")
    warnings.filterwarnings("ignore", category=UserWarning)  # of missing textures and classes
    outcomes = Counter()
    for seed in seeds:
        print("seed", seed, flush=True)
        path = original.with_stem(f"mutant{seed}")
        path.write_bytes(mutated_bsp(original.read_bytes(), Random(seed)))
        try:
            play(path)
            outcomes["played"] += 1
        except FormatError as error:
            assert path.name in str(error)
            outcomes["refused"] += 1
        path.unlink()
    assert outcomes["played"] and outcomes["refused"], outcomes


@pytest.mark.parametrize(("name", "count"), [("plain", 80), ("fancy", 80), ("demo1", 8)])
def test_a_mutated_map_is_refused_or_can_be_played_and_drawn(demo, tmp_path, name, count):
    path = tmp_path / f"{name}.bsp"
    path.write_bytes(pack_bsp(ROOMS[name]()) if name in ROOMS else demo.read(f"maps/{name}.bsp")[1])
    cache = tmp_path / "cache"  # with the usual compiled code, but for the mutants' tables
    cache.mkdir()
    (cache_folder() / "code").mkdir(parents=True, exist_ok=True)
    (cache / "code").symlink_to((cache_folder() / "code").absolute())
    child = subprocess.run(
        [sys.executable, "-X", "faulthandler", "-m", __name__, str(path), "0", str(count)],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"Q2GYM_CACHE": str(cache)},
        capture_output=True,
        text=True,
    )
    shutil.rmtree(cache)
    assert child.returncode == 0, child.stdout[-20:] + child.stderr


if __name__ == "__main__":
    play_mutants(Path(sys.argv[1]), range(*map(int, sys.argv[2:])))
