"""id's first two levels, joined by the lift at the end of base1."""

import gymnasium as gym
import numpy as np
import pytest

from q2gym import Command

TO_BASE2, TO_BASE1, TO_BASE3 = (-1776, 1544, 24), (844, 2296, -32), (-884, 96, -250)
OPTIONS = {"observation": ("rgb", "status"), "resolution": (64, 48), "actions": "discrete"}
WAIT = 0

pytestmark = pytest.mark.usefixtures("demo")


def leave_a_mark(game):
    """Shoot a soldier, take a shotgun and lose some health. Returns the soldier's slot."""
    game.console("notarget")
    soldier = next(each for each in game.entities("monster_soldier*") if not each.hidden)
    soldier.health = 5
    game.teleport(soldier, np.add(game.player.origin, (-48, 48, 8)))
    for _ in range(60):
        game.step(Command(yaw=135, pitch=10, attack=not soldier.dead))
    game.teleport(game.player, np.add(game.entities("weapon_shotgun")[0].origin, (0, 0, 10)))
    for _ in range(30):
        game.step()
    game.player.health = 61
    assert soldier.dead
    assert "weapon_shotgun" in game.player.inventory
    return soldier.slot


def state_of(game):
    monsters = {each.slot: each.health for each in game.entities("monster_*")}
    return game.kills, monsters, [each.slot for each in game.entities("weapon_*")]


def carried(game):
    return game.player.health, game.player.weapon, game.player.inventory


def test_base1_is_as_it_was_left():
    with gym.make("Quake2-campaign-v0", **OPTIONS) as env:
        game = env.unwrapped.game
        assert env.reset(seed=0)[1]["level"] == "demo1"
        slot = leave_a_mark(game)
        left, owned, grave = state_of(game), carried(game), game.entity(slot).origin
        for place, level, is_new in (TO_BASE2, "demo2", 1), (TO_BASE1, "demo1", 0):
            game.teleport(game.player, place)
            observation, _, terminated, truncated, info = env.step(WAIT)
            assert (info["level"], info["events"]["exit"]) == (level, is_new)
            assert not (terminated or truncated or info["is_success"])
            assert carried(game) == owned
            assert np.array_equal(observation["rgb"], game.render((64, 48)))
        assert state_of(game) == left
        assert (game.entity(slot).dead, game.entity(slot).origin) == (True, grave)
        assert env.reset(seed=0)[1]["level"] == "demo1"
        assert (game.kills.found, game.player.health) == (0, 100)


def test_worlds_of_a_batch_travel_on_their_own():
    envs = gym.make_vec("Quake2-campaign-v0", 3, threads=1, **OPTIONS)
    envs.reset(seed=0)
    game = envs.unwrapped.games[1]
    leave_a_mark(game)
    left, owned = state_of(game), carried(game)
    for place, level in (TO_BASE2, "demo2"), (TO_BASE1, "demo1"):
        game.teleport(game.player, place)
        observations, _, terminated, _, info = envs.step([WAIT] * 3)
        assert info["level"].tolist() == ["demo1", level, "demo1"]
        assert not terminated.any()
        assert carried(game) == owned
        assert np.array_equal(observations["rgb"][1], game.render((64, 48)))
    assert state_of(game) == left
    assert envs.unwrapped.games[0].kills.found == 0
    envs.close()


@pytest.mark.parametrize(("place", "is_success"), [(TO_BASE1, False), (TO_BASE3, True)])
def test_in_base2_only_the_way_on_is_a_success(place, is_success):
    with gym.make("Quake2-base2-v0", **OPTIONS) as env:
        env.reset(seed=0)
        env.unwrapped.game.teleport(env.unwrapped.game.player, place)
        _, reward, terminated, _, info = env.step(WAIT)
        assert (terminated, info["is_success"], reward > 0) == (True, is_success, is_success)
