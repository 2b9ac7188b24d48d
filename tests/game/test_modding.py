import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest

from q2gym import Command, Game, Label, modding
from q2gym.game.classes import CLASSES, ITEMS, register
from q2gym.game.state import EntityClass
from q2gym.modding import Entity, Item, Players, await_respawn, rule

from .course import AHEAD, START, aiming_at, arm, course, new_game, of_kind, play, put, until

ROOT = Path(__file__).parents[2]
LIST_WHAT_IS_COMPILED = """
import q2gym, q2gym.jit.compiler as compiler
q2gym.Game("outpost").step()
compile_unit = compiler.compile_unit
compiler.compile_unit = lambda rules: print(rules[0].module) or compile_unit(rules)
import {name}
game = q2gym.Game("outpost")
game.spawn("monster_army", game.player.eye)
game.step()
"""


@pytest.fixture(autouse=True)
def no_lasting_mods():
    before = dict(CLASSES), dict(ITEMS)
    yield
    for table, rows in zip((CLASSES, ITEMS), before, strict=True):
        table.clear()
        table.update(rows)


@pytest.fixture
def army():
    module = import_module("quake1_soldier")
    modding.add_monster(module.ARMY)  # again, if an earlier test imported it
    return module


@pytest.fixture
def game(army):
    return new_game()


def test_the_soldier_patrols(game):
    game.console("notarget")
    put(game, "path_corner", (600, 384), targetname="a")
    soldier = put(game, "monster_army", angle=0, target="a")
    play(game, 3)
    start = soldier.origin[0]
    play(game, 24)
    assert (soldier.state, soldier.animation, soldier.health) == ("patrolling", "walk", 30)
    assert soldier.origin[0] - start == pytest.approx(44, abs=0.01)  # one cycle of its walk


def test_the_soldier_shoots_four_pellets_on_one_frame(game):
    soldier = put(game, "monster_army", (230, START[1]))
    until(game, lambda: of_kind(game.events, "hit"), 100)
    hits = of_kind(game.events, "hit", attacker=soldier.slot, victim=1, amount=4)
    assert (soldier.frame, len(hits)) == (85, 4)


def test_the_soldier_shoots_behind_a_moving_target(game):
    game.console("god")
    soldier = put(game, "monster_army")
    until(game, lambda: soldier.frame == 84, 200)
    game.player.velocity = 0, 2000, 300
    game.step()
    marks = of_kind(game.events, "effect", name="shotgun") + of_kind(
        game.events, "effect", name="gunshot"
    )
    assert len(marks) == 4
    assert all(mark.origin[1] < START[1] < game.player.origin[1] for mark in marks)


def test_the_soldier_flinches_at_once_in_three_ways(game):
    seen = set()
    for _ in range(20):
        soldier = put(game, "monster_army", (170, START[1]))
        soldier.health = 1000
        until(game, lambda: of_kind(game.events, "hit", attacker=1), 20, aiming_at(game, soldier))
        seen.add((soldier.animation, soldier.frame))
        game.remove(soldier)
        game.player.health = 100
    assert {name for name, _ in seen} == {"pain_short", "pain_lurch", "pain_stumble"}
    assert {frame for _, frame in seen} <= {40, 41, 46, 47, 60, 61}


def test_the_soldier_dies_and_drops_five_shells(game):
    soldier = put(game, "monster_army")
    until(game, lambda: soldier.dead, 40, aiming_at(game, soldier))
    play(game, 20)
    assert (soldier.solid, game.kills) == ("none", (1, 1))
    assert soldier.frame in (17, 28)
    (shells,) = game.entities("ammo_shells")
    game.teleport(game.player, np.add(shells.origin, (0, 0, 10)))
    play(game, 2)
    assert game.player.inventory["ammo_shells"] == 5


def test_the_soldier_bursts_and_then_drops_nothing(game):
    arm(game, "railgun")
    put(game, "monster_army")
    play(game, 10, Command(attack=True))
    assert sum("/gibs/" in each.model for each in game.entities()) == 4
    assert not game.entities("ammo_shells")


def test_the_soldier_is_drawn_in_the_poses_that_it_borrows(game):
    game.console("notarget")
    pictures = []
    for classname, frame in ("monster_army", 0), ("monster_soldier", 146):
        monster = put(game, classname, (230, START[1]), z=24)
        monster._record.frame = frame
        pictures.append(game.observe(("rgb", "labels")))
        game.remove(monster)
    assert (pictures[1]["labels"] == Label.SOLDIER).sum() > 200
    assert np.array_equal(pictures[0]["rgb"], pictures[1]["rgb"])


def test_maps_and_environments_have_the_soldier_only_with_the_mod(request):
    text = course().entity_text + '{ "classname" "monster_army" "origin" "300 384 25" }'
    with pytest.warns(UserWarning, match="unknown classes: monster_army"):
        assert Game(course(), entities=text).kills == (0, 0)
    request.getfixturevalue("army")
    envs = gym.make_vec("Quake2-v0", 2, level=course(), entities=text, threads=1)
    envs.reset(seed=0)
    assert [game.kills for game in envs.unwrapped.games] == [(0, 1)] * 2
    envs.close()


def test_only_the_mods_own_file_is_compiled(tmp_path):
    name = f"soldier_{os.urandom(4).hex()}"  # which no cache has seen
    (tmp_path / f"{name}.py").write_bytes((ROOT / "examples/quake1_soldier.py").read_bytes())
    command = [sys.executable, "-c", LIST_WHAT_IS_COMPILED.format(name=name)]
    paths = {"PYTHONPATH": os.pathsep.join([str(ROOT), str(tmp_path)])}
    child = subprocess.run(command, env=os.environ | paths, capture_output=True, text=True)
    assert child.stdout.split() == [name], child.stderr


@rule
def take_tonic(player: Entity, tonic: Entity) -> bool:
    player.player.carried.inventory[tonic.item.index] += 1
    await_respawn(tonic)
    return True


@rule
def drink_tonic(player: Entity, tonic: Item) -> None:
    player.player.carried.inventory[tonic.index] -= 1
    player.health += 50


def test_an_item_is_taken_carried_and_used():
    model = "models/items/adrenal/tris.md2"
    tonic = modding.add_item("item_tonic", "Tonic", model, take_tonic, use=drink_tonic)
    assert tonic.icon == "p_adrenaline"
    game = new_game()
    put(game, "item_tonic", START)
    assert of_kind(play(game, 5), "pickup", name="item_tonic")
    game.give("tonic")
    game.console("use tonic")
    assert (game.player.inventory["item_tonic"], game.player.health) == (1, 150)


def test_the_inventory_has_room_for_only_so_many_items():
    for number in range(22):
        modding.add_item(f"item_{number}", "Tonic", "", take_tonic)
    with pytest.raises(ValueError, match="at most 22"):
        modding.add_item("item_too_many", "Tonic", "", take_tonic)


@rule
def heal_everybody(self: Entity) -> None:
    for player in Players(self.world):
        player.health += self.count
    self.schedule(heal_everybody, 1)


def test_an_entity_class_reads_its_keys_and_thinks():
    register(EntityClass("misc_fountain", heal_everybody))
    game = new_game()
    put(game, "misc_fountain", count=3)
    play(game, 25)
    assert game.player.health == 109


def test_a_game_that_was_made_before_a_mod_says_so():
    game = new_game()
    modding.add_monster(import_module("quake1_soldier").ARMY)
    with pytest.raises(ValueError, match="before"):
        put(game, "monster_army", AHEAD)
