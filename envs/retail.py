"""The levels of id's game, each as a task: where it starts, with what, and which exits count."""

from collections.abc import Iterator
from typing import Any, NamedTuple

THE_END = "end"  # stands for the destination of the exit that ends the game
ARENAS = tuple(f"q2dm{number}" for number in range(1, 9))

# What a player has usually found by then. It holds the last weapon that is listed.
SHOTGUN = {"Shells": 20, "Shotgun": 1}
MACHINEGUN = SHOTGUN | {"Jacket Armor": 25, "Grenades": 5, "Bullets": 100, "Machinegun": 1}
LIGHT = MACHINEGUN | {"Jacket Armor": 50, "Shells": 40, "Super Shotgun": 1}
MEDIUM = LIGHT | {"Bullets": 150, "Grenades": 10, "Grenade Launcher": 1, "Chaingun": 1}
HEAVY = MEDIUM | {"Jacket Armor": 0, "Combat Armor": 50, "Rockets": 10, "Rocket Launcher": 1}
HEAVIER = HEAVY | {"Combat Armor": 100, "Slugs": 10, "Railgun": 1, "Cells": 100, "HyperBlaster": 1}
FULL = {"BFG10K": 1} | HEAVIER | {"Cells": 150, "Rockets": 20, "Slugs": 20}


class Stop(NamedTuple):
    """A level on the way through the game."""

    level: str
    came_from: str
    dead_end: bool = False  # the way on is the way back, once its objective is met


def _line(came_from: str, *levels: str) -> list[Stop]:
    return [
        Stop(level, before) for level, before in zip(levels, (came_from, *levels), strict=False)
    ]


def _side_trip(came_from: str, level: str) -> list[Stop]:
    return [Stop(level, came_from, dead_end=True)]


# The first three, which the demo has too, and on which every figure here was checked.
FIRST_LEVELS: dict[str, dict[str, Any]] = {
    "base1": {"goal_exits": ["base2"]},
    "base2": {"entry": "base1", "loadout": SHOTGUN, "goal_exits": ["base3", "bunk1", THE_END]},
    "base3": {"entry": "base2a", "loadout": MACHINEGUN, "goal_exits": ["base2", "train"]},
}
UNITS = (
    (MACHINEGUN, _side_trip("base3", "train")),
    (LIGHT, _line("base2", "bunk1", "ware2") + _side_trip("bunk1", "ware1")),
    (
        MEDIUM,
        _line("ware2", "jail1", "jail2", "jail3", "security")
        + _side_trip("jail3", "jail4")
        + _side_trip("jail3", "jail5"),
    ),
    (HEAVY, _line("security", "mintro", "mine1", "mine2", "mine3") + _side_trip("mine3", "mine4")),
    (
        HEAVIER,
        _line("mine2", "fact1") + _side_trip("fact1", "fact2") + _side_trip("fact1", "fact3"),
    ),
    (
        HEAVIER,
        _line("fact1", "power1", "power2", "cool1", "waste1", "waste2")
        + _side_trip("waste2", "waste3"),
    ),
    (HEAVIER, _line("power1", "biggun")),
    (
        FULL,
        _line("biggun", "hangar1", "hangar2", "command", "strike")
        + _side_trip("hangar1", "lab")
        + _side_trip("hangar2", "space"),
    ),
    (FULL, _line("strike", "city1", "city2") + _side_trip("city2", "city3")),
    (FULL, _line("city2", "boss1", "boss2")),
)


def level_options() -> Iterator[tuple[str, dict[str, Any]]]:
    """A goal exit leads anywhere in the unit or the next, but not back, except from a dead end."""
    yield from FIRST_LEVELS.items()
    names = [[stop.level for stop in stops] for _, stops in UNITS] + [[THE_END]]
    names[0] += FIRST_LEVELS
    for number, (loadout, stops) in enumerate(UNITS):
        for level, came_from, dead_end in stops:
            barred = {level} if dead_end else {level, came_from}
            options = {
                "came_from": came_from,
                "loadout": loadout,
                "goal_exits": sorted({*names[number], *names[number + 1]} - barred),
                "objectives_needed": int(dead_end),
            }
            yield level, options
