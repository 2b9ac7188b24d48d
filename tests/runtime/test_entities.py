"""Reading a game's entities, through handles and as a table."""

import gc
from math import inf, nan

import numpy as np
import pytest

from q2gym import Command, Entity, Q2GymError
from q2gym.runtime.fields import FIELDS

from ..game.course import AHEAD, CORNER, START, arm, new_game, play, put, stand, until

LINKS = "enemy", "owner", "ground"


def test_a_monsters_fields(game):
    monster = put(
        game,
        "monster_gunner",
        targetname="Guard",
        killtarget="lamp",
        spawnflags=1,
        item="item_quad",
    )
    game.console("god")
    until(game, lambda: monster.enemy, 10)
    expected = {
        "classname": "monster_gunner", "angles": (0, 180, 0), "velocity": (0, 0, 0),
        "mins": (-16, -16, -24), "maxs": (16, 16, 32), "health": 175, "max_health": 175,
        "is_monster": True, "dead": False, "hidden": False, "enemy": game.player, "owner": None,
        "ground": game.entity(0), "move_type": "step", "solid": "box", "flags": frozenset(),
        "spawnflags": 1, "target": "", "targetname": "guard", "killtarget": "lamp",
        "item": "item_quad", "model": "models/monsters/gunner/tris.md2", "water_level": 0,
        "state": "fighting", "animation": "run",
    }  # fmt: skip
    assert {name: getattr(monster, name) for name in expected} == expected
    assert monster.origin == pytest.approx((*AHEAD, 24), abs=0.1)
    assert expected.keys() | {"origin", "slot", "frame"} == FIELDS.keys()


def test_a_players_fields(game):
    player = game.player
    game.give("combat armor")
    game.console("god")
    game.step(Command(pitch=-30, yaw=45))
    assert (player.classname, player.move_type, player.flags) == ("player", "walk", {"god"})
    assert player.eye == pytest.approx((*START, 46.125))
    assert player.view_angles == pytest.approx((-30, 45, 0), abs=0.01)
    assert (player.weapon, player.armor, player.score) == ("weapon_blaster", 50, 0)
    assert player.inventory == {"item_armor_combat": 50, "weapon_blaster": 1}


def test_a_missile_has_its_owner_and_velocity(game):
    arm(game, "rocket launcher")
    play(game, 2, Command(attack=True))
    (rocket,) = game.entities("rocket")
    assert (rocket.owner, rocket.move_type) == (game.player, "missile")
    assert rocket.velocity == pytest.approx((650, 0, 0))


def test_the_table_agrees_with_the_handles(game):
    for number, kind in enumerate(("tank", "flyer", "soldier")):
        put(game, f"monster_{kind}", (AHEAD[0], 200 + 150 * number))
    game.console("god")
    play(game, 40, Command(attack=True))
    table, entities = game.table(), game.entities()
    assert table.dtype.names == tuple(FIELDS)
    assert len(table) == len(entities)
    for row, entity in zip(table, entities, strict=True):
        for name in FIELDS:
            value, cell = getattr(entity, name), row[name]
            if name in LINKS:
                assert game.entity(cell) == value if cell >= 0 else value is None
            else:
                assert value == set(cell.split()) if name == "flags" else np.all(cell == value)


def test_the_table_is_a_copy(game):
    table = game.table()
    table["health"] = 7
    game.close()
    assert (table["health"] == 7).all()


def test_entities_are_found_by_pattern_in_the_order_of_their_slots(game):
    made = [put(game, name, CORNER) for name in ("monster_tank", "item_quad", "monster_flyer")]
    assert game.entities("monster_*") == made[::2]
    assert game.entities("item_quad") == [game.entity(made[1].slot)]
    assert (game.entities("tank"), game.entity(1023)) == ([], None)


def test_health_and_velocity_can_be_set(game):
    game.player.health, game.player.velocity = 250, (0, 0, 600)
    play(game, 5)
    assert (game.player.health, game.player.origin[2] > 200) == (250, True)


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [("origin", (0, 0, 0), AttributeError), ("helth", 5, AttributeError), ("health", 0, ValueError),
     ("health", 1.5, ValueError), ("velocity", (nan, 0, 0), ValueError),
     ("velocity", (inf, 0, 0), ValueError), ("velocity", (1, 2), ValueError)],
)  # fmt: skip
def test_a_bad_assignment_changes_nothing(game, name, value, error):
    before = game.table().tobytes()
    with pytest.raises(error, match=name):
        setattr(game.player, name, value)
    assert game.table().tobytes() == before


def reuse_slot(game, monster):
    game.remove(monster)
    play(game, 6)
    assert put(game, "monster_soldier", CORNER).slot == monster.slot


def reset_and_spawn_another(game, monster):
    game.reset()
    assert put(game, "monster_tank", CORNER).slot == monster.slot


ENDS = {
    "removal": lambda game, monster: game.remove(monster),
    "reuse": reuse_slot,
    "reset": lambda game, _: game.reset(),
    "reset_and_reuse": reset_and_spawn_another,
    "close": lambda game, _: game.close(),
}


@pytest.mark.parametrize("end", ENDS)
def test_a_handle_outlives_its_entity_harmlessly(game, end):
    game.reset()
    monster = put(game, "monster_soldier", CORNER)
    ENDS[end](game, monster)
    gc.collect()
    assert not monster.exists
    assert "vanished" in repr(monster)
    for name in FIELDS.keys() - {"slot"}:
        with pytest.raises(Q2GymError, match=r"gone|closed"):
            getattr(monster, name)
    for change in (
        lambda: setattr(monster, "health", 5),
        lambda: game.remove(monster),
        lambda: game.teleport(monster, (0, 0, 0)),
    ):
        with pytest.raises(Q2GymError, match=r"gone|closed"):
            change()


def test_a_handle_holds_again_after_a_restore(game):
    monster = put(game, "monster_soldier", CORNER)
    state = game.snapshot()
    game.remove(monster)
    game.restore(state)
    assert monster.health == 30


def test_a_handle_keeps_its_game_alive():
    player = new_game().player
    gc.collect()
    assert player.health == 100


def test_handles_of_players_and_of_what_the_level_places_last_through_a_reset(game):
    player, door = game.player, game.entities("func_door")[0]
    stand(game, CORNER)
    game.remove(door)
    game.reset()
    assert door.exists
    assert (player.origin[:2], player == game.player) == (START, True)


def test_a_handle_belongs_to_one_game(game):
    other = new_game()
    assert len({game.player, game.player, other.player}) == 2
    with pytest.raises(ValueError, match="this game"):
        game.teleport(other.player, (0, 0, 0))
    assert isinstance(other.player, Entity)
