import copy
import gc
import shutil
import subprocess
import sys
from dataclasses import fields

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from hypothesis import given, settings
from hypothesis import strategies as st

from q2gym import DataNotFoundError, FormatError, Q2GymError
from q2gym.envs import Quake2Env, deathmatch_v0, register_task
from q2gym.envs.fingerprints import NOT_SETTINGS, fingerprint
from q2gym.envs.matches import MatchOptions
from q2gym.envs.tasks.defend_center import DefendCenter
from q2gym.wrappers.replays import DriftError, Replay, ReplayRecorder
from tests.envs.playing import SMALL, assert_same, random_actions
from tests.runtime.archives import JUNK, SAMPLES, damage, edited

ID = "Quake2-DefendCenter-v0"


def record(folder, id=ID, steps=40, **options):
    """Returns the replay's path, and all that the environment gave."""
    with ReplayRecorder(gym.make(id, **SMALL | options), folder) as env:
        results = [env.reset(seed=4)]
        results += map(env.step, random_actions(env.action_space, steps))
    return env.paths[0], results


def played(path, **options):
    replay = Replay(path, **options)
    return list(replay.play(replay.make_env()))


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    return record(tmp_path_factory.mktemp("replays"))[0]


@pytest.mark.parametrize(
    ("id", "options"),
    [
        (ID, {"frame_skip": 2, "frame_stack": 3, "sticky_actions": 0.5}),
        (ID, {"actions": "raw", "randomise": {"gravity": (200, 900), "light": (0.5, 2)}}),
        (ID, {"actions": "continuous"}),
        ("Quake2-Deathmatch-v0", {"actions": "discrete", "observation": ("rgb", "status")}),
        ("Quake2-Procedural-v0", {"difficulty": 0}),
    ],
)
def test_a_replay_gives_all_that_the_episode_gave(tmp_path, id, options):
    path, results = record(tmp_path, id, **options)
    assert_same(results, played(path))
    replay = Replay(path)
    assert (replay.id, len(replay), replay.jumps) == (id, 40, [])
    assert replay.rewards.tolist() == [step[1] for step in results[1:]]


def test_a_replay_is_small_and_needs_no_map_while_the_level_is_unchanged(tmp_path):
    for id in ID, "Quake2-Procedural-v0", "Quake2-arena-v0":
        assert record(tmp_path, id, observation="status")[0].stat().st_size < 3000
    shutil.rmtree(tmp_path / "maps")
    command = [sys.executable, "-m", "q2gym", "replay", tmp_path]
    assert subprocess.check_output(command, text=True).count("40 steps verified") == 3


def test_each_episode_is_written_as_it_ends_and_nothing_is_overwritten(tmp_path):
    first = record(tmp_path)[0]
    before = first.read_bytes()
    env = ReplayRecorder(gym.make(ID, observation="status", max_episode_steps=5), tmp_path)
    for episode in range(1, 3):
        env.reset()
        env.reset()  # an episode without a step leaves no file
        for action in random_actions(env.action_space, 5):
            env.step(action)
        assert len(env.paths) == episode
        Replay(env.paths[-1]).verify()
    assert first.read_bytes() == before
    assert len(list(tmp_path.glob("*.q2replay"))) == 3


def test_an_environment_that_is_dropped_unclosed_still_writes(tmp_path):
    env = ReplayRecorder(gym.make(ID, observation="status"), tmp_path)
    env.reset()
    env.step(env.action_space.sample())
    del env
    gc.collect()
    assert len(Replay(next(tmp_path.glob("*.q2replay")))) == 1


def test_it_records_the_actions_that_reach_the_game(tmp_path):
    turned = gym.wrappers.TransformAction(gym.make(ID), lambda _: [3, 1], gym.spaces.Discrete(1))
    with ReplayRecorder(turned, tmp_path) as env:
        env.reset()
        env.step(0)
    assert Replay(env.paths[0]).actions.tolist() == [[3, 1]]


