import gymnasium as gym
import numpy as np
import pytest

from q2gym.envs.actions import DISCRETE_ACTIONS, action_set
from q2gym.runtime.batch import CONTROLS

from .courses import advised_steps


def outpost(**options):
    return gym.make("Quake2-outpost-v0", observation="status", **options)


def nearest(actions, **wanted):
    controls = np.array([[wanted.get(name, 0) for name in CONTROLS]], np.float32)
    return action_set(actions).nearest(controls)[0]


@pytest.mark.parametrize("actions", ["multi_discrete", "discrete", "continuous", "raw"])
def test_the_expert_finishes_outpost_in_each_action_set(actions):
    with outpost(actions=actions) as env:
        *_, last = advised_steps(env)
        assert last["is_success"]
        assert env.action_space.contains(env.unwrapped.expert_action())


def test_the_expert_takes_over_from_random_play():
    with outpost() as env:
        env.reset(seed=1)
        env.action_space.seed(1)
        for step in range(3000):
            is_random = step % 60 < 15
            action = env.action_space.sample() if is_random else env.unwrapped.expert_action()
            *_, terminated, _, info = env.step(action)
            if terminated:
                break
    assert info["is_success"]


def test_asking_the_expert_changes_nothing_and_it_remembers_nothing():
    with outpost() as env, outpost() as other:
        env.reset(seed=0)
        other.reset(seed=1)
        memory = env.unwrapped.game._session.memory
        for _ in range(200):
            before, action = memory.copy(), env.unwrapped.expert_action()
            assert np.array_equal(memory, before)
            other.unwrapped.restore(env.unwrapped.snapshot())
            assert np.array_equal(other.unwrapped.expert_action(), action)
            env.step(action)


def test_a_slow_wish_still_presses_a_key():
    assert nearest("multi_discrete", forward=0.3)[0] == 1
    assert nearest("multi_discrete", forward=0.05)[0] == 0


@pytest.mark.parametrize(
    ("wanted", "action"),
    [
        ({"right": 1, "turn": 4, "attack": 1}, "nudge_right"),
        ({"right": 1, "turn": 1, "attack": 1}, "attack"),
        ({"forward": -1, "look": 4}, "look_up"),
        ({"forward": 1, "turn": -9}, "veer_left"),
        ({"right": -0.5}, "step_left"),
    ],
)
def test_with_one_key_it_aims_before_it_fires_and_fires_before_it_dodges(wanted, action):
    assert DISCRETE_ACTIONS[nearest("discrete", **wanted)] == action


def test_the_expert_fights_through_base1_to_its_exit(demo):
    with gym.make("Quake2-base1-v0", observation="status") as env:
        runs = [list(advised_steps(env, seed)) for seed in range(3)]
    won = [run for run in runs if run[-1]["is_success"]]
    assert len(won) >= 2
    assert min(sum(info["events"]["kill"] for info in run) for run in won) >= 8
