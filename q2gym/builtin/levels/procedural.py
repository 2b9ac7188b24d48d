"""Endless levels. Each is a pure function of its seed and difficulty.

The rooms lie on a grid and are joined as a tree, by corridors that can be walked both ways. A
lock stands on the way from the start to the exit, and its key lies on the near side. Nothing solid
stands in the cross that joins a room's doorways. So every level can be finished.
"""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from ...mapping import Blueprint, Room

T = TypeVar("T")
Cell = tuple[int, int]

FIRST_TEST_SEED = 1_000_000_000  # from here on, levels have themes that no earlier one has
TRAIN_THEMES = "base", "rust", "lab", "mine", "reactor", "bunker"
TEST_THEMES = "frost", "citadel"

PITCH = 768  # between the middles of rooms
REACH = 3  # cells from the first, at most
HALF_SIZES = 192, 256, 320
CORNER = 144  # how far from a room's middle its four corner spots lie
MAX_RISE = 64  # between neighbours, whose corridor is at least 128 long


@dataclass(frozen=True)
class Difficulty:
    rooms: int
    locks: tuple[str, ...]
    monsters: tuple[str, ...]
    most_monsters: int  # in one room
    liquids: tuple[str, ...]
    weapons: tuple[str, ...]


SOLDIERS = "monster_soldier_light", "monster_soldier", "monster_soldier_ss"
TROOPS = *SOLDIERS, "monster_infantry", "monster_berserk", "monster_flyer"
ELITE = *TROOPS, "monster_gunner", "monster_parasite"
GUNS = "weapon_shotgun", "weapon_machinegun", "weapon_supershotgun", "weapon_chaingun"
DIFFICULTIES = (
    Difficulty(3, (), (), 0, ("water",), ()),
    Difficulty(6, ("blue",), SOLDIERS, 1, ("water",), GUNS[:1]),
    Difficulty(9, ("blue",), TROOPS, 2, ("water", "slime"), GUNS[:3]),
    Difficulty(12, ("blue", "red"), ELITE, 3, ("water", "slime", "lava"), GUNS),
)
SUPPLIES = "item_health", "item_health_large", "ammo_shells", "ammo_bullets", "item_armor_jacket"


class Dice:
    """Python promises the same sequence in every version only for `random()`."""

    def __init__(self, seed: int) -> None:
        self._next = random.Random(seed).random

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self._next() * len(choices))]

    def chance(self, probability: float) -> bool:
        return self._next() < probability


@dataclass(eq=False)
class Chamber:
    cell: Cell
    room: Room
    parent: Chamber | None
    free_corners: list[tuple[float, float]] = field(default_factory=list)

    def way_in(self) -> list[Chamber]:
        """From the first chamber to this one."""
        return [*(self.parent.way_in() if self.parent else ()), self]


def procedural(seed: int, difficulty: int = 1) -> Blueprint:
    return _Designer(seed, DIFFICULTIES[difficulty]).plan


