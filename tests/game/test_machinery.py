import pytest

from q2gym import Command

from .course import (
    AHEAD,
    BUTTON,
    DOORS,
    EXIT,
    LEDGE,
    LIFT,
    POOLS,
    START,
    TELEPORTER,
    aiming_at,
    of_kind,
    play,
    put,
    stand,
    until,
)

WALK = Command(forward=200)


def gets_through(game, door):
    stand(game, (DOORS[door], 700), yaw=90)
    play(game, 30, WALK)
    return game.player.origin[1] > 1024


def test_a_door_opens_for_a_player_and_shuts_again(game):
    leaf = game.entities("func_door")[0]
    assert gets_through(game, "plain")
    assert leaf.origin != (0, 0, 0)
    until(game, lambda: leaf.origin == (0, 0, 0), 50)


@pytest.mark.parametrize(("key", "opens"), [("blue key", False), ("red key", True)])
def test_a_locked_door_takes_its_own_key(game, key, opens):
    game.give(key)
    assert gets_through(game, "red") == opens
    assert any(name.startswith("key_") for name in game.player.inventory) != opens


def test_a_button_opens_its_door(game):
    assert not gets_through(game, "switched")
    stand(game, (BUTTON[0], 80), yaw=270)
    play(game, 10, WALK)
    assert gets_through(game, "switched")


def test_a_lift_carries_a_player_up_and_returns_when_left(game):
    (lift,) = game.entities("func_plat")
    stand(game, LIFT, z=40)
    until(game, lambda: lift.origin[2] == 0, 30)
    assert game.player.ground == lift
    assert game.player.origin[2] == pytest.approx(LEDGE + 24, abs=1)
    stand(game, START)
    until(game, lambda: lift.origin[2] < 16 - LEDGE, 60)


def test_a_teleporter_kills_whoever_stands_at_its_far_end(game):
    game.console("notarget")
    monster = put(game, "monster_tank", (800, 100), z=40)
    play(game, 5)
    stand(game, TELEPORTER, z=40)
    (kill,) = of_kind(play(game, 2), "kill")
    assert (kill.victim, kill.weapon) == (monster.slot, "telefrag")
    assert game.player.origin[:2] == (800, 100)


def test_the_last_exit_ends_the_game(game):
    stand(game, EXIT, z=30)
    assert len(of_kind(play(game, 1), "exit", entity=1)) == 1
    assert (game.exit, game.over) == ("end.cin", True)


@pytest.mark.parametrize(
    ("liquid", "gear", "steps", "lost"),
    [("water", None, 110, 0), ("water", None, 130, 4), ("water", "rebreather", 200, 0),
     ("slime", None, 10, 30), ("slime", "environment suit", 10, 0),
     ("lava", None, 10, 90), ("lava", "environment suit", 10, 30),
     ("lava", "invulnerability", 10, 0)],
)  # fmt: skip
def test_liquids_harm_the_unprotected(game, liquid, gear, steps, lost):
    if gear:
        game.give(gear)
        game.console(f"use {gear}")
    stand(game, POOLS[liquid], z=-100)
    play(game, steps)
    assert (game.player.water_level, 100 - game.player.health) == (3, lost)


@pytest.mark.parametrize(("height", "hurts"), [(150, False), (450, True)])
def test_a_long_fall_hurts(game, height, hurts):
    stand(game, AHEAD, z=height)
    assert bool(of_kind(play(game, 20), "hit", weapon="falling")) == hurts


def test_one_barrel_sets_off_the_next(game):
    near, far = (put(game, "misc_explobox", (x, START[1]), z=1) for x in (500, 560))
    play(game, 5)
    until(game, lambda: not near.exists, 40, aiming_at(game, near))
    until(game, lambda: not far.exists, 5)


@pytest.mark.parametrize(
    ("item", "before", "after", "is_taken"),
    [("item_health", 50, 60, True), ("item_health", 100, 100, False),
     ("item_health_large", 90, 100, True), ("item_health_small", 100, 102, True),
     ("item_health_mega", 100, 200, True), ("item_adrenaline", 10, 101, True)],
)  # fmt: skip
def test_health_items(game, item, before, after, is_taken):
    game.player.health = before
    put(game, item, START)
    assert bool(of_kind(play(game, 5), "pickup", name=item)) == is_taken
    assert game.player.health == after


@pytest.mark.parametrize(("bag", "most"), [(None, 100), ("bandolier", 150), ("ammo pack", 200)])
def test_bags_raise_the_limit_of_ammo(game, bag, most):
    if bag:
        game.give(bag)
    for _ in range(25):
        put(game, "ammo_shells", START)
    play(game, 5)
    assert game.player.inventory["ammo_shells"] == most


def test_a_relay_passes_on_after_its_delay(game):
    put(game, "target_secret", targetname="found")
    put(game, "trigger_relay", targetname="relay", target="found", delay=2)
    put(game, "ammo_shells", START, target="relay")
    until(game, lambda: of_kind(game.events, "pickup"), 5)
    play(game, 18)
    assert game.secrets == (0, 1)
    until(game, lambda: game.secrets == (1, 1), 3)


def test_relays_in_a_circle_come_to_an_end(game):
    put(game, "trigger_relay", targetname="a", target="b")
    put(game, "trigger_relay", targetname="b", target="a")
    put(game, "ammo_shells", START, target="a")
    assert len(of_kind(play(game, 5), "pickup")) == 1
