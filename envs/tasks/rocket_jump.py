from __future__ import annotations

from typing import TYPE_CHECKING

from ...mapping import Blueprint
from .base import Press, Random, Task, choices
from .staging import place_player, turn_to

if TYPE_CHECKING:
    from ...runtime.game import Game

CLIFF, HEIGHT = 384, 160  # a plain jump clears 45
GOAL = 640, 0


class RocketJump(Task):
    """The exit is on a cliff. Look down, jump and fire: the blast lifts the player, and hurts."""

    time_limit = 15
    actions = (
        choices("forward", 1),
        choices("turn", -10, 10),
        choices("look", -30, 30),
        choices("up", 1),
        choices("attack", 1),
    )
    rewards = {"success": 1.0, "death": -0.2, "step": -0.001}
    loadout = {"Combat Armor": 50, "Rockets": 3, "Rocket Launcher": 1}

    def level(self) -> Blueprint:
        plan = Blueprint("Rocket jump", theme="citadel")
        plan.room((-256, 768), (-256, 256), height=576, sky=True)
        plan.block((CLIFF, 768), (-256, 256), (0, HEIGHT), "panel")
        plan.start((0, 0))
        plan.exit(GOAL)
        return plan

    def start(self, game: Game, random: Random) -> None:
        x, y = random.uniform(-192, 0), random.uniform(-128, 128)
        place_player(game, x, y, yaw=random.uniform(-45, 45))

    def script(self, game: Game) -> Press:
        player, turn = game.player, turn_to(game, GOAL)
        x, _, z = player.origin
        if z > HEIGHT:
            return {"forward": abs(turn) < 30, "turn": turn, "look": player.view_angles[0]}
        leaps = x > CLIFF - 176 and player.ground is not None and player.view_angles[0] > 80
        return {"forward": abs(turn) < 20, "turn": turn, "look": -30, "up": leaps, "attack": leaps}
