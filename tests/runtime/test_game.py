"""Stepping and changing a `Game`."""

from math import nan

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from q2gym import Command, DataNotFoundError, FormatError, Game, Q2GymError
from q2gym.game.catalogue import import_game
from q2gym.game.classes import CLASSES
from q2gym.game.placements import DECIMALS, INTEGERS

from ..game.course import (
    AHEAD,
    CORNER,
    START,
    aiming_at,
    arm,
    course,
    new_game,
    of_kind,
    play,
    put,
    stand,
)

EYE = *START, 46
BARE = """
{ "classname" "worldspawn" "message" "Bare" }
{ "classname" "info_player_start" "origin" "700 300 24" "angle" "90" }
{ "classname" "monster_flyer" "origin" "700 600 100" }
"""


def test_a_step_takes_four_commands_or_one_for_all_four():
    held, listed, brief = new_game(), new_game(), new_game()
    run = Command(forward=400, yaw=90)
    held.step(run)
    listed.step([run] * 4)
    brief.step([run, Command(), Command(), Command()])
    assert held.table().tobytes() == listed.table().tobytes()
    assert held.player.origin[1] > brief.player.origin[1] > START[1]
    assert brief.player.view_angles[1] == 90


def test_each_player_has_its_own_commands():
    game = new_game(mode="coop", players=2)
    before = [player.origin for player in game.players]
    play(game, 5, None, Command(forward=400))
    moved = np.subtract([player.origin for player in game.players], before)
    assert (moved[0].any(), moved[1, 0] > 100) == (False, True)


def test_a_seed_decides_the_game(game):
    def fight(seed):
        game.reset(seed)
        put(game, "monster_soldier")
        return play(game, 60)

    assert fight(1) == fight(1) != fight(2)


def test_spawning_and_removing_keep_the_tally(game):
    monster = put(game, "monster_tank", CORNER)
    assert game.kills == (0, 1)
    game.remove(monster)
    assert (game.kills, game.entities("monster_*")) == ((0, 0), [])


def test_a_monster_goes_on_when_its_enemy_is_removed(game):
    game.console("god")
    shooter, shield = put(game, "monster_gunner", (600, START[1])), put(game, "monster_berserk")
    while shield.enemy != shooter:
        assert game.time < 60
        game.step()
    game.remove(shooter)
    play(game, 50)
    assert shield.enemy == game.player


def test_a_teleport_moves_turns_and_stops(game):
    play(game, 5, Command(forward=400))
    game.teleport(game.player, (*CORNER, 24.125), (10, 135, 0))
    game.step()
    assert game.player.origin == (*CORNER, 24.125)
    assert game.player.view_angles == pytest.approx((10, 135, 0), abs=0.01)


@pytest.mark.parametrize(
    ("item", "amount", "gained"),
    [("Railgun", None, {"weapon_railgun": 1, "ammo_slugs": 10}), ("cells", 7, {"ammo_cells": 7}),
     ("ammo_cells", None, {"ammo_cells": 50}), ("key_red_key", None, {"key_red_key": 1})],
)  # fmt: skip
def test_giving(game, item, amount, gained):
    game.give(item, amount)
    assert game.player.inventory == {"weapon_blaster": 1} | gained


def test_console_commands(game):
    for line in "give Shotgun", "give shells 33", "USE shotgun", "drop shells", "noclip", "say hi":
        game.console(line)
    events = play(game, 15)
    assert (game.player.weapon, game.player.move_type) == ("weapon_shotgun", "noclip")
    assert (game.player.inventory["ammo_shells"], len(game.entities("ammo_shells"))) == (23, 1)
    assert of_kind(events, "message")[-1].name == "player_0: hi"


def test_cheats_in_deathmatch_must_be_asked_for():
    with pytest.raises(ValueError, match="cheats=True"):
        Game(course(), mode="deathmatch").console("god")


def test_a_trace_stops_at_what_it_is_told_to(game):
    monster, end = put(game, "monster_tank"), (2000, *EYE[1:])
    shot = game.trace(EYE, end, ignore=game.player)
    assert (shot.entity, shot.normal, shot.starts_solid) == (monster, (-1, 0, 0), False)
    assert shot.end == pytest.approx((AHEAD[0] - 32, *EYE[1:]), abs=0.1)
    assert shot.fraction == pytest.approx((shot.end[0] - EYE[0]) / (2000 - EYE[0]))
    sight = game.trace(EYE, end, stops="sight")
    assert (sight.entity.classname, round(sight.end[0])) == ("worldspawn", 1536)
    free = game.trace(EYE, (300, *EYE[1:]), ignore=game.player)
    assert (free.fraction, free.entity) == (1, None)
    assert game.trace((0, 0, -8), (9, 9, -8)).starts_solid


def test_events_name_the_attacker_the_victim_the_weapon_and_the_amount(game):
    arm(game, "railgun")
    monster = put(game, "monster_soldier_light", angle=0)
    events = play(game, 2, aiming_at(game, monster))
    (hit,), (kill,) = of_kind(events, "hit"), of_kind(events, "kill")
    for event in hit, kill:
        assert (event.attacker, event.attacker_class) == (1, "player")
        assert (event.victim, event.victim_class) == (monster.slot, "monster_soldier_light")
        assert event.weapon == "railgun"
    assert (hit.amount, kill.amount) == (20, 1)  # all the health that it had, and one kill
    assert of_kind(events, "effect", name="rail_trail")
    assert of_kind(events, "sound", name="misc/udeath.wav", entity=monster.slot)
    game.step()
    assert not of_kind(game.events, "kill")


