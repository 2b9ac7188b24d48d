"""What holds for every built-in id."""

import gymnasium as gym
import pytest
from gymnasium.utils.env_checker import check_env

from q2gym.envs.ids import BUILT_IN_IDS

from .playing import SMALL, assert_same, random_actions, transcript, vector_transcript

pytestmark = pytest.mark.parametrize("id", BUILT_IN_IDS)
SHORT = {**SMALL, "max_episode_steps": 25}


@pytest.fixture(autouse=True)
def without_data(monkeypatch):
    monkeypatch.setenv("Q2GYM_DATA", "nowhere")


def test_passes_check_env(id):
    with gym.make(id, **SMALL) as env:
        check_env(env.unwrapped)


def test_a_reused_env_repeats_a_fresh_one(id):
    with gym.make(id, **SHORT) as fresh, gym.make(id, **SHORT) as reused:
        actions = random_actions(fresh.action_space, 40)
        other = transcript(reused, actions, seed=2)
        first = transcript(fresh, actions, seed=1)
        assert_same(first, transcript(reused, actions, seed=1))
    assert len({step[0].tobytes() for step in first + other}) > 10


def test_vector_equals_single_at_any_thread_count(id):
    plain = gym.make_vec(id, 3, "sync", **SHORT)
    actions = random_actions(plain.action_space, 40)
    expected = vector_transcript(plain, actions, seed=5)
    for threads in 1, 3:
        envs = gym.make_vec(id, 3, threads=threads, **SHORT)
        assert_same(expected, vector_transcript(envs, actions, seed=5))


def test_the_expert_gives_a_valid_action_and_changes_nothing(id):
    with gym.make(id, observation="status") as env:
        env.reset(seed=0)
        for action in random_actions(env.action_space, 5):
            env.step(action)
            before = env.unwrapped.game.snapshot().block
            assert env.unwrapped.expert_action() in env.action_space
            assert env.unwrapped.game.snapshot().block == before


def test_its_spec_survives_json(id):
    spec = gym.envs.registration.EnvSpec.from_json(gym.spec(id).to_json())
    with gym.make(spec, observation="status") as env:
        assert env.reset(seed=0)[0] in env.observation_space
