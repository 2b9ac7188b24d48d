"""Other people's maps, from the folder that Q2GYM_TEST_MAPS names."""

import os
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest

FOLDER = os.environ.get("Q2GYM_TEST_MAPS")
MAPS = sorted(Path(FOLDER).glob("*.bsp")) if FOLDER else []
MODES = {"single": {}, "coop": {"bots": 1}, "deathmatch": {"bots": 3}}


@pytest.mark.skipif(not FOLDER, reason="set Q2GYM_TEST_MAPS to a folder of maps")
@pytest.mark.filterwarnings("ignore:.*(stands in for|unknown classes)")
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("path", MAPS or [None], ids=lambda path: path and path.stem)
def test_a_map_loads_draws_and_plays(path, mode):
    options = {"level": path, "mode": mode, "observation": ("rgb", "depth"), **MODES[mode]}
    with gym.make("Quake2-v0", **options) as env:
        pictures, places = [env.reset(seed=0)[0]], set()
        env.action_space.seed(0)
        for _ in range(100):
            observation, _, terminated, *_ = env.step(env.action_space.sample())
            pictures.append(env.reset()[0] if terminated else observation)
            places.add(env.unwrapped.game.player.origin)
    assert len(places) > 10
    assert np.median([each["rgb"].std() for each in pictures]) > 3
    assert np.median([np.median(each["depth"]) for each in pictures]) < 4096
