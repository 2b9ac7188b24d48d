"""The built-in levels and the generated ones, as the game loads them."""

import hashlib
from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np
import pytest

import q2gym
from q2gym.builtin.levels import LEVELS
from q2gym.builtin.levels.procedural import FIRST_TEST_SEED, procedural
from q2gym.engine.contents import Contents, Mask
from q2gym.runtime.levels import generate_level, load_level

from ..mapping.probes import NO_DATA, PLAYER, blocks_of, contents, is_free, origin_of, trace

CAMPAIGN, ARENAS = ("outpost", "refinery", "citadel"), ("arena", "foundry", "spire")
GENERATED = [f"{seed}/{seed % 4}" for seed in (0, 1, 2, 3, 7, FIRST_TEST_SEED + 2)]
ITEM = (-15, -15, -15), (15, 15, 15)
ITEMS = "weapon_", "ammo_", "item_", "key_"
# A change here is a new version of the ids that play these levels.
DIGESTS = {
    "outpost": "321b3cf8e207",
    "refinery": "fecf1972baed",
    "citadel": "221069837ccd",
    "arena": "a7614b67ad74",
    "foundry": "ce8ea0ff4c1e",
    "spire": "836583bbea82",
    "0/0": "43def8e4292b",
    "1/1": "e36168ed180f",
    "2/2": "42370a8d6594",
    "3/3": "af07f919441d",
}

everywhere = pytest.mark.parametrize("name", [*LEVELS, *GENERATED])


@cache
def level_named(name):
    if name in LEVELS:
        return load_level(NO_DATA, name)
    seed, difficulty = map(int, name.split("/"))
    return generate_level(procedural(seed, difficulty), seed)


def wait(game, steps):
    for _ in range(steps):
        game.step()


@everywhere
def test_starts_are_free_dry_and_on_the_ground(name):
    level = level_named(name)
    for block in blocks_of(level, "info_player_", "misc_teleporter_dest"):
        place = origin_of(block) + np.array([0, 0, 9])  # as the game lifts a player
        fall = trace(level, place, place - (0, 0, 16), PLAYER)
        assert not fall.starts_solid, block
        assert fall.fraction < 1, block
        assert not contents(level, place - (0, 0, 30)) & Mask.LIQUID, block


@everywhere
def test_nothing_spawns_in_a_wall_or_in_a_monster(name):
    level = level_named(name)
    for block in blocks_of(level, *ITEMS):
        assert is_free(level, origin_of(block), ITEM), block
        assert not contents(level, origin_of(block) - (0, 0, 20)) & Mask.OPAQUE, block
    game = q2gym.Game(level, skill=3)
    wait(game, 3)
    monsters = game.entities("monster_*")
    assert len(monsters) == len(blocks_of(level, "monster_"))
    for each in monsters:
        assert is_free(level, each.origin, (each.mins, each.maxs)), each
    for one, other in combinations([*monsters, game.player], 2):
        assert np.abs(np.subtract(one.origin, other.origin)).max() > 64, (one, other)


@everywhere
def test_the_view_from_the_start_is_neither_black_nor_washed_out(name):
    picture = q2gym.Game(level_named(name)).render((160, 120), kind="gray", weapon=False)
    assert 40 < picture.mean() < 135
    assert (picture < 12).mean() < 0.05
    assert (picture > 240).mean() < 0.05


@pytest.mark.parametrize("name", CAMPAIGN)
def test_four_players_start_apart_in_coop(name):
    game = q2gym.Game(name, mode="coop", players=4)
    wait(game, 5)
    assert [each.health for each in game.players] == [100] * 4
    assert len({each.origin[:2] for each in game.players}) == 4


@pytest.mark.parametrize("name", ARENAS)
def test_an_arena_has_room_and_arms_for_eight(name):
    classes = Counter(block["classname"] for block in level_named(name).blocks)
    assert classes["info_player_deathmatch"] >= 8
    assert sum(each.startswith("weapon_") for each in classes) >= 5


def test_each_level_of_the_campaign_leads_to_the_next():
    exits = [blocks_of(level_named(name), "target_changelevel")[0]["map"] for name in CAMPAIGN]
    assert exits == ["refinery", "citadel", "end.cin"]


@pytest.mark.parametrize("name", CAMPAIGN)
def test_a_campaign_level_has_a_lift_a_key_a_secret_and_water(name):
    level = level_named(name)
    for prefix in "func_plat", "key_", "trigger_key", "target_secret":
        assert blocks_of(level, prefix), prefix
    assert (level.read_map().leaves["contents"] & Contents.WATER).any()


def test_the_death_of_the_boss_opens_the_vault():
    game = q2gym.Game("citadel", cheats=True, loadout={"weapon_railgun": 1, "ammo_slugs": 50})
    boss, way = game.entities("monster_supertank")[0], ((16, 3000, 170), (16, 3300, 170))
    game.console("god")
    game.console("use railgun")
    game.teleport(game.player, (0, 2500, 153), (0, 90, 0))
    assert game.trace(*way).entity.classname == "func_door"
    boss.health = 1
    for _ in range(60):
        game.step(q2gym.Command(attack=True))
    assert game.trace(*way).fraction == 1


@pytest.mark.parametrize(
    ("name", "pad", "floor"),
    [
        ("arena", (-416, 144), 128),
        ("arena", (416, -144), 128),
        ("spire", (0, -448), 256),
        ("spire", (0, 448), 256),
    ],
)
def test_a_jump_pad_lands_its_rider_unhurt_on_the_upper_floor(name, pad, floor):
    game = q2gym.Game(name, mode="deathmatch")
    game.teleport(game.player, (*pad, 30))
    wait(game, 30)
    assert game.player.origin[2] == pytest.approx(floor + 24, abs=1)
    assert game.player.health >= 100


@pytest.mark.parametrize(("name", "digest"), DIGESTS.items())
def test_a_level_is_the_same_on_every_machine(name, digest):
    """Light counts too, since monsters overlook a player in the dark."""
    assert hashlib.sha256(level_named(name).read_map().data).hexdigest()[:12] == digest
