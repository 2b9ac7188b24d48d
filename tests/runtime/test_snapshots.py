import copy
import pickle
import subprocess
import sys
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode

from q2gym import Game, Snapshot
from q2gym.envs import coop_v0, deathmatch_v0
from q2gym.wrappers import Rewind
from tests.envs.playing import SMALL, assert_same, random_actions, same

ID = "Quake2-DefendCenter-v0"
SENSES = {**SMALL, "observation": ("rgb", "status", "messages", "automap", "audio")}
TRAINING = {"frame_stack": 3, "sticky_actions": 0.25, "randomise": {"gravity": (400, 900)}}
MATCH = {**SENSES, "players": 2, "bots": 3, "time_limit": 1}
CASES = {
    "task": lambda: Rewind(gym.make(ID, **SENSES, **TRAINING, max_episode_steps=150)),
    "procedural": lambda: Rewind(
        gym.make("Quake2-Procedural-v0", **SMALL, num_levels=2, difficulty=0, max_episode_steps=400)
    ),
    "bots": lambda: Rewind(gym.make("Quake2-Deathmatch-v0", **SENSES, rewards={"damage_taken": 1})),
    "match": lambda: deathmatch_v0.parallel_env(**MATCH),
    "batch": lambda: gym.make_vec(ID, 2, threads=1, **SMALL, **TRAINING, max_episode_steps=90),
    "matches": lambda: deathmatch_v0.vector_env(2, threads=1, **MATCH | {"observation": "rgb"}),
}


def go_on(env, steps, seed=1):
    """All that it gives, with a reset after each ending."""
    if isinstance(env, gym.vector.VectorEnv):
        return list(map(env.step, random_actions(env.action_space, steps, seed)))
    results, is_match = [], hasattr(env, "possible_agents")
    space = env.action_space("player_0") if is_match else env.action_space
    for action in random_actions(space, steps, seed):
        results.append(env.step(dict.fromkeys(env.agents, action) if is_match else action))
        if not env.agents if is_match else any(results[-1][2:4]):
            results.append(env.reset())
    return results


def resume_elsewhere(folder):
    """Run in another process."""
    for name, make in CASES.items():
        env, path = make(), Path(folder) / name
        results = [env.restore(pickle.loads(path.read_bytes())), *go_on(env, 1000)]
        path.write_bytes(pickle.dumps(results))


def test_a_thousand_steps_are_the_same_after_a_restore_here_and_in_another_process(tmp_path):
    expected = {}
    for name, make in CASES.items():
        env = make()
        env.reset(seed=5)
        seen, snapshot = go_on(env, 70, seed=0)[-1][0], env.snapshot()
        expected[name] = [seen, *go_on(env, 1000)]
        assert_same(expected[name], [env.restore(snapshot), *go_on(env, 1000)])
        (tmp_path / name).write_bytes(pickle.dumps(snapshot))
    code = f"import sys, {__name__} as tests; tests.resume_elsewhere(sys.argv[1])"
    subprocess.run(
        [sys.executable, "-c", code, tmp_path], cwd=Path(__file__).parents[2], check=True
    )
    for name, results in expected.items():
        assert_same(results, pickle.loads((tmp_path / name).read_bytes()))


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("name", ["task", "match", "batch", "matches"])
def test_a_copy_of_an_environment_continues_the_same_game(name, copied):
    env = CASES[name]()
    unused = copied(env)
    assert_same([env.reset(seed=0)], [unused.reset(seed=0)])
    go_on(env, 60, seed=0)
    twin = copied(env)
    assert_same(go_on(env, 120), go_on(twin, 120))


def test_a_saved_episode_keeps_its_task_and_its_later_seeds(tmp_path):
    env, other = CASES["task"](), CASES["task"]()
    env.reset(seed=0)
    go_on(env, 45)
    env.snapshot().save(tmp_path / "task.q2save")
    other.restore(Snapshot.load(tmp_path / "task.q2save"))
    assert_same(go_on(env, 200)[2:], go_on(other, 200)[2:])  # once the stack has filled again


def test_stacked_frames_are_restored_only_where_they_fit():
    env, wider = (gym.make(ID, **SMALL, frame_stack=2, fov=fov).unwrapped for fov in (90, 120))
    env.reset(seed=0)
    assert not same(*env.step([5, 0])[0])
    assert same(*wider.restore(env.snapshot()))


