from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ... import checks
from ...mapping import Blueprint
from .base import Mask, Now, Random, Task
from .staging import STANDING, place_player

if TYPE_CHECKING:
    from ...runtime.game import Game

POSTS = (  # x, y and the floor, far enough apart for any monster but a boss
    *((x, y, 0) for x in (-64, 160) for y in (-288, 0, 288)),
    *((448, y, 64) for y in (-352, 0, 352)),
    *((736, y, 128) for y in (-352, 0, 352)),
)
AMMO = {"Shells": 100, "Bullets": 200, "Cells": 200, "Rockets": 20, "Slugs": 20, "Grenades": 20}


class Skirmish(Task):
    """Kill the chosen `monsters` with the chosen `weapons`, in a hall of three floors."""

    monsters: Sequence[str] = (
        "monster_soldier",
        "monster_soldier_ss",
        "monster_infantry",
        "monster_berserk",
        "monster_flyer",
    )
    weapons: Sequence[str] = ("Machinegun", "Super Shotgun")

    time_limit = 60
    rewards = {"kill": 1.0, "damage_dealt": 0.005, "damage_taken": -0.005, "success": 2.0}

    def __post_init__(self) -> None:
        for name, names in ("monsters", self.monsters), ("weapons", self.weapons):
            if not isinstance(names, list | tuple):
                raise ValueError(f"{name} must be a list of names, not {names!r}")
        checks.whole("the number of monsters", len(self.monsters), 1, len(POSTS))
        for monster in self.monsters:
            if not checks.text("a monster", monster).startswith("monster_"):
                raise ValueError(f"{monster!r} is no monster's class, such as 'monster_gunner'")

    def options(self) -> dict[str, object]:
        return super().options() | {"loadout": AMMO | dict.fromkeys(self.weapons, 1)}

    def level(self) -> Blueprint:
        plan = Blueprint("Skirmish", theme="base")
        plan.room((-704, 832), (-448, 448), height=384, light=1.1)
        for west, floor in (352, 64), (640, 128):
            plan.block((west, 832), (-448, 448), (floor - 64, floor), "wall", "tread")
            for y in (-240, -112), (112, 240):
                plan.stairs((west - 96, west), y, (floor - 64, floor), up="east")
        for north in -176, 176:
            plan.pillar((-288, north), radius=48)
        plan.add("item_health_large", (-640, -384), (-640, 384))
        plan.start((-576, 0))
        return plan

    def start(self, game: Game, random: Random) -> None:
        place_player(game, -576, random.uniform(-256, 256), yaw=random.uniform(-60, 60))
        for monster, post in zip(self.monsters, random.permutation(len(POSTS)), strict=False):
            x, y, floor = POSTS[post]
            game.spawn(monster, (x, y, floor + STANDING + 8), angle=random.uniform(90, 270))

    def succeeded(self, now: Now) -> Mask:
        has_won: Mask = (now.monsters_left == 0) & (now.health > 0)
        return has_won
