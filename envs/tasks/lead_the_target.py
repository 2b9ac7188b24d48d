from __future__ import annotations

from typing import TYPE_CHECKING

from ...mapping import Blueprint
from .base import Mask, Now, Press, Random, Task, choices
from .staging import STANDING, distance_to, is_aimed_at, living_monsters, place_player, turn_to

if TYPE_CHECKING:
    from ...runtime.game import Game

RANGE, HALF_PATH = 704, 512
ROCKET_SPEED = 650
WALKING_SPEED = 64  # of a berserker, on average


class LeadTheTarget(Task):
    """Hit a berserker that walks across the far end of a yard, with one slow rocket."""

    time_limit = 8
    actions = (*choices("turn", -2, 2, -8, 8), {"attack": 1})
    rewards = {"kill": 1.0, "step": -0.002}
    loadout = {"Blaster": 0, "Rockets": 1, "Rocket Launcher": 1}

    def level(self) -> Blueprint:
        """The far wall is beyond the reach of a blast."""
        plan = Blueprint("Lead the target", theme="frost")
        plan.room((-192, RANGE + 256), (-768, 768), height=256, sky=True)
        plan.add("path_corner", (RANGE, HALF_PATH), targetname="left", target="right")
        plan.add("path_corner", (RANGE, -HALF_PATH), targetname="right", target="left")
        plan.start((0, 0))
        return plan

    def start(self, game: Game, random: Random) -> None:
        game.console("notarget")
        place_player(game, 0, 0, yaw=random.uniform(-10, 10))
        side = random.choice((-1, 1))
        place, goal = (
            (RANGE, side * random.uniform(64, 384), STANDING),
            "right" if side > 0 else "left",
        )
        game.spawn("monster_berserk", place, target=goal).health = 50

    def succeeded(self, now: Now) -> Mask:
        return now.totals["kill"] > 0

    def script(self, game: Game) -> Press:
        if not (targets := living_monsters(game)) or game.time < 0.7:
            return {}
        x, y, _ = targets[0].origin
        seconds = distance_to(game, (x, y)) / ROCKET_SPEED
        meeting = x, y + 8 + WALKING_SPEED * seconds * (1 if targets[0].angles[1] < 180 else -1)
        if is_aimed_at(game, meeting, within=13):
            return {"attack": 1}
        return {"turn": turn_to(game, meeting)}