def test_a_world_moves_between_batches_and_single_environments():
    envs, env = gym.make_vec(ID, 3, **SMALL), gym.make(ID, **SMALL).unwrapped
    envs.reset(seed=0)
    before = go_on(envs, 10)[-1][0]
    pictures = envs.restore([envs.snapshot(2), None, None])
    assert same(pictures, before[[2, 1, 2]])
    assert same(env.restore(envs.snapshot(0)), before[2])
    for action in random_actions(env.action_space, 25):
        pictures, rewards, *_ = envs.step([action] * 3)
        picture, reward, *_ = env.step(action)
        assert same(pictures[[0, 2]], np.array([picture] * 2))
        assert rewards[0] == rewards[2] == reward
    assert same(envs.restore(env.snapshot()), np.array([picture] * 3))


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.DISABLED])
def test_a_restore_brings_back_an_ending_or_takes_it_away(mode):
    envs = gym.make_vec(ID, 1, observation="status", max_episode_steps=2, autoreset_mode=mode)
    envs.reset(seed=0)
    envs.step([[0, 0]])
    early = envs.snapshot()
    assert envs.step([[0, 0]])[3].all()
    late = envs.snapshot()
    envs.restore(early)
    assert envs.step([[0, 0]])[3].all()
    envs.reset()
    envs.restore(late)
    if mode == AutoresetMode.DISABLED:
        with pytest.raises(ResetNeeded):
            envs.step([[0, 0]])
    else:
        assert envs.step([[0, 0]])[4]["events"]["step"] == 0


def test_a_reset_to_a_snapshot_starts_the_time_limit_again():
    env = gym.make(ID, **SMALL, max_episode_steps=5)
    envs = gym.make_vec(ID, 2, **SMALL, max_episode_steps=5)
    env.reset(seed=0)
    picture, start = go_on(env, 4)[-1][0], {"snapshot": env.unwrapped.snapshot()}
    assert same(env.reset(options=start)[0], picture)
    assert same(envs.reset(options=start)[0][1], picture)
    assert [env.step([0, 0])[3] for _ in range(5)] == [False] * 4 + [True]
    assert [step[3][0] for step in go_on(envs, 5)] == [False] * 4 + [True]


def test_a_match_brings_its_slots_its_level_and_its_end():
    options = {"players": 2, "bots": 1, "observation": "status", "max_cycles": 3}
    envs, env = deathmatch_v0.vector_env(2, **options), deathmatch_v0.parallel_env(**options)
    envs.reset(seed=0, options={"slots": [[5, "agent", "empty"], None], "level": ["spire", None]})
    assert list(env.restore(envs.snapshot(0))) == env.agents == ["player_1"]
    go_on(envs, 3)
    env.restore(envs.snapshot(0))
    assert (env.agents, len(env.scoreboard)) == ([], 2)
    envs.restore(envs.snapshot()[::-1])
    assert go_on(envs, 1)[0][4]["level"].tolist() == ["arena", "spire"]


def test_a_games_snapshot_starts_an_episode_and_an_episodes_serves_a_game():
    game, env = Game("outpost", seed=3), gym.make("Quake2-outpost-v0", **SMALL).unwrapped
    game.step()
    assert same(env.restore(game.snapshot()), game.render(SMALL["resolution"]))
    picture = go_on(env, 5)[-1][0]
    game.restore(env.snapshot())
    assert same(picture, game.render(SMALL["resolution"]))


def test_a_snapshot_that_does_not_fit_is_refused_and_changes_nothing():
    def started(env):
        env.reset(seed=0)
        return env.unwrapped

    envs = gym.make_vec(ID, 2, observation="status")
    with pytest.raises(ResetNeeded):
        envs.snapshot()
    own, level = started(envs).snapshot(), started(gym.make("Quake2-arena-v0")).snapshot()
    for wrong, fault in (level, "task None"), ("text", "expected what snapshot"):
        with pytest.raises(ValueError, match=fault):
            envs.restore([own[1], wrong])
    assert envs.snapshot(0).block == own[0].block
    match = deathmatch_v0.parallel_env(observation="status")
    for other, fault in (
        (coop_v0.parallel_env(level="outpost", observation="status"), "another mode: coop"),
        (deathmatch_v0.parallel_env(teams=2, observation="status"), "other teams"),
        (deathmatch_v0.parallel_env(players=3, observation="status"), "3 players"),
    ):
        with pytest.raises(ValueError, match=fault):
            match.restore(started(other).snapshot())
    with pytest.raises(ValueError, match="agents are not in"):
        gym.make("Quake2-arena-v0", bots=1).unwrapped.restore(started(match).snapshot())