@pytest.mark.parametrize("mode", AutoresetMode)
def test_every_episode_of_a_batch_replays_alone(tmp_path, mode):
    plain = gym.make_vec(ID, 3, observation="status", autoreset_mode=mode, max_episode_steps=7)
    envs = ReplayRecorder(plain, tmp_path)
    envs.reset(seed=0)
    for action in random_actions(envs.action_space, 18):
        if envs.step(action)[3].any() and mode == AutoresetMode.DISABLED:
            envs.reset()
    envs.close()
    replays = list(map(Replay, envs.paths))
    assert sorted(map(len, replays))[3:] == [7] * 6
    assert len({each.seed for each in replays}) == 9
    for each in replays:
        assert not each.jumps
        each.verify()


def test_matches_replay_in_every_form(tmp_path):
    options = {"players": 2, "bots": 1, "observation": "status", "max_cycles": 20}
    env = ReplayRecorder(deathmatch_v0.parallel_env(**options), tmp_path)
    results = [env.reset(seed=0, options={"slots": [4, "agent", 2]})]
    for action in random_actions(env.action_space("player_1"), 20):
        results.append(env.step({"player_1": action}))
    assert_same(results, played(env.paths[0]))

    turns = ReplayRecorder(deathmatch_v0.env(**options), tmp_path)
    turns.reset(seed=0)
    for agent in turns.agent_iter():
        turns.step(None if turns.last()[3] else turns.action_space(agent).sample())
    envs = ReplayRecorder(deathmatch_v0.vector_env(2, **options), tmp_path)
    envs.reset(seed=0)
    for action in random_actions(envs.action_space, 20):
        envs.step(action)
    paths = turns.paths + envs.paths
    assert len(paths) == 3
    for replay in map(Replay, paths):
        assert replay.rewards.shape == (20, 2)
        replay.verify()


def test_restores_and_edits_are_recorded(tmp_path):
    with ReplayRecorder(gym.make(ID, **SMALL), tmp_path) as env:
        results, plain = [env.reset(seed=0)], env.unwrapped
        for step, action in enumerate(random_actions(env.action_space, 30)):
            if step == 5:
                saved = plain.snapshot()
            if step == 10:
                plain.game.console("god")
            if step == 20:
                plain.restore(saved)
            results.append(env.step(action))
    assert Replay(env.paths[0]).jumps == [10, 20]
    assert_same(results, played(env.paths[0]))


def test_recording_can_begin_in_the_middle_and_go_on_in_a_copy(tmp_path):
    plain = gym.make(ID, observation="status")
    plain.reset(seed=0)
    plain.step([1, 1])
    with ReplayRecorder(plain, tmp_path) as env, copy.deepcopy(env) as twin:
        env.step([2, 1])
        twin.step([3, 1])
    for each, turn in (env, 2), (twin, 3):
        replay = Replay(each.paths[0])
        assert (replay.jumps, replay.actions.tolist()) == ([0], [[turn, 1]])
        replay.verify()


def test_a_campaign_replays_across_levels(tmp_path):
    options = {"observation": "status", "actions": "raw", "skill": 0}
    with ReplayRecorder(gym.make("Quake2-outpost_campaign-v0", **options), tmp_path) as env:
        info = env.reset(seed=0)[1]
        while info["level"] == "outpost":
            *_, terminated, truncated, info = env.step(env.unwrapped.expert_action())
            assert not (terminated or truncated)
        env.step(env.unwrapped.expert_action())
    assert not Replay(env.paths[0]).jumps
    assert played(env.paths[0])[-1][4]["level"] == "refinery"


@pytest.mark.parametrize("step", [1, 17, 40])
def test_a_drift_names_the_first_step_that_differs(recorded, tmp_path, step):
    def turn_otherwise(contents, parts):
        actions = np.frombuffer(parts["actions"], "<i4").reshape(-1, 2).copy()
        actions[step - 1, 0] = (actions[step - 1, 0] + 1) % 7
        parts["actions"] = actions.tobytes()

    with pytest.raises(DriftError, match=f"changed.q2replay.* step {step} of 40") as caught:
        Replay(edited(recorded, tmp_path, turn_otherwise)).verify()
    assert caught.value.step == step


def test_another_seed_drifts_at_the_start_and_names_the_release(recorded, tmp_path):
    path = edited(recorded, tmp_path, lambda contents, _: contents.update(seed=1, q2gym="0.0.1"))
    with pytest.raises(DriftError, match=r"step 0.*q2gym 0\.0\.1"):
        Replay(path).verify()


