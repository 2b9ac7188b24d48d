from __future__ import annotations

import math
from typing import TYPE_CHECKING

from ...mapping import Blueprint
from .base import Mask, Now, Press, Random, Task, choices
from .staging import (
    STANDING,
    clear_corpses,
    distance_to,
    is_aimed_at,
    living_monsters,
    place_player,
    turn_to,
)

if TYPE_CHECKING:
    from ...runtime.game import Game

ATTACKERS = 3
RING = 400  # the distance at which they appear


class DefendCenter(Task):
    """Turn and shoot berserkers that charge from all sides. Twenty kills are a success."""

    time_limit = 60
    actions = (choices("turn", -3, 3, -10, 10, -30, 30), choices("attack", 1))
    rewards = {"kill": 1.0, "death": -1.0}
    update_period = 2

    def level(self) -> Blueprint:
        plan = Blueprint("Defend the center", theme="lab")
        plan.room((-512, 512), (-512, 512), height=256, sky=True)
        plan.start((0, 0))
        return plan

    def start(self, game: Game, random: Random) -> None:
        place_player(game, 0, 0, yaw=random.uniform(0, 360))
        self.update(game, random)

    def update(self, game: Game, random: Random) -> None:
        clear_corpses(game)
        others = [game.player, *living_monsters(game)]
        bearing = random.uniform(0, math.tau)
        place = RING * math.cos(bearing), RING * math.sin(bearing), STANDING
        if len(others) <= ATTACKERS and all(math.dist(place, each.origin) > 64 for each in others):
            game.spawn("monster_berserk", place, angle=math.degrees(bearing) + 180).health = 10

    def succeeded(self, now: Now) -> Mask:
        return now.totals["kill"] >= 20

    def ended(self, now: Now) -> Mask:
        return now.never

    def script(self, game: Game) -> Press:
        places = [monster.origin for monster in living_monsters(game)]
        if not places:
            return {}
        nearest = min(places, key=lambda place: distance_to(game, place))
        return {"turn": turn_to(game, nearest), "attack": is_aimed_at(game, nearest, within=32)}
