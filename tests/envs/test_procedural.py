from itertools import product

import gymnasium as gym
import pytest

from q2gym.builtin.levels.procedural import (
    DIFFICULTIES,
    FIRST_TEST_SEED,
    PITCH,
    TEST_THEMES,
    _Designer,
    procedural,
)

from .playing import SMALL, assert_same, episode, random_actions, same, vector_transcript

ID = "Quake2-Procedural-v0"


def themes_of(seed):
    brushes = procedural(seed, 2)._map_entities()[0].brushes
    return {side.texture.split("/")[1] for brush in brushes for side in brush.sides} - {"common"}


def cell_of(entity):
    """On a grid of half a pitch, where rooms are even and the corridors between them odd."""
    x, y, _ = map(float, entity.keys.get("origin", "0 0 0").split())
    return round(2 * x / PITCH), round(2 * y / PITCH)


def reachable(chambers, locks, things):
    cells = {(0, 0)}
    for _, chamber in product(chambers, chambers[1:]):
        held = {keys["classname"] for keys, cell in things if cell in cells} | {None}
        (x, y), (u, v) = chamber.parent.cell, chamber.cell
        if (2 * x, 2 * y) in cells and locks.get((x + u, y + v)) in held:
            cells.add((2 * u, 2 * v))
    return cells


def test_a_level_is_a_function_of_its_seed():
    assert procedural(7)._map_entities() == procedural(7)._map_entities()
    assert procedural(7)._map_entities() != procedural(8)._map_entities()


def test_every_seed_gives_a_level_with_a_key_for_each_lock():
    for seed in range(200):
        entities = [each.keys for each in procedural(seed, seed % 4)._entities]
        keys = sorted(each["classname"] for each in entities if each["classname"].startswith("key"))
        assert keys == sorted(each["item"] for each in entities if "item" in each)


def test_every_key_lies_before_its_lock_and_every_lock_before_the_exit():
    for seed in range(200):
        designer = _Designer(seed, DIFFICULTIES[3])
        things = [(each.keys, cell_of(each)) for each in designer.plan._entities]
        locks = {cell: keys["item"] for keys, cell in things if "item" in keys}
        goal = next(cell for keys, cell in things if "map" in keys)
        assert goal in reachable(designer.chambers, locks, things)
        for key in locks.values():
            others = [each for each in things if each[0]["classname"] != key]
            assert goal not in reachable(designer.chambers, locks, others)


def test_results_do_not_depend_on_the_threads():
    def run(threads):
        envs = gym.make_vec(ID, 3, threads=threads, max_episode_steps=4, difficulty=0, **SMALL)
        return vector_transcript(envs, random_actions(envs.action_space, 11), seed=0)

    assert_same(run(1), run(3))


def test_train_and_test_levels_share_no_theme():
    for seed in range(5):
        assert not themes_of(seed) & set(TEST_THEMES)
        assert themes_of(FIRST_TEST_SEED + seed) <= set(TEST_THEMES)


@pytest.mark.parametrize(("split", "lowest"), [("train", 10), ("test", FIRST_TEST_SEED + 10)])
def test_worlds_draw_from_the_pool_at_each_autoreset(split, lowest):
    pool = {"num_levels": 3, "start_level": 10, "split": split, "difficulty": 0}
    envs = gym.make_vec(ID, 4, max_episode_steps=1, observation="status", **pool)
    envs.reset(seed=0)
    seeds = [envs.step(envs.action_space.sample())[4]["level_seed"].tolist() for _ in range(12)]
    envs.close()
    assert {seed for step in seeds for seed in step} == {lowest, lowest + 1, lowest + 2}
    assert any(len(set(step)) > 1 for step in seeds)
    assert len({step[0] for step in seeds}) > 1


def test_reset_picks_a_level():
    with (
        gym.make(ID, **SMALL) as endless,
        gym.make(ID, num_levels=1, start_level=42, **SMALL) as one,
    ):
        picture, info = endless.reset(seed=0, options={"level": 42})
        assert info["level_seed"] == 42
        assert same(picture, one.reset(seed=0)[0])
        with pytest.raises(ValueError, match="procedural level"):
            endless.reset(options={"level": "outpost"})


@pytest.mark.parametrize("difficulty", range(4))
def test_levels_can_be_finished(difficulty):
    with gym.make(ID, difficulty=difficulty, observation="status", actions="continuous") as env:

        def immortal_expert():
            env.unwrapped.game.player.health = 500
            return env.unwrapped.expert_action()

        for seed in range(2):
            assert episode(env, immortal_expert, seed)[2][4]["is_success"]
