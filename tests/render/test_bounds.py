"""Kernels check no index, unless `Q2GYM_CHECKED` is set. So this runs itself with it set."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np

from q2gym import Camera, Command
from q2gym.runtime.albums import OVERLAYS
from q2gym.runtime.senses import OBSERVATIONS

from .hall import POOL, hall, new_game, stand, unbaked

SIZES = (1, 1), (5, 3), (33, 17), (84, 84), (321, 241), (2, 300)
WEAPONS = "bfg10k", "railgun", "rocket launcher", "super shotgun"
SCREENS = "help", "inven", "score", "putaway"


def odd_camera(random):
    """In the room, in a wall, exactly in the floor's plane, or far outside."""
    origin = random.uniform(0, 768, 3) * random.choice([0, 0.25, 1, 1, 1, 100], 3)
    return Camera(origin, random.choice([0, 90, -90, 180, random.uniform(0, 360)], 3))


def draw_a_fight(level, random):
    game = new_game(level, mode="coop", players=2)
    game.console("god")
    game.give("all")
    for classname in ("monster_tank", "monster_parasite", "monster_gladiator"):
        game.spawn(classname, (random.uniform(300, 700), random.uniform(64, 448), 40), angle=180)
    for step in range(120):
        if step % 30 == 0:
            game.console(f"use {WEAPONS[step // 30]}")
            game.console(SCREENS[step // 30])
            game.console("say " + "\xff{}" * 40)
        if step == 100:
            stand(game, POOL, z=-80)
        game.step(Command(forward=60, yaw=random.uniform(-40, 40), attack=True), None)
        size, fov = SIZES[step % len(SIZES)], (10, 90, 170)[step // 40]
        game.observe(OBSERVATIONS, resolution=size, fov=fov, overlays=OVERLAYS, entity_count=2)
        for camera in ("chase", "overhead", odd_camera(random), odd_camera(random)):
            game.render(size, fov=fov, camera=camera, fraction=random.uniform())


def test_no_kernel_reads_or_writes_out_of_bounds():
    command, root = [sys.executable, "-m", __name__], Path(__file__).parents[2]
    environment = os.environ | {"Q2GYM_CHECKED": "1"}
    result = subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr[-2000:]


if __name__ == "__main__":
    for each in (hall(), unbaked(hall())):
        draw_a_fight(each, np.random.default_rng(1))
