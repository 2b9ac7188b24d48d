"""The level that the tests of drawing share.

The player starts in a hall and faces its east wall, 640 units away. A door in the north wall leads
to a yard under the sky, which has a pool.
"""

from dataclasses import replace
from functools import cache

import numpy as np

from q2gym import Command, Game
from q2gym.assets import GameData
from q2gym.mapping import Blueprint
from q2gym.runtime.levels import level_of, load_level

SIZE = 160, 120
START, EAST_WALL = (128, 256), 768
DOOR, YARD, POOL = (384, 576), (384, 800), (640, 1024)
SWITCHED_LIGHT = "lamp"
DRAWN = 15  # steps in which the weapon comes up


def blueprint():
    plan = Blueprint("hall")
    hall = plan.room((0, EAST_WALL), (0, 512), height=192, plain=True)
    yard = plan.room((0, 768), (640, 1152), height=256, sky=True, plain=True)
    plan.door(plan.corridor(hall, yard, at=DOOR[0]))
    plan.pool((544, 736), (928, 1120), depth=128, liquid="water")
    plan.add("light", (700, 256, 60), light=300, targetname=SWITCHED_LIGHT)
    plan.start(START)
    for place in (START, (400, 256), (640, 64), (640, 448)):
        plan.deathmatch_start(place)
    return plan


@cache
def hall():
    return load_level(GameData([]), blueprint())


def unbaked(level):
    return replace(level, seed=0, derived={})


def repainted(change):
    """The hall, after `change` has altered a copy of its map's textures and their names."""
    bsp = hall().read_map()
    textures, names = bsp.textures.copy(), list(bsp.texture_names)
    change(textures, names)
    return level_of("hall", replace(bsp, textures=textures, texture_names=names))


def new_game(level=None, **options):
    game = Game(level or hall(), cheats=True, **options)
    wait(game, DRAWN)
    return game


def wait(game, steps):
    for _ in range(steps):
        game.step()


def stand(game, place, yaw=0, pitch=0, z=24.125, player=0):
    game.teleport(game.players[player], (*place, z), (pitch, yaw, 0))


def still_monster(game, place, classname="monster_soldier", yaw=180):
    """It ignores the player."""
    if "notarget" not in game.player.flags:
        game.console("notarget")
    monster = game.spawn(classname, (*place, 25), angle=yaw)
    wait(game, 3)
    return monster


def fire(game, weapon):
    game.give("all")
    game.console(f"use {weapon}")
    wait(game, 30)
    game.step(Command(attack=True))


def difference(first, second):
    """[height, width]: the greatest over the channels."""
    return np.abs(first.astype(int) - second).max(axis=2)
