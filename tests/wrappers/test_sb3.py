import gymnasium as gym
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode

from q2gym import wrappers
from q2gym.envs import deathmatch_v0
from tests.envs.playing import same

sb3 = pytest.importorskip("stable_baselines3", reason="it needs the sb3 extra")

ID = "Quake2-TargetPractice-v0"
OPTIONS = {"observation": ("rgb", "status"), "resolution": (40, 36), "max_episode_steps": 30}


@pytest.mark.parametrize("mode", AutoresetMode)
def test_it_gives_what_sb3s_own_batch_of_single_environments_does(mode):
    ours = wrappers.SB3VecEnv(gym.make_vec(ID, 4, autoreset_mode=mode, **OPTIONS))
    single = lambda: sb3.common.monitor.Monitor(gym.make(ID, **OPTIONS))  # noqa: E731
    theirs, endings = sb3.common.vec_env.DummyVecEnv([single] * 4), set()
    assert ours.seed(3) == theirs.seed(3)
    assert same(ours.reset(), dict(theirs.reset()))
    for actions in np.random.default_rng(0).integers(4, size=(300, 4)):
        (*got, infos), (observations, *rest, expected) = ours.step(actions), theirs.step(actions)
        assert same(got, [dict(observations), *rest])
        for world in np.flatnonzero(got[2]):
            for key in "terminal_observation", "TimeLimit.truncated", "is_success":
                assert same(infos[world][key], expected[world][key])
            assert infos[world]["episode"]["r"] == pytest.approx(expected[world]["episode"]["r"])
            assert infos[world]["episode"]["l"] == expected[world]["episode"]["l"]
            endings.add(infos[world]["TimeLimit.truncated"])
    assert endings == {True, False}


@pytest.mark.parametrize("mode", ["next_step", "same_step"])
def test_each_player_of_a_match_is_an_environment_that_ppo_learns_on(mode):
    envs = wrappers.SB3VecEnv(
        deathmatch_v0.vector_env(2, players=3, autoreset_mode=mode, **OPTIONS)
    )
    assert envs.reset()["rgb"].shape == (6, 36, 40, 3)
    model = sb3.PPO("MultiInputPolicy", envs, n_steps=32, n_epochs=1, seed=1, device="cpu")
    assert [each["l"] for each in model.learn(192).ep_info_buffer] == [30] * 6


def test_a_single_environment_is_refused():
    with pytest.raises(ValueError, match="make_vec"):
        wrappers.SB3VecEnv(gym.make(ID))
