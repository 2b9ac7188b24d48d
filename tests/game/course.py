"""The level that the tests of the rules share.

The player starts at the west end of a range and faces east. Three doors in its north wall lead to a
works, which has a lift, three pools, a teleporter and the exit.
"""

from functools import cache

import numpy as np

from q2gym import Command, Game
from q2gym.assets import GameData
from q2gym.mapping import Blueprint
from q2gym.runtime.levels import load_level

START, AHEAD, CORNER = (128, 384), (448, 384), (1400, 100)
DOORS = {"plain": 256, "red": 640, "switched": 1024}  # the x of each
BUTTON, LIFT, LEDGE = (1400, 0), (128, 1600), 128
POOLS = {"water": (512, 1500), "slime": (768, 1500), "lava": (1024, 1500)}
TELEPORTER, EXIT = (1400, 1200), (1400, 1600)
SPAWNS = START, AHEAD, (1200, 200), (1200, 600)
STANDING = 24.125
DRAWN = 15  # steps in which a weapon comes up


@cache
def course():
    plan = Blueprint("course")
    hall = plan.room((0, 1536), (0, 768), height=512, plain=True)
    works = plan.room((0, 1536), (1024, 1792), height=256, plain=True)
    plan.door(plan.corridor(hall, works, at=DOORS["plain"]))
    plan.door(plan.corridor(hall, works, at=DOORS["red"]), key="red")
    plan.door(plan.corridor(hall, works, at=DOORS["switched"]), name="gate")
    plan.button((BUTTON[0], 16), "south", opens="gate")
    plan.lift((64, 192), (1536, 1664), top=LEDGE)
    for liquid, (x, y) in POOLS.items():
        plan.pool((x - 96, x + 96), (y - 96, y + 96), depth=128, liquid=liquid)
    plan.teleporter(TELEPORTER, to=(800, 100))
    plan.exit(EXIT)
    plan.start(START)
    for place in SPAWNS:
        plan.deathmatch_start(place)
    return load_level(GameData([]), plan)


def new_game(**options):
    game = Game(course(), cheats=True, **options)
    play(game, DRAWN)
    return game


def play(game, steps, *commands):
    """Returns the events."""
    events = []
    for _ in range(steps):
        game.step(*commands)
        events += game.events
    return events


def until(game, happened, steps, *commands):
    """Play until it has happened, which it must. Returns the events."""
    events = []
    for _ in range(steps):
        events += play(game, 1, *commands)
        if happened():
            return events
    raise AssertionError(f"it did not happen in {steps} steps")


def of_kind(events, kind, **fields):
    wanted = fields.items() | {("kind", kind)}
    return [each for each in events if wanted <= vars(each).items()]


def stand(game, place, yaw=0, player=0, z=STANDING):
    game.teleport(game.players[player], (*place, z), (0, yaw, 0))


def put(game, classname, place=AHEAD, z=25, **keys):
    """A monster faces the start."""
    return game.spawn(classname, (*place, z), **{"angle": 180} | keys)


def arm(game, weapon, player=0):
    for bundle in "weapons", "ammo":
        game.give(bundle, player=player)
    game.console(f"use {weapon}", player)
    play(game, 50)


def aiming_at(game, target, attack=True):
    """The command that points the first player at an entity's middle."""
    x, y, z = np.add(target.origin, np.add(target.mins, target.maxs) / 2) - game.player.eye
    pitch, yaw = np.degrees([-np.arctan2(z, np.hypot(x, y)), np.arctan2(y, x)])
    return Command(pitch=pitch, yaw=yaw, attack=attack)
