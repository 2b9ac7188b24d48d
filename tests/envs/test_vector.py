import _thread
import multiprocessing
import subprocess
import sys
import threading
from operator import methodcaller

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode

from q2gym import Q2GymError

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


def test_send_and_recv_give_what_step_gives():
    halves, whole = (
        [gym.make_vec(ID, 2, **OPTIONS) for _ in range(2)],
        gym.make_vec(ID, 4, **OPTIONS),
    )
    for seed, envs in (0, halves[0]), (2, halves[1]), (0, whole):
        envs.reset(seed=seed)
    for actions in random_actions(whole.action_space, 50):
        expected = whole.step(actions)
        for half, own in zip(halves, np.split(actions, 2), strict=True):
            half.send(own)
            own[:] = 0  # the caller's array is its own again
        first, second = (half.recv() for half in halves)
        assert same(np.concatenate([first[0]["rgb"], second[0]["rgb"]]), expected[0]["rgb"])
        assert same(np.hstack([first[1:4], second[1:4]]), np.array(expected[1:4]))


def test_send_and_recv_must_alternate():
    envs = gym.make_vec(ID, 2, **SMALL)
    envs.reset(seed=0)
    with pytest.raises(ValueError, match="outside"):
        envs.send([0, 9])
    with pytest.raises(Q2GymError, match=r"call send\(actions\) first"):
        envs.recv()
    envs.send([0, 1])
    for call in envs.reset, envs.snapshot, lambda: envs.send([0, 1]), lambda: envs.step([0, 1]):
        with pytest.raises(Q2GymError, match=r"call recv\(\) first"):
            call()
    assert envs.recv()[-1]["events"]["step"].tolist() == [1, 1]
    envs.send([0, 1])
    envs.close()
    with pytest.raises(Q2GymError, match="closed"):
        envs.recv()


def test_an_error_in_the_background_is_raised_by_recv():
    envs = gym.make_vec(ID, 2, rewards=lambda events: 1 / 0, **SMALL)
    envs.reset(seed=0)
    envs.send([0, 1])
    with pytest.raises(ZeroDivisionError):
        envs.recv()
    envs.reset(seed=0)


def test_a_second_thread_is_turned_away():
    entered, leave = threading.Event(), threading.Event()

    def stall(events):
        entered.set()
        return leave.wait()

    envs = gym.make_vec(ID, 2, rewards=stall, **SMALL)
    envs.reset(seed=0)
    (first := threading.Thread(target=envs.step, args=([0, 0],))).start()
    entered.wait()
    with pytest.raises(Q2GymError, match="another thread"):
        envs.step([0, 0])
    leave.set()
    first.join()
    assert envs.step([0, 0])[1].tolist() == [1, 1]


def test_after_ctrl_c_in_a_batch_a_reset_is_as_good_as_new():
    envs, fresh = (gym.make_vec(ID, 16, threads=2, **OPTIONS) for _ in range(2))
    actions = random_actions(envs.action_space, 5)
    expected = vector_transcript(fresh, actions, 1)
    for delay in range(40):
        envs.reset(seed=0)
        timer = threading.Timer(delay / 2000, _thread.interrupt_main)
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            for _ in range(10_000):
                envs.step(actions[0])
        timer.join()
    assert_same(expected, vector_transcript(envs, actions, 1))


def test_a_spawned_child_goes_on_as_the_parent_does():
    envs = gym.make_vec(ID, 2, threads=2, **SMALL)
    envs.reset(seed=0)
    envs.step([1, 2])
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert same(pool.apply(methodcaller("step", [2, 1]), [envs])[0], envs.step([2, 1])[0])


@pytest.mark.parametrize(
    "options",
    [{"num_envs": 65537}, {"num_envs": 100, "resolution": (4096, 4096)}, {"resolution": (4097, 1)}],
)
def test_a_batch_beyond_the_limits_is_refused_before_it_takes_memory(options):
    with pytest.raises(ValueError, match=r"65536|4096|the limit is 4"):
        gym.make_vec(ID, **options)


def test_a_batch_that_is_left_open_lets_python_shut_down_quietly():
    program = f"""
import os, gymnasium, q2gym
os.keeps_this_module = lambda: None  # until q2gym's own modules have been emptied
envs = gymnasium.make_vec({ID!r}, 2)
envs.reset(seed=0)
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert b"Traceback" not in result.stderr