def test_a_newer_format_a_save_and_a_cut_file_are_refused_by_name(recorded, tmp_path):
    newer = edited(recorded, tmp_path, lambda contents, _: contents.update(format=2, q2gym="9.0"))
    with pytest.raises(FormatError, match=r"changed.q2replay: q2gym 9\.0 .* format 2.*upgrade"):
        Replay(newer)
    with pytest.raises(FormatError, match="it is a saved game, not a replay"):
        Replay(SAMPLES / "format-1.q2save")
    newer.write_bytes(recorded.read_bytes()[:-40])
    with pytest.raises(FormatError, match=r"changed\.q2replay: it is damaged"):
        Replay(newer)


def test_a_replay_of_other_game_data_is_refused_by_name(demo, tmp_path):
    path = record(tmp_path, "Quake2-base1-v0", steps=3, observation="status")[0]
    Replay(path).verify()
    assert not (tmp_path / "maps").exists()
    (tmp_path / "other" / "maps").mkdir(parents=True)
    (tmp_path / "other" / "maps" / "demo1.bsp").write_bytes(demo.read("maps/demo2.bsp")[1])
    with pytest.raises(DataNotFoundError, match=r"q2replay was made with other game data.*demo1"):
        Replay(path, data=tmp_path / "other").verify()


class Siege(DefendCenter):
    walls: tuple[int, ...] = ()


def test_a_task_comes_from_the_user_or_the_registry(tmp_path, monkeypatch):
    with ReplayRecorder(Quake2Env(task=Siege, walls=(1, 2)), tmp_path) as env:
        env.reset()
        env.step([1, 1])
    with pytest.raises(DataNotFoundError, match="needs the task Siege: give it"):
        Replay(env.paths[0]).verify()
    replay = Replay(env.paths[0], task=Siege)
    assert replay.make_env()._episodes.options.task == Siege(walls=(1, 2))

    register_task("Siege-v0", Siege)
    try:
        path = record(tmp_path, "Siege-v0")[0]
        Replay(path).verify()
    finally:
        del gym.registry["Siege-v0"]
    with pytest.raises(DataNotFoundError, match="register it as Siege-v0"):
        Replay(path).verify()


def test_no_name_in_a_replay_is_imported(recorded, tmp_path, monkeypatch):
    (tmp_path / "stranger.py").write_text("")
    monkeypatch.syspath_prepend(tmp_path)
    for change in (
        lambda contents, _: contents["task"].update(id="stranger:Task-v0"),
        lambda contents, _: contents["settings"].update(task="stranger:Task"),
    ):
        with pytest.raises(Q2GymError):
            Replay(edited(recorded, tmp_path, change)).verify()
    assert "stranger" not in sys.modules


def test_no_option_that_can_name_a_file_is_a_setting():
    paths = {x.name for x in fields(MatchOptions) if "Path" in x.type or "Level" in x.type}
    assert {"data", "level"} <= paths <= set(NOT_SETTINGS)


@settings(max_examples=80)
@given(st.randoms(use_true_random=True), JUNK)
def test_a_damaged_replay_plays_or_is_refused(recorded, random, junk):
    path = edited(recorded, recorded.parent, lambda contents, _: damage(contents, random, junk))
    try:
        Replay(path).verify()
    except Q2GymError as error:
        assert path.name in str(error)


def test_the_sample_of_format_1_still_verifies():
    replay = Replay(SAMPLES / "format-1.q2replay")
    replay.verify()
    assert replay.rewards.any()


def test_a_fingerprint_follows_what_changes_results():
    about = fingerprint(gym.make(ID))
    assert (about["id"], about["task"], about["data"]) == (ID, "DefendCenter", None)
    assert fingerprint(gym.make_vec(ID, 2)) == about == fingerprint(gym.make(ID, render_mode=None))
    changes = {"skill": 2}, {"max_episode_steps": 9}, {"resolution": (8, 8)}, {"level": "arena"}
    digests = {fingerprint(gym.make(ID, **each))["digest"] for each in changes}
    assert len(digests | {about["digest"]}) == 5
