import pytest

from q2gym import Command, FormatError, Q2GymError
from q2gym.game.state import MAX_ENTITIES

from .course import AHEAD, CORNER, START, aiming_at, arm, course, of_kind, play, put, until


def litter(game):
    return [each for each in game.entities() if "/gibs/" in each.model or "debris" in each.model]


def fill(game):
    while len(game.table()) < MAX_ENTITIES:
        for _ in range(MAX_ENTITIES - len(game.table())):
            put(game, "info_notnull", CORNER)


def test_gibs_and_debris_give_way_first(game):
    arm(game, "railgun")
    put(game, "monster_soldier")
    barrel = put(game, "misc_explobox", (600, START[1]), z=1)
    play(game, 3)
    until(game, lambda: not barrel.exists, 20, aiming_at(game, barrel))
    pieces = litter(game)
    assert {"/gibs/" in each.model for each in pieces} == {True, False}
    fill(game)
    others = [each for each in game.entities() if each not in pieces]
    for _ in pieces:
        put(game, "monster_soldier", CORNER)
    assert not litter(game)
    assert all(each.exists for each in others)
    before = game.table().tobytes()
    with pytest.raises(Q2GymError, match="no room"):
        put(game, "monster_soldier")
    assert game.table().tobytes() == before


@pytest.mark.parametrize(
    "weapon", ["blaster", "chaingun", "grenades", "grenade launcher", "rocket launcher", "bfg10k"]
)
def test_a_fight_goes_on_with_no_room_and_recovers_when_there_is(game, weapon):
    game.player.health = 100_000
    arm(game, weapon)
    for number, kind in enumerate(("tank", "gunner", "jorg", "flyer", "soldier_light")):
        put(game, f"monster_{kind}", (AHEAD[0] + 150, 100 + 140 * number), item="ammo_cells")
    fill(game)
    play(game, 100, Command(attack=True))
    assert game._world.overflows > 0
    assert game.render((64, 48)).any()
    for filler in game.entities("info_notnull"):
        game.remove(filler)
    game.give("ammo")
    overflows = game._world.overflows
    assert of_kind(play(game, 100, Command(attack=True)), "hit")
    assert game._world.overflows == overflows


def test_a_level_that_cannot_fit_is_refused(game):
    crowd = '{ "classname" "info_notnull" }\n' * MAX_ENTITIES
    with pytest.raises(FormatError, match="1024 entities"):
        game.replace_entities(course().entity_text.rstrip("\0") + crowd)
    game.step()