@pytest.mark.parametrize("as_file", [False, True])
def test_entities_can_be_replaced_for_good(game, tmp_path, as_file):
    (path := tmp_path / "bare.ent").write_text(BARE)
    game.replace_entities(path if as_file else BARE)
    for each in game, Game(course(), entities=path if as_file else BARE):
        each.reset()
        assert (each.title, each.player.origin[:2], each.kills) == ("Bare", (700, 300), (0, 1))
        assert not each.entities("func_*")
    assert new_game().entities("func_door")


def test_unknown_classes_are_skipped_with_one_warning(game):
    strangers = '{ "classname" "monster_ogre" }' * 2 + '{ "classname" "item_cells" }'
    with pytest.warns(UserWarning, match="unknown classes: item_cells, monster_ogre") as caught:
        game.replace_entities(BARE + strangers)
    game.reset()
    assert (len(caught), game.kills) == (1, (0, 1))


REFUSED = {
    "one argument for each": lambda game: game.step(Command(), Command()),
    "a list of 4": lambda game: game.step([Command()] * 3),
    "a Command": lambda game: game.step("walk"),
    "pitch": lambda game: game.step(Command(pitch=nan)),
    "seed": lambda game: game.reset(-1),
    "monster_tank": lambda game: game.spawn("monster_tnak"),
    "worldspawn": lambda game: game.spawn("worldspawn"),
    "origin": lambda game: game.spawn("monster_tank", (0, 0, 1e9)),
    "unknown key 'colour'": lambda game: game.spawn("monster_tank", colour=1),
    "speed": lambda game: game.spawn("monster_tank", speed="fast"),
    "brush models": lambda game: game.spawn("func_door", model="*99"),
    "removes itself": lambda game: game.spawn("target_changelevel"),
    "fixed part": lambda game: game.remove(game.player),
    "an entity of this game": lambda game: game.remove(40),
    "cannot be moved": lambda game: game.teleport(game.entity(0), (0, 0, 0)),
    "angles": lambda game: game.teleport(game.player, (*AHEAD, 30), (0, nan, 0)),
    "unknown item": lambda game: game.give("crowbar"),
    "amount": lambda game: game.give("cells", -1),
    "player": lambda game: game.give("cells", player=1),
    "unknown console command": lambda game: game.console("quit"),
    "line": lambda game: game.console(None),
    "slot": lambda game: game.entity(-1),
    "stops": lambda game: game.trace(EYE, EYE, stops="water"),
    "width": lambda game: game.render((0, 10)),
    "snapshot": lambda game: game.restore(b"state"),
    "must be a worldspawn": lambda game: game.replace_entities('{ "classname" "light" }'),
    "info_player_start": lambda game: game.replace_entities('{ "classname" "worldspawn" }'),
    "missing.ent": lambda game: game.replace_entities("missing.ent"),
}


@pytest.mark.parametrize("complaint", REFUSED)
def test_a_bad_argument_is_named_and_leaves_the_game_as_it_was(game, complaint):
    before = game._session.memory.tobytes()
    with pytest.raises((ValueError, FormatError, DataNotFoundError), match=complaint):
        REFUSED[complaint](game)
    used = len(game._session._without_pointers())
    assert game._session.memory[:used].tobytes() == before[:used]
    game.reset()
    assert game.title == "course"


@pytest.mark.parametrize(
    "options",
    [{"mode": "ctf"}, {"skill": 4}, {"players": 0}, {"players": 2}, {"entry": "attic"},
     {"loadout": {"Shells": -1}}, {"gravity": nan}, {"dmflags": -1}, {"cheats": "yes"}],
    ids=str,
)  # fmt: skip
def test_a_bad_option_is_named(options):
    with pytest.raises(ValueError, match=r"|".join([*options, "Shells", "player"])):
        Game(course(), **options)


def test_a_closed_game_refuses_everything(game):
    player = game.player
    with game:
        stand(game, AHEAD)
    game.close()
    for use in (
        game.step, game.reset, game.table, game.entities, game.render, game.snapshot,
        lambda: game.events, lambda: game.time, lambda: game.player, lambda: player.inventory,
        lambda: game.give("all"), lambda: game.console("god"), lambda: game.trace(EYE, EYE),
        lambda: game.spawn("item_quad"), lambda: game.replace_entities(BARE),
    ):  # fmt: skip
        with pytest.raises(Q2GymError, match="closed"):
            use()


def classes():
    import_game()
    return sorted(CLASSES.keys() - {"worldspawn"})


NUMBERS = st.sampled_from([-1_000_000, -1, 0, 1, 2, 40, 1_000_000])
NAMES = st.sampled_from(["a", "b", "monster_soldier", "item_quad"])
KEYS = st.fixed_dictionaries(
    {
        "spawnflags": st.integers(0, 255),
        "model": st.sampled_from(["*1", "*9"]),
        "targetname": NAMES,
    },
    optional=dict.fromkeys(sorted(INTEGERS | DECIMALS), NUMBERS)
    | dict.fromkeys(("target", "killtarget", "pathtarget", "message", "item", "noise"), NAMES),
)


@given(st.lists(st.tuples(st.sampled_from(classes()), KEYS), min_size=8, max_size=16))
def test_any_classes_with_any_keys_can_be_fired_played_and_drawn(spawns):
    game = Game(course())
    for number, (classname, keys) in enumerate(spawns):
        try:
            put(game, classname, (200 + 40 * number, START[1]), **keys)
        except ValueError as error:
            assert "removes itself" in str(error)
    for name in "ab":
        put(game, "ammo_cells", START, target=name)
    for _ in range(30):
        if not game.over:
            play(game, 1, Command(forward=400, attack=True))
    assert game.render((32, 24), overlays="messages").shape == (24, 32, 3)
    assert len(game.table()) == len(game.entities())