class _Designer:
    def __init__(self, seed: int, difficulty: Difficulty) -> None:
        self.dice, self.difficulty = Dice(seed), difficulty
        self.themes = TEST_THEMES if seed >= FIRST_TEST_SEED else TRAIN_THEMES
        self.theme, sky = self.dice.pick(self.themes), self.dice.pick(("dusk", "night"))
        self.plan = Blueprint("procedural", theme=self.theme, sky=sky)
        self.chambers = [self._chamber((0, 0), None)]
        while len(self.chambers) < difficulty.rooms:
            self._grow()
        first, last = self.chambers[0], max(self.chambers, key=lambda each: len(each.way_in()))
        locks = self._place_keys(last.way_in())
        for chamber in self.chambers[1:]:
            self._join(chamber, locks.get(chamber))
        self.plan.start(first.room.at(), angle=self.dice.pick((0, 90, 180, 270)))
        self.plan.exit(self._take_corner(last))
        for chamber, weapon in zip(last.way_in(), difficulty.weapons, strict=False):
            self.plan.add(weapon, self._take_corner(chamber))
        for chamber in self.chambers:
            self._furnish(chamber)

    def _grow(self) -> None:
        """Mostly from the latest chamber, which makes the way long."""
        dice = self.dice
        parent = self.chambers[-1] if dice.chance(0.6) else dice.pick(self.chambers)
        east, north = dice.pick(((1, 0), (0, 1), (-1, 0), (0, -1)))
        cell = parent.cell[0] + east, parent.cell[1] + north
        if max(map(abs, cell)) <= REACH and all(each.cell != cell for each in self.chambers):
            self.chambers.append(self._chamber(cell, parent))

    def _chamber(self, cell: Cell, parent: Chamber | None) -> Chamber:
        dice, x, y = self.dice, PITCH * cell[0], PITCH * cell[1]
        wide, deep, has_sky = dice.pick(HALF_SIZES), dice.pick(HALF_SIZES), dice.chance(0.25)
        room = self.plan.room(
            (x - wide, x + wide),
            (y - deep, y + deep),
            floor=parent.room.floor + dice.pick((0, 0, 0, -MAX_RISE, MAX_RISE)) if parent else 0,
            height=256 if has_sky else dice.pick((192, 224, 256)),
            sky=has_sky,
            theme=self.theme if dice.chance(0.7) else dice.pick(self.themes),
        )
        corners = [(x + a, y + b) for a in (-CORNER, CORNER) for b in (-CORNER, CORNER)]
        return Chamber(cell, room, parent, list(corners))

    def _place_keys(self, way: list[Chamber]) -> dict[Chamber, str]:
        """Returns the chambers whose way in is locked. Only a level corridor takes a door."""
        gates = [
            each for each in way[2:] if each.parent and each.room.floor == each.parent.room.floor
        ]
        locks = {}
        for colour in self.difficulty.locks[: len(gates)]:
            gate = gates.pop(gates.index(self.dice.pick(gates)))
            before = [each for each in self.chambers[1:] if gate not in each.way_in()]
            aside = [each for each in before if each not in way]
            self.plan.key(self._take_corner(self.dice.pick(aside or before)), colour)
            locks[gate] = colour
        return locks

    def _join(self, chamber: Chamber, key: str | None) -> None:
        assert chamber.parent
        here, there, dice = chamber.parent.room, chamber.room, self.dice
        corridor = self.plan.corridor(here, there, ramp=dice.chance(0.5))
        if here.floor == there.floor and (key or dice.chance(0.4)):
            self.plan.door(corridor, key=key)

    def _furnish(self, chamber: Chamber) -> None:
        plan, dice, difficulty = self.plan, self.dice, self.difficulty
        monsters = dice.pick(range(difficulty.most_monsters + 1)) if chamber.parent else 0
        for _ in range(min(monsters, len(chamber.free_corners))):
            angle = dice.pick(range(0, 360, 45))
            plan.add(dice.pick(difficulty.monsters), self._take_corner(chamber), angle=angle)
        if difficulty.monsters and chamber.free_corners:
            plan.add(dice.pick(SUPPLIES), self._take_corner(chamber))
        for x, y in chamber.free_corners:
            match dice.pick(("crate", "crates", "pillar", "pool", "nothing")):
                case "crate":
                    plan.crate((x, y), small=dice.chance(0.3))
                case "crates":
                    plan.crate((x, y))
                    plan.crate((x, y), small=True)
                case "pillar":
                    plan.pillar((x, y), radius=24, height=160 if chamber.room._sky else None)
                case "pool":
                    plan.pool((x - 40, x + 40), (y - 40, y + 40), 16, dice.pick(difficulty.liquids))

    def _take_corner(self, chamber: Chamber) -> tuple[float, float]:
        corners = chamber.free_corners
        return corners.pop(corners.index(self.dice.pick(corners)))
