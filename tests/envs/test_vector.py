import multiprocessing
import sys

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode

from .playing import SMALL, assert_same, random_actions, same, vector_transcript

ID = "Quake2-TargetPractice-v0"
OPTIONS = {**SMALL, "observation": ("rgb", "depth", "status"), "max_episode_steps": 30}


@pytest.mark.parametrize("mode", AutoresetMode)
def test_each_autoreset_mode_equals_gymnasiums_own(mode):
    plain = gym.make_vec(ID, 4, "sync", vector_kwargs={"autoreset_mode": mode}, **OPTIONS)
    native = gym.make_vec(ID, 4, autoreset_mode=mode, threads=2, **OPTIONS)
    actions, disabled = random_actions(plain.action_space, 200), mode == AutoresetMode.DISABLED
    expected = vector_transcript(plain, actions, 3, disabled)
    assert_same(expected, vector_transcript(native, actions, 3, disabled))
    steps = [step for step in expected if len(step) == 5]
    assert any(step[2].any() for step in steps)
    assert any(step[3].any() for step in steps)


def test_observations_are_not_overwritten_by_later_steps():
    envs = gym.make_vec(ID, 2, **SMALL)
    first = envs.reset(seed=0)[0]
    copy = first.copy()
    envs.step([1, 2])
    assert same(first, copy)


def test_one_wrong_action_leaves_every_world_as_it_was():
    envs = gym.make_vec(ID, 3, **SMALL)
    envs.reset(seed=0)
    before = [game.snapshot().block for game in envs.games]
    with pytest.raises(ValueError, match="outside"):
        envs.step([0, 1, 4])
    assert [game.snapshot().block for game in envs.games] == before


def test_without_autoreset_an_ended_world_must_be_reset():
    envs = gym.make_vec(ID, 2, autoreset_mode="Disabled", max_episode_steps=1, **SMALL)
    envs.reset(seed=0)
    envs.step([0, 0])
    with pytest.raises(gym.error.ResetNeeded, match="reset_mask"):
        envs.step([0, 0])


def test_worlds_can_be_on_different_levels():
    envs = gym.make_vec("Quake2-outpost-v0", 2, **SMALL)
    pictures, info = envs.reset(seed=0, options={"level": ["outpost", "citadel"]})
    assert info["level"].tolist() == ["outpost", "citadel"]
    assert not same(*pictures)


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
@pytest.mark.parametrize("id", [ID, "Quake2-Procedural-v0"])
def test_a_forked_child_goes_on_as_the_parent_does(id):
    envs = gym.make_vec(id, 2, threads=2, max_episode_steps=4, **SMALL)
    actions = random_actions(envs.action_space, 7)
    envs.reset(seed=0)
    envs.step(actions[0])

    def play():
        return np.array([envs.step(action)[0] for action in actions])

    context = multiprocessing.get_context("fork")
    results = context.Queue()
    child = context.Process(target=lambda: results.put(play()), daemon=True)
    child.start()
    assert same(results.get(timeout=120), play())
    child.join()
    envs.close()
