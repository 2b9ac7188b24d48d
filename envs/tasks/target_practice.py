from __future__ import annotations

from typing import TYPE_CHECKING

from ...mapping import Blueprint
from .base import Mask, Now, Press, Random, Task, choices
from .staging import STANDING, living_monsters, place_player

if TYPE_CHECKING:
    from ...runtime.game import Game

MUZZLE_OFFSET = 8  # units to the right of the eye


class TargetPractice(Task):
    """Sidestep until a harmless berserker is in the sights, and shoot it."""

    time_limit = 6
    actions = (*choices("right", -0.4, 0.4), {"attack": 1})
    rewards = {"kill": 1.0, "shot": -0.02, "step": -0.01}

    def level(self) -> Blueprint:
        plan = Blueprint("Target practice", theme="frost")
        plan.room((-64, 288), (-256, 256), plain=True)
        plan.start((0, 0))
        return plan

    def start(self, game: Game, random: Random) -> None:
        game.console("notarget")
        place_player(game, 0, random.uniform(-32, 32), yaw=0)
        aside = random.choice((-1, 1)) * random.uniform(64, 176)
        game.spawn("monster_berserk", (224, aside, STANDING), angle=180).health = 10

    def succeeded(self, now: Now) -> Mask:
        return now.totals["kill"] > 0

    def script(self, game: Game) -> Press:
        player, targets = game.player, living_monsters(game)
        left = targets[0].origin[1] - player.origin[1] + MUZZLE_OFFSET if targets else 0
        if abs(left - 0.1 * player.velocity[1]) < 12:
            return {"attack": abs(left) < 14}
        return {"right": -0.4 if left > 0.1 * player.velocity[1] else 0.4}
